package dev.aer1.journal.store.file;

import static dev.aer1.journal.Fixture.report;
import static dev.aer1.journal.store.StoreContract.positions;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.aer1.journal.Fixture;
import dev.aer1.journal.Job;
import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.store.FileStore;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.journal.store.JournalStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The copies that a folder makes of a job's content go with it. */
class FileRemovalTest {
  @TempDir Path folder;
  private FileStore store;
  private Fixture fixture;
  private Path listing;

  @BeforeEach
  void writeAJobThatWasTornAndListed() throws IOException {
    store = JournalStore.files(folder);
    fixture = new Fixture(store);
    listing = folder.resolve(".catalog/jobs");
    try (Job job = fixture.journal().job("job", "help Zoe", Map.of())) {
      job.log(report(1));
      Files.writeString(store.file("job"), "{\"torn\":\"Zoe", APPEND);
      job.log(report(2));
    }
    Files.setLastModifiedTime(folder, FileTime.fromMillis(0));
    store.catalog().jobs(JobQuery.ALL);
    assertThat(filesThatName("Zoe")).hasSize(2).contains(listing);
  }

  private List<Path> filesThatName(String text) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).filter(file -> read(file).contains(text)).toList();
    }
  }

  private static String read(Path file) {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void leavesNoFragmentDraftRowOrIndex(boolean wholeJob) throws IOException {
    for (String name : List.of("job.jsonl.tmp", ".catalog/.123.tmp", ".index/one/segment")) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), "Zoe");
    }

    if (wholeJob) {
      store.deleteAll(List.of("job"));
    } else {
      store.withhold(Map.of("job", positions(1)));
    }

    assertThat(filesThatName("Zoe")).isEmpty();
    assertThat(store.catalog().jobs(JobQuery.ALL).jobs()).hasSize(wholeJob ? 0 : 1);
  }

  @Test
  void finishesThePurgeOfARemovalThatWasCutShort() throws IOException {
    Files.writeString(Files.createDirectory(folder.resolve(".index")).resolve("segment"), "Zoe");
    Map<String, BitSet> lines = new TreeMap<>(Map.of("job", positions(1), "missing", positions(1)));
    assertThatThrownBy(() -> store.withhold(lines)).isInstanceOf(IOException.class);
    assertThat(filesThatName("Zoe")).hasSize(2);

    store.withhold(Map.of());

    assertThat(filesThatName("Zoe")).isEmpty();
  }

  @Test
  void writesNoListingThatAnotherProcessReadBeforeTheErasure() throws IOException {
    try (Listing stale = Listing.open(listing)) {
      Iterator<Row> rows = stale.rows(JobQuery.ALL);
      store.withhold(Map.of("job", positions(1)));

      assertThatThrownBy(() -> stale.replace(listing, stale.cursor(), Listing.UNKNOWN, rows))
          .isInstanceOf(IOException.class);
    }
    assertThat(filesThatName("Zoe")).isEmpty();
  }

  @Test
  void keepsADeletedJobsIdSpentWhenTheCatalogIsRebuilt() throws IOException {
    store.deleteAll(List.of("job"));
    Folders.delete(folder.resolve(".catalog"));

    Fixture later = new Fixture(JournalStore.files(folder), fixture.identity);
    assertThatThrownBy(() -> later.journal().job("job").log(report(3)))
        .hasFieldOrPropertyWithValue("reason", Reason.JOB_CLOSED);
  }

  @Test
  void keepsTheFilesPermissions() throws IOException {
    assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"));
    Files.setPosixFilePermissions(store.file("job"), PosixFilePermissions.fromString("rw-r-----"));

    store.withhold(Map.of("job", positions(1)));

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(store.file("job"))))
        .isEqualTo("rw-r-----");
  }
}
