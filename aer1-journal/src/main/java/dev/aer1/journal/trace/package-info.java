/** Ties calls to OpenTelemetry spans, where the application has OpenTelemetry. Not API. */
@NullMarked
package dev.aer1.journal.trace;

import org.jspecify.annotations.NullMarked;
