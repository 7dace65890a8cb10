/** How the stores spell ids, file names and lines. It is not API, and may change in any release. */
@NullMarked
package dev.aer1.journal.store.format;

import org.jspecify.annotations.NullMarked;
