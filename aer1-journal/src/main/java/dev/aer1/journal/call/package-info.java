/**
 * What a call is recorded with: its set-up, its context, and the names of its tool, executor and
 * exceptions. Not API.
 */
@NullMarked
package dev.aer1.journal.call;

import org.jspecify.annotations.NullMarked;
