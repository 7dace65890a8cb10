/** Background threads. It is not API, and may change in any release. */
@NullMarked
package dev.aer1.journal.threads;

import org.jspecify.annotations.NullMarked;
