/** The ledger: a signed log of the jobs in a store, which shows that none is missing. */
@NullMarked
package dev.aer1.journal.ledger;

import org.jspecify.annotations.NullMarked;
