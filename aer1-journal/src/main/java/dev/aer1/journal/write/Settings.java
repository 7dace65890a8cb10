package dev.aer1.journal.write;

import dev.aer1.journal.chain.WriterTrust;
import dev.aer1.journal.draft.Recorder;
import dev.aer1.journal.ledger.write.JournalLedger;
import dev.aer1.journal.store.JournalStore;
import java.time.Duration;

/** What all the jobs of one journal share. */
public record Settings(
    JournalStore store,
    Recorder recorder,
    WriterTrust trust,
    JournalLedger ledger,
    Listeners listeners,
    Retries retries,
    Duration closeTimeout,
    long keyWindow,
    boolean runUnrecorded) {
  /** Returns a copy for one job, which remembers the secrets that are found in it. */
  public Settings forJob() {
    return new Settings(
        store,
        recorder.forJob(),
        trust,
        ledger,
        listeners,
        retries,
        closeTimeout,
        keyWindow,
        runUnrecorded);
  }
}
