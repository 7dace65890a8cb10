package dev.aer1.journal.store.file;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.JobSummary;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.store.Catalog;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.verify.chain.ChainEnd;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The catalog of a folder, in {@code .catalog}.
 *
 * <p>A writer only adds a note to the {@link Feed}, and one to {@link ClosedJobs} when it closes a
 * job. Readers do the rest: they read the jobs that the feed names since the {@link Listing} was
 * written, and write a new one when those are many.
 *
 * <p>The notes are not synced, and other programs add and remove files. So whenever the folder has
 * changed, its names and the sizes of its open jobs are compared with the catalog, and each
 * difference is added to the feed. A folder that cannot be written is listed all the same.
 */
public final class FileCatalog implements Catalog {
  private static final int MOST_UNLISTED = 100;
  private static final int MOST_IN_MEMORY =
      (int) Math.min(1 << 20, Runtime.getRuntime().maxMemory() / 8192);

  /** A folder's time may be this coarse, so a later change could leave a younger one as it is. */
  private static final Duration CLOCK_TICK = Duration.ofSeconds(2);

  /** A follower of the feed looks through the folder this often, or for a fiftieth of its time. */
  private static final Duration REFRESH_TIME = Duration.ofSeconds(1);

  private final Path directory;
  private final LineFiles jobs;
  private final Path listingFile;
  private final Path builtFile;
  private final Feed feed;
  private final ClosedJobs closed;
  private volatile boolean unwritable;
  private volatile long nextRefresh = System.nanoTime();

  /** Takes a folder, which need not exist, and its jobs. */
  public FileCatalog(Path directory, LineFiles jobs) {
    this.directory = directory;
    this.jobs = jobs;
    Path folder = directory.resolve(".catalog");
    this.listingFile = folder.resolve("jobs");
    this.builtFile = folder.resolve("built");
    this.feed = new Feed(folder.resolve("feed"));
    this.closed = new ClosedJobs(folder.resolve("closed"));
  }

  /** Builds the catalog of a folder that has none, so that its closed jobs are known. */
  public void build() throws IOException {
    if (!unwritable && !Files.exists(builtFile)) {
      synchronized (this) {
        if (!unwritable && !Files.exists(builtFile)) {
          refresh();
          unwritable = !noting(() -> Notes.add(builtFile, ""));
        }
      }
    }
  }

  /** Notes lines that are durable. A failure costs nothing that a refresh does not make up for. */
  public void appended(String jobId, List<byte[]> lines, long size) {
    noting(
        () -> {
          Optional<ChainEnd> end = Catalog.closedBy(jobId, lines);
          if (end.isPresent()) {
            closed.add(end.get());
          }
          feed.add(Map.of(jobId, size));
        });
  }

  @Override
  public Page jobs(JobQuery query) throws IOException {
    return read(false, query);
  }

  @Override
  public Changes changes(String cursor, int most) throws IOException {
    if (System.nanoTime() - nextRefresh >= 0) {
      refresh();
    }
    Feed.Slice slice = feed.read(cursor, most);
    return new Changes(List.copyOf(slice.sizes().keySet()), slice.cursor());
  }

  @Override
  public List<ChainEnd> closed(String firstId) throws IOException {
    build();
    return closed.of(firstId);
  }

  @Override
  public void forEachClosed(Consumer<ChainEnd> action) throws IOException {
    refresh();
    closed.forEach(action);
  }

  @Override
  public void addClosed(ChainEnd end) throws IOException {
    closed.addMissing(List.of(end));
  }

  private void refresh() throws IOException {
    long start = System.nanoTime();
    read(true, JobQuery.newest(1));
    long end = System.nanoTime();
    nextRefresh = end + Math.max(REFRESH_TIME.toNanos(), 50 * (end - start));
  }

  private Page read(boolean thorough, JobQuery query) throws IOException {
    if (Files.notExists(directory)) {
      return Page.of(query, List.of(), Map.of());
    }
    try {
      return catchUp(thorough, query);
    } catch (IllegalArgumentException | UncheckedIOException damaged) {
      return Files.isWritable(listingFile) && Files.deleteIfExists(listingFile)
          ? catchUp(true, query)
          : requireNonNull(read(Listing.EMPTY, true, query, Integer.MAX_VALUE));
    }
  }

  /** Takes in many changes a part at a time, to bound the memory, if the listing can be written. */
  private Page catchUp(boolean thorough, JobQuery query) throws IOException {
    int most = MOST_IN_MEMORY;
    for (String before = ""; ; ) {
      try (Listing listing = Listing.open(listingFile)) {
        most = listing.cursor().equals(before) ? Integer.MAX_VALUE : most;
        before = listing.cursor();
        Page page = read(listing, thorough, query, most);
        if (page != null) {
          return page;
        }
      }
    }
  }

