package dev.aer1.journal.chain;

import dev.aer1.journal.Journal;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.chain.ChainEnd;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * The lines that writers wrote and then missed in each job. They are noted apart from the job, so
 * whoever closes that learns of them even if the job has been deleted or replaced once more.
 */
final class Losses {
  private static final String TABLE = "losses";

  private Losses() {}

  static void note(JournalStore store, ChainEnd lost) {
    String note = lost.seq() + " " + lost.digest() + " " + lost.seal();
    try {
      store.state(TABLE).update(lost.jobId(), notes -> Optional.of(with(notes.orElse(note), note)));
    } catch (IOException e) {
      LoggerFactory.getLogger(Journal.class)
          .warn("The loss of a line could not be noted; the next write tries again", e);
    }
  }

  static List<ChainEnd> of(JournalStore store, String jobId) throws IOException {
    return store.state(TABLE).get(jobId).stream()
        .flatMap(notes -> Stream.of(notes.split(",", -1)))
        .map(note -> note.split(" ", -1))
        .map(note -> new ChainEnd(jobId, Long.parseLong(note[0]), note[1], note[2], false))
        .toList();
  }

  private static String with(String notes, String note) {
    return notes.contains(note) ? notes : notes + "," + note;
  }
}
