/** The commands that send a job or its digest elsewhere: {@code publish} and {@code anchor}. */
@NullMarked
package dev.aer1.cli.publish;

import org.jspecify.annotations.NullMarked;
