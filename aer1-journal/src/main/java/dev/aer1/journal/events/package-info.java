/** Tells a SIEM of each call, through OpenTelemetry, which the application provides. */
@NullMarked
package dev.aer1.journal.events;

import org.jspecify.annotations.NullMarked;
