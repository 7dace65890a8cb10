/** Tells an input's format, and checks timelines and workflows, which are unsigned. Not API. */
@NullMarked
package dev.aer1.verify.format;

import org.jspecify.annotations.NullMarked;
