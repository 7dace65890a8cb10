/** The entries of a ledger, which tell of jobs and their removal. See {@code spec/ledger.md}. */
@NullMarked
package dev.aer1.verify.ledger;

import org.jspecify.annotations.NullMarked;