  /** Returns null if more than so many jobs have changed, having listed that many anew. */
  private @Nullable Page read(Listing saved, boolean thorough, JobQuery query, int most)
      throws IOException {
    Instant changedAt = Files.getLastModifiedTime(directory).toInstant();
    boolean settled = changedAt.plus(CLOCK_TICK).isBefore(Instant.now());
    Feed.Slice news = feed.read(saved.cursor(), most);
    Listing listing = news.restarted() ? Listing.EMPTY : saved;
    boolean sameFolder = settled && changedAt.toString().equals(listing.folderTime());
    Set<String> changed = new HashSet<>(news.sizes().keySet());
    boolean writable = true;
    if (changed.size() < most && (thorough || !sameFolder)) {
      Map<String, Long> unnoted = differences(listing, news.sizes());
      writable = unnoted.isEmpty() || noting(() -> feed.add(unnoted));
      news = feed.read(news.cursor(), most);
      changed.addAll(news.sizes().keySet());
      changed.addAll(writable ? Set.of() : unnoted.keySet());
    }
    List<Row> rows = summarize(changed);
    boolean partial = writable && changed.size() >= most;
    if (writable && (changed.size() > MOST_UNLISTED || (settled && !sameFolder && feed.exists()))) {
      String cursor = news.cursor();
      String folderTime = settled && !partial ? changedAt.toString() : Listing.UNKNOWN;
      Iterator<Row> all = new MergedRows(listing, changed, rows, JobQuery.ALL);
      noting(() -> Listing.write(listingFile, cursor, folderTime, all));
    }
    return partial ? null : page(new MergedRows(listing, changed, rows, query), query);
  }

  /** Returns the size of each file that the feed has not told of as it is now. */
  private Map<String, Long> differences(Listing listing, Map<String, Long> noted)
      throws IOException {
    Map<String, Long> expected = new HashMap<>(noted);
    Set<String> unlisted = new HashSet<>(jobs.jobIds());
    for (Iterator<Row> rows = listing.rows(JobQuery.ALL); rows.hasNext(); ) {
      Row row = rows.next();
      if (!unlisted.remove(row.jobId()) || row.state() != Row.State.CLOSED) {
        expected.putIfAbsent(row.jobId(), row.size());
      }
    }
    unlisted.forEach(jobId -> expected.putIfAbsent(jobId, 0L));
    Map<String, Long> actual = new TreeMap<>();
    for (Map.Entry<String, Long> job : expected.entrySet()) {
      long size = sizeOf(job.getKey());
      if (size != job.getValue()) {
        actual.put(job.getKey(), size);
      }
    }
    return actual;
  }

  private List<Row> summarize(Collection<String> jobIds) throws IOException {
    List<Row> rows = new ArrayList<>();
    List<ChainEnd> ends = new ArrayList<>();
    for (String jobId : jobIds) {
      long size = sizeOf(jobId);
      try (JobLines lines = jobs.open(jobId)) {
        byte[] last = lines.last();
        if (last.length > 0) {
          // A row that lacks an unconfirmed end gets a size that no file has, and is read again.
          long read = lines.size() < size ? -1 : size;
          rows.add(Row.of(JobSummary.of(jobId, lines.at(1), last), read));
          Catalog.closedBy(jobId, List.of(last)).ifPresent(ends::add);
        }
      } catch (IOException | RecordingException e) {
        if (Thread.currentThread().isInterrupted()) {
          throw e;
        }
        rows.add(Row.unreadable(jobId, size, String.valueOf(e.getMessage())));
      }
    }
    noting(() -> closed.addMissing(ends));
    return rows;
  }

  private Page page(Iterator<Row> rows, JobQuery query) throws IOException {
    List<JobSummary> found = new ArrayList<>();
    Map<String, String> unreadable = new HashMap<>();
    Predicate<Row> mayMatch = Row.mayMatch(query);
    while (found.size() < query.limit() && rows.hasNext()) {
      Row listed = rows.next();
      for (Row row : mayMatch.test(listed) ? current(listed) : List.<Row>of()) {
        if (row.state() == Row.State.UNREADABLE) {
          unreadable.put(row.jobId(), row.json());
        } else {
          Optional.of(row.summary()).filter(query::matches).ifPresent(found::add);
        }
      }
    }
    return Page.of(query, found, unreadable);
  }

  /**
   * A file that is overwritten leaves its folder's time alone, so each row that is shown is
   * checked.
   */
  private List<Row> current(Row row) throws IOException {
    String jobId = row.jobId();
    boolean holds = row.state() != Row.State.UNREADABLE && sizeOf(jobId) == row.size();
    return holds ? List.of(row) : summarize(List.of(jobId));
  }

  private long sizeOf(String jobId) {
    try {
      return Files.size(jobs.file(jobId));
    } catch (IOException gone) {
      return 0;
    }
  }

  private interface Note {
    void write() throws IOException;
  }

  private static boolean noting(Note note) {
    try {
      note.write();
      return true;
    } catch (IOException readOnlyOrFull) {
      // The journals are the truth, and the next refresh finds the difference again.
      return false;
    }
  }
}
