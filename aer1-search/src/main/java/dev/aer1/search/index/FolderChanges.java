package dev.aer1.search.index;

import dev.aer1.journal.store.FileNames;
import dev.aer1.search.read.Bookmark;
import dev.aer1.search.read.SeriesReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Finds the jobs of a folder that its index lacks. Other programs write to a folder too, so this
 * asks the files and not the catalog. If files have come, gone or been replaced, it looks at all.
 * Else it looks at the open and damaged jobs, and at a random stretch of the others, in case one
 * was overwritten in place.
 */
final class FolderChanges {
  private static final String ENDING = ".jsonl";
  private static final int PAGE = 5000;

  /** How many series are looked at in a folder that seems unchanged. */
  private static final int SAMPLE = 1000;

  /** A folder's time may be this coarse, so a later change could leave a younger one as it is. */
  private static final Duration CLOCK_TICK = Duration.ofSeconds(2);

  private static final String UNKNOWN = "-";

  private final Path folder;
  private final Index index;
  private final SortedMap<String, List<String>> changed = new TreeMap<>();

  /** The names of the folder's files, less those that the index has been seen to know. */
  private final Set<String> unknown = new HashSet<>();

  FolderChanges(Path folder, Index index) {
    this.folder = folder;
    this.index = index;
  }

  /** The cursor is the folder's time. */
  Changes since(String cursor) throws IOException {
    String now = folderTime();
    if (now.equals(cursor) && !now.equals(UNKNOWN)) {
      compareAll("status > 0 AND ");
      compareSample();
    } else {
      compareFolder();
    }
    // Making the index changes the folder. One more look spares the next search the work.
    boolean again = cursor.isEmpty() && now.equals(UNKNOWN) && changed.size() > PAGE;
    return new Changes(changed, now, again && index.isWritable());
  }

  /** Names are not decoded unless they are new, since that would take most of the time. */
  private void compareFolder() throws IOException {
    String[] files = folder.toFile().list();
    if (files == null) {
      throw new IOException("the folder " + folder + " cannot be listed");
    }
    Collections.addAll(unknown, files);
    compareAll("");
    for (String file : unknown) {
      String job = file.endsWith(ENDING) ? file.substring(0, file.length() - ENDING.length()) : "";
      if (FileNames.decode(job).isPresent()) {
        SeriesReader.addTo(changed, job);
      }
    }
  }

  private void compareAll(String only) throws IOException {
    for (String last = ""; ; ) {
      List<SeriesRow> rows =
          index.series(only + "series > ? ORDER BY series LIMIT " + PAGE, List.of(last));
      compare(rows);
      if (rows.size() < PAGE) {
        return;
      }
      last = rows.get(PAGE - 1).series();
    }
  }

  private void compareSample() throws IOException {
    String query = "SELECT abs(random() % (max(rowid) + 1)) FROM search_series";
    long start = index.rows(query, row -> row.getLong(1)).get(0);
    List<SeriesRow> later = index.series("rowid >= ? LIMIT ?", List.of(start, SAMPLE));
    compare(later);
    compare(index.series("rowid < ? LIMIT ?", List.of(start, SAMPLE - later.size())));
  }

  private void compare(List<SeriesRow> rows) throws IOException {
    List<Bookmark> jobs = new ArrayList<>();
    for (SeriesRow row : rows) {
      for (Bookmark job : row.progress().jobs()) {
        unknown.remove(job.job() + ENDING);
        jobs.add(job);
      }
    }
    for (Bookmark job :
        (jobs.size() > SAMPLE ? jobs.parallelStream() : jobs.stream())
            .filter(this::differs)
            .toList()) {
      SeriesReader.addTo(changed, job.job());
    }
  }

  private boolean differs(Bookmark job) {
    return job.stamp() == Bookmark.UNSURE
        || job.stamp() != Bookmark.stampOf(folder.resolve(job.job() + ENDING));
  }

  private String folderTime() throws IOException {
    Instant changedAt = Files.getLastModifiedTime(folder).toInstant();
    boolean settled = changedAt.plus(CLOCK_TICK).isBefore(Instant.now());
    return settled ? changedAt.getEpochSecond() + "." + changedAt.getNano() : UNKNOWN;
  }
}
