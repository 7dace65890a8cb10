/** What every command works with: its streams, its terminal, its inputs and its failures. */
@NullMarked
package dev.aer1.cli.shell;

import org.jspecify.annotations.NullMarked;
