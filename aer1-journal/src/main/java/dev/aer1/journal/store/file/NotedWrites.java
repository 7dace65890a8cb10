package dev.aer1.journal.store.file;

import dev.aer1.journal.store.Catalog;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Reads a folder's feed without going through the folder, so at a cost that does not grow. */
public record NotedWrites(Path directory, LineFiles jobs) {
  /** A younger mark is most likely that of a write under way, or of a busy job. */
  private static final Duration UNDER_WAY = Duration.ofMillis(100);

  /** Returns the jobs that writers have noted since a cursor, or would have, had they lived. */
  public Catalog.Changes since(String cursor, int most) throws IOException {
    for (String jobId : UnsyncedMark.jobIdsIn(directory)) {
      try {
        if (UnsyncedMark.of(jobs.file(jobId)).isOlderThan(UNDER_WAY)) {
          jobs.settle(jobId);
        }
      } catch (IOException stillFailing) {
        // The mark stays, so the next reader tries again.
      }
    }
    Feed.Slice slice = new Feed(directory.resolve(".catalog").resolve("feed")).read(cursor, most);
    return new Catalog.Changes(List.copyOf(slice.sizes().keySet()), slice.cursor());
  }
}
