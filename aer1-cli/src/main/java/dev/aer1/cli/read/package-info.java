/** The commands that list, verify, show and export jobs. */
@NullMarked
package dev.aer1.cli.read;

import org.jspecify.annotations.NullMarked;
