package dev.aer1.journal.ledger.write;

import dev.aer1.journal.store.JobLines;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Frontier;
import org.jspecify.annotations.Nullable;

/**
 * A ledger at one version of its log, as far as its issuer's secret vouches for it.
 *
 * @param end where the log ends
 * @param base its last checkpoint, or its start
 * @param tree that of all its entries, signed or not. It is never changed.
 * @param recent the sorted states of the jobs that have entries since the index was flushed
 */
record LedgerHead(LedgerHead.End end, LedgerHead.Base base, Frontier tree, String recent) {
  /**
   * The end of a log.
   *
   * @param name what the store calls the log
   */
  record End(String name, JobLines.Version version, long bytes, boolean moved, boolean stopped) {}

  /**
   * What a checkpoint's record, or the first, holds.
   *
   * @param since a job that began before this time is older than the ledger
   * @param flushed the count of entries that the index has taken in
   * @param cursor how far the store's feed has been followed
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Base(
      byte[] line,
      long offset,
      String origin,
      long since,
      @Nullable Checkpoint checkpoint,
      long flushed,
      String cursor) {}

  String origin() {
    return base.origin;
  }

  @Nullable Checkpoint checkpoint() {
    return base.checkpoint;
  }

  long flushed() {
    return base.flushed;
  }

  long size() {
    return tree.size();
  }

  /** Returns the count of entries that are in a checkpoint. */
  long signed() {
    return base.checkpoint == null ? 0 : base.checkpoint.size();
  }
}
