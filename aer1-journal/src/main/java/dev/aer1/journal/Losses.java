package dev.aer1.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.journal.store.JobBytes;
import dev.aer1.journal.store.JournalStore;
import java.io.IOException;
import java.util.List;

/**
 * The lines that writers wrote and then missed. They are noted apart from their jobs, so whoever
 * closes a job learns of them even if it has been deleted or replaced once more.
 */
final class Losses {
  private final JournalStore area;

  Losses(JournalStore store) {
    area = store.area("losses");
  }

  void add(Head lost) throws IOException {
    byte[] note = (lost.seq() + " " + lost.digest() + " " + lost.seal() + "\n").getBytes(UTF_8);
    area.withLock(
        lost.jobId(),
        notes -> {
          notes.append(List.of(note));
          return true;
        });
  }

  List<Head> of(String jobId) throws IOException {
    try (JobBytes notes = area.open(jobId)) {
      return new String(notes.stream(0).readAllBytes(), UTF_8)
          .lines()
          .map(note -> note.split(" ", -1))
          .map(note -> new Head(jobId, Long.parseLong(note[0]), note[1], note[2], false))
          .toList();
    }
  }
}
