/**
 * How the terminal and the pages word what was recorded. It is not API, and may change in any
 * release.
 */
@NullMarked
package dev.aer1.model.display;

import org.jspecify.annotations.NullMarked;
