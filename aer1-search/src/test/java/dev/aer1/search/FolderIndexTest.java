package dev.aer1.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.store.JournalStore;
import dev.aer1.search.read.TextHash;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FolderIndexTest {
  private static final CallQuery ORDER = CallQuery.ALL.word("4711");

  @TempDir Path root;
  private Path folder;
  private Shop shop;

  @BeforeEach
  void open() throws IOException {
    folder = root.resolve("a store?#%");
    shop = new Shop(JournalStore.files(folder));
    shop.call("first", "a", 4711);
    shop.journal.job("first").close();
    assertThat(shop.tools(ORDER)).containsExactly("a");
  }

  @AfterEach
  void close() {
    shop.close();
  }

  @Test
  void theIndexIsTheOwnersAloneAndNarrowsTheSearch() throws Exception {
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(index())))
        .isEqualTo("rw-------");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(index().getParent())))
        .isEqualTo("rwx------");
    hideAllCalls();
    assertThat(shop.search.page(ORDER).calls()).isEmpty();
  }

  @Test
  void anIndexThatCameWithACopyIsNotBelieved() throws Exception {
    hideAllCalls();
    Path copy = Files.createDirectories(root.resolve("copy/.index")).getParent();
    Files.createLink(copy.resolve("first.jsonl"), folder.resolve("first.jsonl"));
    Files.copy(index(), copy.resolve(".index").resolve(index().getFileName()));

    assertThat(Search.of(JournalStore.files(copy)).page(ORDER).calls()).hasSize(1);
  }

  @Test
  void filesThatAreCopiedInOverwrittenOrRemovedAreNoticed() throws IOException {
    Path elsewhere = root.resolve("elsewhere");
    try (Shop other = new Shop(JournalStore.files(elsewhere))) {
      other.pass(Duration.ofHours(1));
      other.call("first", "b", 4711);
      other.call("second", "c", 4711);
      other.call("third", "d", 4711);
    }
    Files.copy(elsewhere.resolve("second.jsonl"), folder.resolve("second.jsonl"));
    Files.createFile(folder.resolve("third.jsonl"));
    letTheFolderAge();
    assertThat(shop.tools(ORDER)).containsExactly("c", "a");

    // Neither of these changes the folder's time.
    Files.write(
        folder.resolve("first.jsonl"), Files.readAllBytes(elsewhere.resolve("first.jsonl")));
    Files.write(
        folder.resolve("third.jsonl"), Files.readAllBytes(elsewhere.resolve("third.jsonl")));
    assertThat(shop.tools(ORDER)).containsExactly("d", "c", "b");

    Files.delete(folder.resolve("second.jsonl"));
    assertThat(shop.search.count(ORDER, Duration.ofDays(1)))
        .extracting(CallCount::total)
        .containsExactly(2L);
    assertThat(number("SELECT count(*) FROM words")).isEqualTo(2);
  }

  @Test
  void amongThousandsOfFilesNoChangeInPlaceIsMissed() throws IOException {
    shop.call("open", "b", 4711);
    for (int i = 0; i < 2000; i++) {
      Files.createFile(folder.resolve("other" + i + ".jsonl"));
    }
    letTheFolderAge();
    Search longLived = Search.longLived(shop.store);
    assertThat(longLived.page(ORDER).calls()).hasSize(2);
    shop.call("open", "c", 4711);
    assertThat(longLived.page(ORDER).calls()).hasSize(3);

    for (int order = 1; order <= 3; order++) {
      try (Shop other = new Shop(JournalStore.memory())) {
        other.call("first", "restored", 9000 + order);
        other.journal.job("first").close();
        Files.write(folder.resolve("first.jsonl"), other.store.read("first").readAllBytes());
      }
      assertThat(shop.search.page(CallQuery.ALL.word("900" + order)).calls()).hasSize(1);
    }
  }

  @Test
  void aJournalThatWasCopiedInUnderAnotherNameIsNamed() throws IOException {
    Files.copy(folder.resolve("first.jsonl"), folder.resolve("first (1).jsonl"));
    Files.writeString(folder.resolve("._first.jsonl"), "left by macOS");

    for (int search = 0; search < 2; search++) {
      assertThat(shop.same(ORDER).report().damaged()).containsOnlyKeys("first (1)");
    }
  }

  @Test
  void aJobThatGrowsIsReadOnlyFromItsOldEnd() throws Exception {
    shop.call("long", "b", 4711);
    letTheFolderAge();
    assertThat(shop.tools(ORDER)).containsExactly("b", "a");
    hideAllCalls();
    shop.call("long", "c", 4711);

    assertThat(shop.search.page(ORDER).calls()).extracting(Shop::tool).containsExactly("c");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"deleted", "emptied", "cut", "garbled", "garbled inside", "without a table"})
  void aDamagedIndexIsMadeAnew(String how) throws Exception {
    byte[] bytes = Files.readAllBytes(index());
    switch (how) {
      case "deleted" -> Files.delete(index());
      case "emptied" -> Files.write(index(), new byte[0]);
      case "cut" -> Files.write(index(), Arrays.copyOf(bytes, bytes.length / 2));
      case "without a table" -> change("DROP TABLE words");
      default -> {
        Arrays.fill(bytes, how.equals("garbled") ? 0 : 8192, bytes.length, (byte) 'x');
        Files.write(index(), bytes);
      }
    }

    assertThat(shop.tools(ORDER)).containsExactly("a");
    assertThat(number("SELECT count(*) FROM words")).isEqualTo(1);
  }

  @Test
  void nothingOfAnErasedCallStaysInTheIndex() throws IOException {
    String term = Long.toHexString(TextHash.of("4711"));
    assertThat(number("SELECT count(*) FROM words WHERE words MATCH '" + term + "'")).isEqualTo(1);
    shop.erase("first", 2, 3);
    assertThat(folder.resolve(".index")).doesNotExist();

    assertThat(shop.same(ORDER).report())
        .extracting("found", "unsearchable")
        .containsExactly(0L, 1L);
    assertThat(indexText()).doesNotContain(term.substring(4));
  }

  @Test
  void nothingOfAJobThatWasRemovedByHandOutlastsTheNextSearch() throws IOException {
    String term = Long.toHexString(TextHash.of("4711")).substring(4);
    assertThat(indexText()).contains(term);
    Files.delete(folder.resolve("first.jsonl"));

    assertThat(shop.tools(ORDER)).isEmpty();
    assertThat(indexText()).doesNotContain(term);
  }

  @Test
  void aFolderThatCannotBeWrittenIsSearchedAndLeftAsItIs() throws IOException {
    shop.call("second", "b", 4711);
    byte[] before = Files.readAllBytes(index());
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("r-x------"));
    try {
      Search longLived = Search.longLived(shop.store);
      assertThat(shop.tools(ORDER)).containsExactly("b", "a");
      assertThat(longLived.page(ORDER).calls()).hasSize(2);
      shop.call("second", "c", 4711);
      assertThat(longLived.page(ORDER).calls()).hasSize(3);
      assertThat(shop.search.count(ORDER, Duration.ofDays(1)))
          .extracting(CallCount::total)
          .containsExactly(3L);
      assertThat(index()).hasBinaryContent(before);
    } finally {
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    }
  }

  @Test
  void searchesWritersAndErasuresAtOnceMissNothing() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(4);
    List<Callable<Void>> tasks = new ArrayList<>();
    for (int thread = 0; thread < 4; thread++) {
      String job = "job" + thread;
      tasks.add(
          () -> {
            for (int calls = 1; calls <= 8; calls++) {
              shop.call(job, job, 4711);
              assertThat(Search.of(JournalStore.files(folder)).page(ORDER.tool(job)).calls())
                  .hasSize(calls);
              if (job.equals("job0") && calls == 4) {
                shop.erase("first", 2, 3);
              }
            }
            return null;
          });
    }
    try {
      for (Future<Void> task : pool.invokeAll(tasks)) {
        task.get();
      }
    } finally {
      pool.shutdown();
    }
    assertThat(shop.tools(ORDER)).hasSize(32);
    assertThat(number("SELECT count(*) FROM search_call")).isEqualTo(33);
  }

  private void letTheFolderAge() throws IOException {
    Files.setLastModifiedTime(folder, FileTime.from(Instant.now().minusSeconds(60)));
  }

  private Path index() throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(".index"))) {
      List<Path> all = files.toList();
      assertThat(all).hasSize(1);
      return all.get(0);
    }
  }

  private String indexText() throws IOException {
    return new String(Files.readAllBytes(index()), UTF_8);
  }

  private void hideAllCalls() throws Exception {
    change("UPDATE search_call SET area = 'hidden'");
  }

  private void change(String statement) throws Exception {
    try (Connection index = DriverManager.getConnection("jdbc:sqlite:" + index().toUri());
        Statement sql = index.createStatement()) {
      sql.executeUpdate(statement);
    }
  }

  private long number(String query) throws IOException {
    try (Connection index = DriverManager.getConnection("jdbc:sqlite:" + index().toUri());
        Statement sql = index.createStatement();
        ResultSet row = sql.executeQuery(query)) {
      return row.getLong(1);
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }
}
