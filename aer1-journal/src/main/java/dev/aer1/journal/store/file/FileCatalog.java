package dev.aer1.journal.store.file;

import static java.util.Objects.requireNonNull;

import dev.aer1.canonical.Sha256;
import dev.aer1.journal.store.Catalog;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.verify.chain.ChainEnd;
import dev.aer1.verify.io.PrivateFiles;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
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
 * difference is added to the feed. A follower of the feed has all sizes compared. A folder that
 * cannot be written is listed and followed all the same.
 */
public final class FileCatalog implements Catalog {
  private static final String ROOT = "root";
  private static final int MOST_UNLISTED = 100;
  private static final int MOST_IN_MEMORY =
      (int) Math.min(1 << 20, Runtime.getRuntime().maxMemory() / 8192);

  /** A folder's time may be this coarse, so a later change could leave a younger one as it is. */
  private static final Duration CLOCK_TICK = Duration.ofSeconds(2);

  /** A follower of the feed looks through the folder this often, or for a fiftieth of its time. */
  private static final Duration REFRESH_TIME = Duration.ofSeconds(1);

  private final Path directory;
  private final Path catalogFolder;
  private final Path listingFile;
  private final Path builtFile;
  private final FolderScanner scanner;
  private final Feed feed;
  private final ClosedJobs closed;

  /**
   * The closed jobs that the store has deleted. They lie apart, as no rebuilding would find them.
   */
  private final ClosedJobs removed;

  private volatile boolean unwritable;
  private volatile long nextRefresh = System.nanoTime();

  /** The differences that the last refresh found and could not add to the feed. */
  private volatile Map<String, Long> unnoted = Map.of();

  /** Takes a folder, which need not exist, and its jobs. */
  public FileCatalog(Path directory, LineFiles jobs) {
    this.directory = directory;
    this.catalogFolder = directory.resolve(".catalog");
    this.listingFile = catalogFolder.resolve("jobs");
    this.builtFile = catalogFolder.resolve("built");
    this.scanner = new FolderScanner(jobs);
    this.feed = new Feed(catalogFolder.resolve("feed"));
    this.closed = new ClosedJobs(catalogFolder.resolve("closed"));
    this.removed = new ClosedJobs(directory.resolve(Purges.FOLDER));
  }

