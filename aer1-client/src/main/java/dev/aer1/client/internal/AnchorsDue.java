package dev.aer1.client.internal;

import dev.aer1.journal.store.JournalStore;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/** The marks by which a store tells that someone is still to anchor a job. */
public final class AnchorsDue {
  /** How the name of each table of such marks begins. */
  public static final String TABLES = "anchors-due-";

  private static final String BY_COMMANDS = TABLES + "now";

  private AnchorsDue() {}

  public static boolean isDue(JournalStore store, String jobId) throws IOException {
    for (String name : store.stateNames()) {
      if (name.startsWith(TABLES) && store.state(name).get(jobId).isPresent()) {
        return true;
      }
    }
    return false;
  }

  /** Marks a job until the result is closed. */
  public static Closeable mark(JournalStore store, String jobId) throws IOException {
    store.state(BY_COMMANDS).update(jobId, before -> Optional.of("{\"due\":true}"));
    return () -> store.state(BY_COMMANDS).update(jobId, before -> Optional.empty());
  }
}
