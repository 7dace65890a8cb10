package dev.aer1.journal.store;

import dev.aer1.journal.store.JobLines.Version;
import dev.aer1.journal.store.file.FileCatalog;
import dev.aer1.journal.store.file.FileState;
import dev.aer1.journal.store.file.LineFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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

  FileStore(Path directory) {
    this.directory = directory.toAbsolutePath();
    this.jobs = new LineFiles(this.directory, this::appended);
    this.catalog = new FileCatalog(this.directory, jobs);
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
    catalog.beforeDelete(jobId);
    jobs.delete(jobId);
    catalog.afterDelete(jobId);
  }

  @Override
  public Catalog catalog() {
    return catalog;
  }

  @Override
  public LineStore anchors() {
    return new LineFiles(folder(AREAS, ANCHORS), catalog.anchorListener());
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

  private void appended(String jobId, List<byte[]> lines, long size) {
    catalog.appended(jobId, lines, size);
  }

  private Path folder(String kind, String name) {
    return directory.resolve(kind).resolve(FileNames.encode(name) + ENDING);
  }

  private List<String> namesIn(String kind) throws IOException {
    return LineFiles.namesIn(directory.resolve(kind), ENDING);
  }
}
