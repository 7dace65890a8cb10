package dev.aer1.search.index;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.store.Catalog;
import dev.aer1.journal.store.FileNames;
import dev.aer1.journal.store.FileStore;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.search.read.Bookmark;
import dev.aer1.search.read.LineRef;
import dev.aer1.search.read.SeriesReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The jobs that an index may lack.
 *
 * @param series the names of those jobs, by their series
 * @param cursor where to go on once they are in the index
 * @param more whether there may be further ones after that
 */
record Changes(SortedMap<String, List<String>> series, String cursor, boolean more) {
  private static final int MOST_TOLD = 20_000;
  private static final int PAGE = 5000;

  /** How many series are looked at in a folder that seems unchanged. */
  private static final int SAMPLE = 1000;

  /** A folder's time may be this coarse, so a later change could leave a younger one as it is. */
  private static final Duration CLOCK_TICK = Duration.ofSeconds(2);

  private static final String UNKNOWN = "-";

  static Changes since(String cursor, JournalStore store, Index index) throws IOException {
    if (store instanceof FileStore folder) {
      return inFolder(cursor, folder, index);
    }
    Catalog.Changes told = store.catalog().changes(cursor, MOST_TOLD);
    SortedMap<String, List<String>> series = SeriesReader.bySeries(told.jobIds());
    for (SeriesRow row : doubtful(index)) {
      for (Bookmark job : row.progress().jobs()) {
        if (row.status() == SeriesRow.FORGOTTEN || job.stamp() == Bookmark.UNSURE) {
          SeriesReader.addTo(series, job.job());
        }
      }
    }
    return new Changes(series, told.cursor(), told.jobIds().size() >= MOST_TOLD / 2);
  }

  /** Returns the series that have a job which is damaged or was not read to its end. */
  static List<SeriesRow> doubtful(Index index) throws IOException {
    return index.series("status >= " + SeriesRow.DOUBTFUL, List.of());
  }

  static Path folderOf(FileStore store) {
    return requireNonNull(store.file("any").getParent());
  }

  /**
   * Other programs write to a folder too, so this asks the files and not the catalog. If files have
   * come, gone or been replaced, it looks at all. Else it looks at the open and damaged jobs, and
   * at a random stretch of the others, in case one was overwritten in place.
   */
  private static Changes inFolder(String cursor, FileStore store, Index index) throws IOException {
    String now = timeOf(store);
    SortedMap<String, List<String>> series = new TreeMap<>();
    if (now.equals(cursor) && !now.equals(UNKNOWN)) {
      compareAll(index, "status > 0", store, series, new HashSet<>());
      long start =
          index
              .rows(
                  "SELECT abs(random() % (max(rowid) + 1)) FROM search_series",
                  row -> row.getLong(1))
              .get(0);
      List<SeriesRow> sample =
          new ArrayList<>(index.series("rowid >= ? LIMIT ?", List.of(start, SAMPLE)));
      sample.addAll(index.series("rowid < ? LIMIT ?", List.of(start, SAMPLE - sample.size())));
      compare(sample, store, series, new HashSet<>());
    } else {
      Set<String> unknown = new HashSet<>(store.jobIds());
      compareAll(index, null, store, series, unknown);
      unknown.forEach(jobId -> SeriesReader.addTo(series, FileNames.encode(jobId)));
    }
    // Making the index changes the folder. One more look spares the next search the work.
    return new Changes(
        series,
        now,
        now.equals(UNKNOWN) && series.size() > PAGE && index.isWritable() && cursor.isEmpty());
  }

  private static void compareAll(
      Index index,
      @Nullable String only,
      FileStore store,
      Map<String, List<String>> changed,
      Set<String> unknown)
      throws IOException {
    String condition =
        (only == null ? "" : only + " AND ") + "series > ? ORDER BY series LIMIT " + PAGE;
    for (String last = ""; ; ) {
      List<SeriesRow> rows = index.series(condition, List.of(last));
      compare(rows, store, changed, unknown);
      if (rows.size() < PAGE) {
        return;
      }
      last = rows.get(PAGE - 1).series();
    }
  }

  private static void compare(
      List<SeriesRow> rows, FileStore store, Map<String, List<String>> changed, Set<String> unknown)
      throws IOException {
    for (SeriesRow row : rows) {
      for (Bookmark job : row.progress().jobs()) {
        String jobId = LineRef.idOf(job.job());
        unknown.remove(jobId);
        if (job.stamp() == Bookmark.UNSURE || job.stamp() != Bookmark.stampOf(store.file(jobId))) {
          SeriesReader.addTo(changed, job.job());
        }
      }
    }
  }

  private static String timeOf(FileStore store) throws IOException {
    Instant changedAt = Files.getLastModifiedTime(folderOf(store)).toInstant();
    return changedAt.plus(CLOCK_TICK).isBefore(Instant.now())
        ? changedAt.getEpochSecond() + "." + changedAt.getNano()
        : UNKNOWN;
  }
}
