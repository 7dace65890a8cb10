/** Has a ledger's checkpoints cosigned by witnesses, and dated by timestamp authorities. */
@NullMarked
package dev.aer1.client.witness;

import org.jspecify.annotations.NullMarked;