  /** Builds the catalog of a folder that has none, so that its closed jobs are known. */
  public void build() throws IOException {
    if (!unwritable && !Files.exists(builtFile)) {
      synchronized (this) {
        if (!unwritable && !Files.exists(builtFile)) {
          if (Files.exists(directory)
              && noting(() -> PrivateFiles.createDirectories(catalogFolder))) {
            refresh();
          }
          if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("interrupted while building " + catalogFolder);
          }
          unwritable = !unnoted.isEmpty() || !noting(() -> Notes.add(builtFile, ""));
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

  /**
   * Returns what notes new anchors. No refresh would make up for a lost note of one, so it is noted
   * durably before it is written, as well as after.
   */
  public LineFiles.Listener anchorListener() {
    return new LineFiles.Listener() {
      @Override
      public void appending(String jobId) {
        noting(
            () -> {
              feed.add(Map.of(jobId, FolderScanner.UNKNOWN_SIZE));
              Notes.sync(feed.file());
            });
      }

      @Override
      public void appended(String jobId, List<byte[]> lines, long size) {
        noting(() -> feed.add(Map.of(jobId, FolderScanner.UNKNOWN_SIZE)));
      }
    };
  }

  /** Keeps the ids of closed jobs spent, as nothing can be learnt from them once they are gone. */
  public void spend(Set<String> jobIds) throws IOException {
    Map<String, Long> sizes = new HashMap<>();
    jobIds.forEach(jobId -> sizes.put(jobId, 0L));
    List<ChainEnd> ends = scanner.summarize(sizes).closed();
    removed.addMissing(ends);
    removed.sync(ends);
  }

  /** Takes jobs' goals and labels out of the listing. Those that still exist are read again. */
  void forget(Set<String> jobIds) throws IOException {
    if (Files.notExists(directory)) {
      return;
    }
    if (!noting(() -> Listing.stopDrafts(listingFile))) {
      Folders.deleteIn(catalogFolder, ".*" + AtomicFile.DRAFT);
    }
    try (Listing listing = Listing.open(listingFile)) {
      if (listing.text() != null) {
        Iterator<Row> rest = new MergedRows(listing, jobIds, List.of(), JobQuery.ALL);
        listing.replace(listingFile, listing.cursor(), Listing.UNKNOWN, rest);
        return;
      }
    } catch (IOException | IllegalArgumentException | UncheckedIOException damagedOrFull) {
      // It is made anew by the next reader.
    }
    if (Files.exists(listingFile)) {
      Files.deleteIfExists(listingFile);
    }
  }

  /** Deletes the listing, which the next reader makes anew. */
  void forgetAll() throws IOException {
    Listing.stopDrafts(listingFile);
    Files.deleteIfExists(listingFile);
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
    Feed.Slice slice = feed.read(cursor.split("/", -1)[0], most);
    Set<String> jobIds = new LinkedHashSet<>(slice.sizes().keySet());
    // What the feed could not take is told all at once, and the cursor ends with a hash of it.
    Map<String, Long> rest = unnoted;
    String told =
        rest.isEmpty() ? "" : "/" + Sha256.hex(rest.toString().getBytes(StandardCharsets.UTF_8));
    if (!cursor.endsWith(told)) {
      jobIds.addAll(rest.keySet());
    }
    return new Changes(List.copyOf(jobIds), slice.cursor() + told);
  }

  @Override
  public List<ChainEnd> closed(String firstId) throws IOException {
    build();
    List<ChainEnd> noted = closed.of(firstId);
    Stream<ChainEnd> others = removed.of(firstId).stream().filter(end -> !noted.contains(end));
    return Stream.concat(others, noted.stream()).toList();
  }

  @Override
  public void forEachClosed(Consumer<ChainEnd> action) throws IOException {
    refresh();
    closed.forEach(removed, action);
  }

  @Override
  public void forEachKnownClosed(Consumer<ChainEnd> action) throws IOException {
    closed.forEach(removed, action);
  }

  @Override
  public void addClosed(ChainEnd end) throws IOException {
    removed.addMissing(List.of(end));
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
      return mayWrite() && Files.isWritable(listingFile) && Files.deleteIfExists(listingFile)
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
    String folderTime = folderTime();
    Feed.Slice news = feed.read(saved.cursor(), most);
    Listing listing = news.restarted() ? Listing.EMPTY : saved;
    boolean settled = !folderTime.equals(Listing.UNKNOWN);
    boolean sameFolder = settled && folderTime.equals(listing.folderTime());
    Map<String, Long> changed = new HashMap<>(news.sizes());
    boolean feedIsWhole = true;
    if (changed.size() < most && (thorough || !sameFolder)) {
      Map<String, Long> found = scanner.differences(listing, changed, thorough);
      feedIsWhole = found.isEmpty() || (mayWrite() && noting(() -> feed.add(found)));
      Map<String, Long> left = feedIsWhole ? Map.of() : found;
      if (thorough) {
        unnoted = left;
      }
      news = feed.read(news.cursor(), most);
      changed.putAll(news.sizes());
      changed.putAll(left);
    }
    FolderScanner.Summaries fresh = scanner.summarize(changed);
    boolean partial = feedIsWhole && changed.size() >= most;
    Page page =
        partial
            ? null
            : scanner.page(new MergedRows(listing, changed.keySet(), fresh.rows(), query), query);
    boolean due = changed.size() > MOST_UNLISTED || (settled && !sameFolder && feed.exists());
    if (mayWrite() && noting(() -> closed.addMissing(fresh.closed())) && feedIsWhole && due) {
      String cursor = news.cursor();
      Iterator<Row> all = new MergedRows(listing, changed.keySet(), fresh.rows(), JobQuery.ALL);
      noting(
          () -> {
            closed.sync(fresh.closed()); // A job is not read again once it is listed as closed.
            saved.replace(listingFile, cursor, partial ? Listing.UNKNOWN : folderTime, all);
          });
    }
    return page;
  }

  /**
   * Returns when the folder last changed, unless a further change could leave that time as it is.
   */
  private String folderTime() throws IOException {
    Instant changedAt = Files.getLastModifiedTime(directory).toInstant();
    boolean settled = changedAt.plus(CLOCK_TICK).isBefore(Instant.now());
    return settled ? changedAt.toString() : Listing.UNKNOWN;
  }

  /** What root wrote while reading another user's folder, that user could not open. */
  private boolean mayWrite() throws IOException {
    if (!ROOT.equals(System.getProperty("user.name"))
        || !directory.getFileSystem().equals(FileSystems.getDefault())) {
      return true;
    }
    Path owned = Files.exists(catalogFolder) ? catalogFolder : directory;
    return Files.getOwner(owned).getName().equals(ROOT);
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
