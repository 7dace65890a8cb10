/** The records of timelines and workflows. Not API. */
@NullMarked
package dev.aer1.model.export;

import org.jspecify.annotations.NullMarked;
