/** Writing an issuer's ledger. {@code JournalLedger} is where it begins. */
@NullMarked
package dev.aer1.journal.ledger.write;

import org.jspecify.annotations.NullMarked;
