package dev.aer1.journal.chain;

import dev.aer1.journal.Journal;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.chain.ChainEnd;
import java.io.IOException;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/**
 * The first line that a writer wrote and then missed in each job. It is noted apart from the job,
 * so whoever closes that learns of it even if the job has been deleted or replaced once more.
 */
final class Losses {
  private Losses() {}

  static void note(JournalStore store, ChainEnd lost) {
    try {
      String note = lost.seq() + " " + lost.digest() + " " + lost.seal();
      store.state("losses").compareAndSet(lost.jobId(), null, note);
    } catch (IOException e) {
      LoggerFactory.getLogger(Journal.class)
          .warn("The loss of a line could not be noted; the next write tries again", e);
    }
  }

  static Optional<ChainEnd> of(JournalStore store, String jobId) throws IOException {
    return store
        .state("losses")
        .get(jobId)
        .map(note -> note.split(" ", -1))
        .map(note -> new ChainEnd(jobId, Long.parseLong(note[0]), note[1], note[2], false));
  }
}
