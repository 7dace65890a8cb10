/** What lies above one chain: batches, retries, conversations and leases. Not API. */
@NullMarked
package dev.aer1.journal.write;

import org.jspecify.annotations.NullMarked;
