/** The hosted service's own formats, which are unsigned. Not API. */
@NullMarked
package dev.aer1.verify.hosted;

import org.jspecify.annotations.NullMarked;
