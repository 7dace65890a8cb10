/** The names of a proxied method's arguments, by which they are recorded and redacted. Not API. */
@NullMarked
package dev.aer1.journal.proxy;

import org.jspecify.annotations.NullMarked;
