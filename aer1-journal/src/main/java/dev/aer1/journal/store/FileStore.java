package dev.aer1.journal.store;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.aer1.journal.store.JobLines.Version;
import dev.aer1.journal.store.file.FileCatalog;
import dev.aer1.journal.store.file.FileState;
import dev.aer1.journal.store.file.LineFiles;
import dev.aer1.journal.store.file.NotedWrites;
import dev.aer1.journal.store.file.Purges;
import dev.aer1.verify.io.PrivateFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keeps each job in one JSON Lines file of a folder, which threads and processes of one machine may
 * share. A file is opened by its name for each write, so none stays open and a file that was
 * replaced is noticed.
 */
public final class FileStore implements JournalStore {
  private static final String AREAS = ".areas";
  private static final String STATE = ".state";
  private static final String ANCHORS = "anchors";
  private static final String ENDING = ".d";

  /** The tables of state that folders have always kept among their areas. */
  private static final Pattern STATE_IN_AREAS =
      Pattern.compile(
          "(leases|published|anchors-due)-[0-9a-f]{16}|server-(tokens|links|settings|jobs-.*)");

  private final Path directory;
  private final LineFiles jobs;
  private final FileCatalog catalog;
  private final Purges purges;

  FileStore(Path directory) {
    this.directory = directory.toAbsolutePath();
    this.jobs = new LineFiles(this.directory, new JobListener());
    this.catalog = new FileCatalog(this.directory, jobs);
    this.purges = new Purges(this.directory, catalog);
  }

  /** Returns the file in which a job lies, or will lie. */
  public Path file(String jobId) {
    return jobs.file(jobId);
  }

  @Override
  public List<String> jobIds() throws IOException {
    return jobs.jobIds();
  }

  @Override
  public void forEachJob(JobVisitor visitor) throws IOException {
    jobs.forEachJob(visitor);
  }

  @Override
  public JobLines open(String jobId) throws IOException {
    return jobs.open(jobId);
  }

  @Override
  public Optional<Version> append(String jobId, Version expected, List<byte[]> lines)
      throws IOException {
    catalog.build();
    return jobs.append(jobId, expected, lines);
  }

  @Override
  public void delete(String jobId) throws IOException {
    try {
      catalog.spend(Set.of(jobId));
    } catch (IOException full) {
      // Deleting is how a full disk gets room.
    }
    jobs.delete(jobId);
    purges.after(Set.of(jobId));
  }

  @Override
  public void deleteAll(Collection<String> jobIds) throws IOException {
    Set<String> ids = Set.copyOf(jobIds);
    purges.around(
        ids,
        () -> {
          catalog.spend(ids);
          anchorFiles().deleteAll(ids);
          jobs.deleteAll(ids);
        });
  }

  @Override
  public void withhold(Map<String, BitSet> lines) throws IOException {
    if (Files.exists(directory) && !Files.isWritable(directory)) {
      throw new AccessDeniedException(directory.toString());
    }
    purges.around(
        lines.keySet(),
        () -> {
          for (Map.Entry<String, BitSet> job : lines.entrySet()) {
            jobs.withhold(job.getKey(), job.getValue());
          }
        });
  }

  /** Also writes a scratch file, since only a write shows that the disk is full. */
  @Override
  public void probe() throws IOException {
    JournalStore.super.probe();
    Path folder = directory.resolve(STATE);
    PrivateFiles.createDirectories(folder);
    Path scratch = folder.resolve("probe-" + UUID.randomUUID());
    try (FileChannel file = PrivateFiles.open(scratch, CREATE_NEW, WRITE, DELETE_ON_CLOSE)) {
      file.write(ByteBuffer.allocate(4096));
    }
  }

  @Override
  public Catalog catalog() {
    return catalog;
  }

  @Override
  public Catalog.Changes writes(String cursor, int most) throws IOException {
    return new NotedWrites(directory, jobs).since(cursor, most);
  }

  @Override
  public LineStore anchors() {
    return anchorFiles();
  }

  @Override
  public LineStore ledgers() {
    return new LineFiles(folder(AREAS, LEDGER_AREA), (name, lines, size) -> {});
  }

  @Override
  public KeyedState state(String name) {
    return new FileState(folder(STATE_IN_AREAS.matcher(name).matches() ? AREAS : STATE, name));
  }

  @Override
  public List<String> stateNames() throws IOException {
    return Stream.concat(
            namesIn(STATE).stream(),
            namesIn(AREAS).stream().filter(STATE_IN_AREAS.asMatchPredicate()))
        .toList();
  }

  @Override
  public JournalStore area(String name) {
    return new FileStore(folder(AREAS, name));
  }

  @Override
  public List<String> areaNames() throws IOException {
    return namesIn(AREAS).stream()
        .filter(name -> !name.equals(ANCHORS) && !STATE_IN_AREAS.matcher(name).matches())
        .toList();
  }

  private LineFiles anchorFiles() {
    return new LineFiles(folder(AREAS, ANCHORS), catalog.anchorListener());
  }

  private final class JobListener implements LineFiles.Listener {
    @Override
    public void appended(String jobId, List<byte[]> lines, long size) {
      catalog.appended(jobId, lines, size);
    }

    @Override
    public boolean goesOn(String jobId, List<byte[]> lines) {
      return Catalog.closedBy(jobId, lines).isEmpty();
    }
  }

  private Path folder(String kind, String name) {
    return directory.resolve(kind).resolve(FileNames.encode(name) + ENDING);
  }

  private List<String> namesIn(String kind) throws IOException {
    return LineFiles.namesIn(directory.resolve(kind), ENDING);
  }
}
