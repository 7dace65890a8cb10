/**
 * Looks one level into a Java object without running the application's logic. {@link
 * dev.aer1.journal.capture.inspect.Kind} is the way in. Not API.
 */
@NullMarked
package dev.aer1.journal.capture.inspect;

import org.jspecify.annotations.NullMarked;
