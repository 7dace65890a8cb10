package dev.aer1.search.index;

import dev.aer1.journal.store.FileNames;
import dev.aer1.journal.store.format.JobIds;
import dev.aer1.search.read.Bookmark;
import dev.aer1.search.read.SeriesReader;
import dev.aer1.search.read.TextHash;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Finds the jobs of a folder that its index lacks. Other programs write to a folder too, so this
 * asks every file for its stamp, and not the catalog. To spare reading all the index's rows, it
 * adds up the stamps in buckets, and reads only the buckets whose sum differs from the index's.
 */
final class FolderChanges {
  private static final String ENDING = ".jsonl";
  private static final String MISNAMED =
      "its file was left out, since it is not named as a store names a job's file";
  private static final int BUCKETS = 1024;

  /** A folder's time may be this coarse, so a later change could leave a younger one as it is. */
  private static final Duration CLOCK_TICK = Duration.ofSeconds(2);

  /** For how long a long-lived search relies on one look at the closed jobs of a large folder. */
  private static final long RELIANCE_SECONDS = 5;

  private static final int LARGE = 1000;

  private final Path folder;
  private final Index index;
  private final Map<String, String> damaged;
  private final NavigableMap<String, List<String>> changed = new TreeMap<>();

  FolderChanges(Path folder, Index index, Map<String, String> damaged) {
    this.damaged = damaged;
    this.folder = folder;
    this.index = index;
  }

  static int bucketOf(String series) {
    return series.hashCode() & (BUCKETS - 1);
  }

  /**
   * Returns what a job adds to its bucket. It has 40 bits, since SQLite's sums may not overflow.
   */
  static long share(String job, long stamp) {
    long mixed = (TextHash.of(job) ^ stamp) * 0x9e3779b97f4a7c15L;
    return ((mixed ^ mixed >>> 32) * 0x9e3779b97f4a7c15L) >>> 24;
  }

  /** Adds the journals that no id leads to, such as {@code case (1).jsonl}. */
  static void addMisnamed(Path folder, Map<String, String> damaged) throws IOException {
    if (folder.getFileSystem().equals(FileSystems.getDefault()) && Files.isDirectory(folder)) {
      list(folder).forEach(name -> isJob(name, damaged));
    }
  }

  private static boolean isJob(String name, Map<String, String> damaged) {
    boolean job = FileNames.decode(name).isPresent();
    if (!job && !name.startsWith(".")) {
      damaged.put(name, MISNAMED);
    }
    return job;
  }

  /** Looks at every file, and leaves the cursor as it is. */
  Changes all(String cursor) throws IOException {
    compareFolder();
    return new Changes(changed, cursor, false);
  }

  /**
   * As {@link #all}, but leaves out the closed jobs of a large folder if they were looked at just
   * now and no file has come or gone since. The cursor is the folder's time and that of the look.
   */
  Changes recent(String cursor) throws IOException {
    Instant now = Instant.now();
    Instant changedAt = Files.getLastModifiedTime(folder).toInstant();
    String look = changedAt + " " + now.getEpochSecond() / RELIANCE_SECONDS;
    if (!look.equals(cursor)) {
      boolean large = compareFolder() > LARGE;
      boolean misnamed = damaged.containsValue(MISNAMED); // Only a whole look names those again.
      return new Changes(
          changed,
          large && !misnamed && changedAt.plus(CLOCK_TICK).isBefore(now) ? look : "",
          false);
    }
    for (SeriesRow row : index.series("status > " + SeriesRow.SETTLED, List.of())) {
      for (Bookmark job : row.progress().jobs()) {
        compare(job, stampOf(job.job()));
      }
    }
    return new Changes(changed, cursor, false);
  }

  /** Returns the count of the jobs. */
  private int compareFolder() throws IOException {
    List<String> jobs = list(folder);
    long[] stamps = new long[jobs.size()];
    Arrays.parallelSetAll(stamps, i -> stampOf(jobs.get(i)));
    long[] excess = new long[BUCKETS];
    for (int i = 0; i < stamps.length; i++) {
      // A file that has no stamp must differ from whatever the index has.
      excess[bucketOf(JobIds.first(jobs.get(i)))] +=
          stamps[i] == Bookmark.UNSURE ? 1 : share(jobs.get(i), stamps[i]);
    }
    index.rows(
        "SELECT bucket, sum(shares) FROM search_series GROUP BY bucket",
        row -> excess[row.getInt(1) & (BUCKETS - 1)] -= row.getLong(2));

    Map<String, Long> suspects = new HashMap<>();
    for (int i = 0; i < stamps.length; i++) {
      if (excess[bucketOf(JobIds.first(jobs.get(i)))] != 0) {
        suspects.put(jobs.get(i), stamps[i]);
      }
    }
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
      if (excess[bucket] != 0) {
        compareBucket(bucket, suspects);
      }
    }
    for (String unknown : suspects.keySet()) {
      if (isJob(unknown, damaged)) {
        SeriesReader.addTo(changed, unknown);
      }
    }
    return jobs.size();
  }

  /** Takes the jobs that the index knows out of the map. */
  private void compareBucket(int bucket, Map<String, Long> stamps) throws IOException {
    for (SeriesRow row : index.series("bucket = ?", List.of(bucket))) {
      for (Bookmark job : row.progress().jobs()) {
        Long stamp = stamps.remove(job.job());
        compare(job, stamp == null ? Bookmark.UNSURE : stamp);
      }
    }
  }

  private void compare(Bookmark job, long stamp) {
    if (stamp == Bookmark.UNSURE || stamp != job.stamp()) {
      SeriesReader.addTo(changed, job.job());
    }
  }

  /** Names are not decoded here, since that would take most of the time. */
  private static List<String> list(Path folder) throws IOException {
    String[] files = folder.toFile().list();
    if (files == null) {
      throw new IOException("the folder " + folder + " cannot be listed");
    }
    List<String> jobs = new ArrayList<>(files.length);
    for (String file : files) {
      if (file.endsWith(ENDING)) {
        jobs.add(file.substring(0, file.length() - ENDING.length()));
      }
    }
    return jobs;
  }

  private long stampOf(String job) {
    try {
      return Bookmark.stampOf(folder.resolve(job + ENDING));
    } catch (InvalidPathException notInThisLocale) {
      return Bookmark.UNSURE;
    }
  }
}
