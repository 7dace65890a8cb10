/** The commands that write a job: {@code exec}, {@code log} and {@code close}. */
@NullMarked
package dev.aer1.cli.write;

import org.jspecify.annotations.NullMarked;
