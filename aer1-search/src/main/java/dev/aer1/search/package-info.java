/** Finds calls in a store. Begin with {@link dev.aer1.search.Search}. */
@NullMarked
package dev.aer1.search;

import org.jspecify.annotations.NullMarked;
