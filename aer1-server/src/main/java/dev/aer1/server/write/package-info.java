/** The ways in which lines and anchors reach a job: publishing, and logging. */
@NullMarked
package dev.aer1.server.write;

import org.jspecify.annotations.NullMarked;
