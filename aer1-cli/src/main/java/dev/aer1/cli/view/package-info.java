/** Prints verdicts and timelines for people. */
@NullMarked
package dev.aer1.cli.view;

import org.jspecify.annotations.NullMarked;
