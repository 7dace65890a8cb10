/**
 * Where jobs lie: their lines, a catalog of them, and small keyed state. A store knows nothing of
 * keys, and never changes a line.
 */
@NullMarked
package dev.aer1.journal.store;

import org.jspecify.annotations.NullMarked;
