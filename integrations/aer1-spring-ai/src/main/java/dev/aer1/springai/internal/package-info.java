/** What the decorators and the starter share. Internal: it may change in any release. */
@NullMarked
package dev.aer1.springai.internal;

import org.jspecify.annotations.NullMarked;
