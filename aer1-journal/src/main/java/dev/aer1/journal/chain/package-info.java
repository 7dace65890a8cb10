/** Extends one job: links, signs and appends, and recovers from any failure. Not API. */
@NullMarked
package dev.aer1.journal.chain;

import org.jspecify.annotations.NullMarked;
