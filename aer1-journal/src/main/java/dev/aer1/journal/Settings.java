package dev.aer1.journal;

import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.Trust;
import java.time.Duration;

/** What all the jobs of one journal share. */
record Settings(
    JournalStore store,
    Recorder recorder,
    Trust trust,
    Listeners listeners,
    Duration closeTimeout,
    long keyWindow,
    boolean runUnrecorded) {
  /** Returns a copy for one job, which remembers the secrets that are found in it. */
  Settings forJob() {
    return new Settings(
        store, recorder.forJob(), trust, listeners, closeTimeout, keyWindow, runUnrecorded);
  }
}
