/** Audits a whole store against its ledgers. */
@NullMarked
package dev.aer1.journal.audit;

import org.jspecify.annotations.NullMarked;
