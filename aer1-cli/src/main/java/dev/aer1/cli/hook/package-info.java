/**
 * The {@code hook} command, what the hooks of coding agents send, and the settings that install
 * one.
 */
@NullMarked
package dev.aer1.cli.hook;

import org.jspecify.annotations.NullMarked;
