/** Reads a conversation's lines as calls, from where the last reading stopped. */
@NullMarked
package dev.aer1.search.read;

import org.jspecify.annotations.NullMarked;
