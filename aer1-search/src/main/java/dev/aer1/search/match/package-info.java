/** Decides whether a call matches, and names the terms by which an index can narrow. */
@NullMarked
package dev.aer1.search.match;

import org.jspecify.annotations.NullMarked;
