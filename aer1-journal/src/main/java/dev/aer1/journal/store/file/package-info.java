/** The parts of the store in a folder. Not API. */
@NullMarked
package dev.aer1.journal.store.file;

import org.jspecify.annotations.NullMarked;
