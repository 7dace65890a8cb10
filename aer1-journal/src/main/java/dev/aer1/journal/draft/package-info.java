/** Turns payloads into drafts, and drafts into signed lines. Not API. */
@NullMarked
package dev.aer1.journal.draft;

import org.jspecify.annotations.NullMarked;
