/** The commands that erase payloads and retire jobs. */
@NullMarked
package dev.aer1.cli.remove;

import org.jspecify.annotations.NullMarked;
