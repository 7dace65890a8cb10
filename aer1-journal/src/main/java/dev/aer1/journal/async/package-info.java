/**
 * Follows futures, reactive types and Kotlin coroutines to their end, without depending on their
 * libraries. Not API.
 */
@NullMarked
package dev.aer1.journal.async;

import org.jspecify.annotations.NullMarked;
