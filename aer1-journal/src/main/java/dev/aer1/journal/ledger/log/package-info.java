/** How a store keeps a ledger as lines, and how they are copied. Nothing here needs a key. */
@NullMarked
package dev.aer1.journal.ledger.log;

import org.jspecify.annotations.NullMarked;
