/** Runs another program as nearly as possible as its caller would have run it. */
@NullMarked
package dev.aer1.cli.process;

import org.jspecify.annotations.NullMarked;
