package dev.aer1.journal.store;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.FaultyStore;
import dev.aer1.journal.Fixture;
import dev.aer1.journal.Journal;
import dev.aer1.journal.store.JobLines.Version;
import dev.aer1.journal.store.StoreCopy.Result;
import dev.aer1.verify.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StoreCopyTest {
  private static final Result NOTHING = new Result(0, 0, 0, 0, List.of(), List.of());

  private FileStore from;
  private FileStore to;
  private Fixture source;
  private Fixture copy;

  @BeforeEach
  void stores(@TempDir Path folder) {
    from = JournalStore.files(folder.resolve("from"));
    to = JournalStore.files(folder.resolve("to"));
    source = new Fixture(from);
    copy = new Fixture(to, source.identity);
  }

  private static void write(Fixture fixture, String id, boolean close) {
    try (Journal journal = fixture.builder().withoutLedger().build()) {
      journal.job(id).log(Fixture.report(id));
      if (close) {
        journal.job(id).close();
      }
    }
  }

  private static void add(LineStore store, String id, String line) throws IOException {
    try (JobLines job = store.open(id)) {
      store.append(id, job.version(), List.of((line + "\n").getBytes(UTF_8)));
    }
  }

  private Result run() throws IOException {
    return StoreCopy.copy(from, to);
  }

  @Test
  void everythingIsCopiedOnceAndThenOnlyWhatIsNew() throws IOException {
    write(source, "open", false);
    write(source, "archived", true);
    add(from.anchors(), "archived", "{\"a\":1}");
    from.delete("archived");
    write(new Fixture(from.area("a").area("b")), "deep", true);
    from.area("a").state("table").compareAndSet("key", null, "value");
    from.state("cursors").compareAndSet("reader", null, "7");

    assertThat(run()).isEqualTo(new Result(2, 5, 1, 2, List.of(), List.of()));
    assertThat(run()).isEqualTo(NOTHING);
    assertThat(to.catalog().closed("archived"))
        .hasSize(1)
        .isEqualTo(from.catalog().closed("archived"));
    assertThat(to.anchors().read("archived")).hasContent("{\"a\":1}");
    assertThat(to.area("a").area("b").read("deep"))
        .hasSameContentAs(from.area("a").area("b").read("deep"));
    assertThat(to.area("a").state("table").get("key")).contains("value");
    assertThat(to.state("cursors").keys()).isEmpty();

    write(source, "open", true);
    assertThat(run()).isEqualTo(new Result(1, 2, 0, 0, List.of(), List.of()));
    assertThat(copy.verdict("open")).isEqualTo(Verdict.VERIFIED);
  }

  @Test
  void aCopyThatDiedAnywhereInAJobIsFinished() throws IOException {
    write(source, "job", false);
    byte[] whole = source.bytes("job");
    int first = new String(whole, UTF_8).indexOf('\n');
    run();
    for (int size : new int[] {0, 1, first, first + 1, first + 9, whole.length - 1}) {
      Files.write(to.file("job"), Arrays.copyOf(whole, size));
      assertThat(run().conflicts()).isEmpty();
      assertThat(copy.bytes("job"))
          .asString(UTF_8)
          .isEqualToIgnoringNewLines(new String(whole, UTF_8));
    }
  }

  @Test
  void whatTheDestinationHasStaysAndEachConflictIsNamed() throws IOException {
    for (String id : List.of("forked", "ahead", "closed-and-archived")) {
      write(source, id, false);
    }
    write(source, "archived-there", true);
    run();
    write(source, "forked", false);
    write(copy, "forked", false);
    add(from.anchors(), "forked", "{}");
    write(copy, "ahead", true);
    to.delete("archived-there");
    write(source, "closed-and-archived", true);
    from.delete("closed-and-archived");
    write(source, "new", true);
    byte[] forked = copy.bytes("forked");

    assertThat(run().conflicts())
        .map(conflict -> conflict.substring(0, conflict.indexOf(':')))
        .containsExactly("archived job closed-and-archived", "job archived-there", "job forked");
    assertThat(copy.bytes("forked")).isEqualTo(forked);
    assertThat(to.anchors().jobIds()).isEmpty();
    assertThat(to.jobIds()).contains("new").doesNotContain("archived-there");
    assertThat(copy.verdict("ahead")).isEqualTo(Verdict.VERIFIED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          server-tokens | {"revoked":false}         | {"revoked":true}           | true
          server-tokens | {"revoked":true}          | {"revoked":false}          | false
          server-tokens | {"keys":[{"k":1}]}        | {"keys":[{"k":1},{"k":2}]} | true
          server-tokens | {"keys":[{"k":1,"r":1}]}  | {"keys":[{"k":1},{"k":2}]} | false
          server-tokens | {"sha256":"a"}            | {"sha256":"b"}             | false
          server-jobs-a | {"epoch":0,"links":1}     | {"epoch":0,"links":2}      | true
          server-jobs-a | {"epoch":1,"links":0}     | {"epoch":0,"links":2}      | false
          server-jobs-a | {"public":false}          | {"public":true}            | false
          other         | {"a":1}                   | {"a":1,"b":2}              | false
          """)
  void aServersRecordIsReplacedOnlyByOneThatUndoesNothing(
      String table, String kept, String value, boolean replaced) throws IOException {
    to.state(table).compareAndSet("key", null, kept);
    from.state(table).compareAndSet("key", null, value);

    assertThat(run().conflicts()).hasSize(replaced ? 0 : 1);
    assertThat(to.state(table).get("key")).contains(replaced ? value : kept);
  }

  @Test
  void anOpenJobThatWasUnpublishedInTheDestinationDoesNotComeBack() throws IOException {
    write(new Fixture(from.area("server-published-a")), "job", false);
    from.state("server-jobs-a").compareAndSet("job", null, "{\"epoch\":0}");
    to.state("server-jobs-a").compareAndSet("job", null, "{\"epoch\":1}");

    assertThat(run().conflicts()).hasSize(2);
    assertThat(to.area("server-published-a").jobIds()).isEmpty();
  }

  @Test
  void theLinksOfOneServerDoNotComeToOpenTheJobsOfAnother() throws IOException {
    write(source, "plain", true);
    from.state("server-tokens").compareAndSet("a", null, "{\"created_at\":\"Monday\"}");
    to.state("server-tokens").compareAndSet("a", null, "{\"created_at\":\"Friday\"}");
    from.state("server-links").compareAndSet("1", null, "{\"job_id\":\"job\",\"owner\":\"a\"}");
    from.state("server-jobs-a").compareAndSet("later", null, "{\"public\":true}");
    write(new Fixture(from.area("server-published-a")), "later", true);

    assertThat(run().conflicts()).singleElement().asString().contains("another token");
    assertThat(to.stateNames()).containsExactly("server-tokens");
    assertThat(to.areaNames()).isEmpty();
    assertThat(to.jobIds()).containsExactly("plain");
  }

  @ParameterizedTest
  @ValueSource(strings = {"losses", "anchors-due-0123456789abcdef", "published-0123456789abcdef"})
  void aNoteOfOneJobIsNotPutOnAnotherOfTheSameId(String table) throws IOException {
    write(source, "nightly", false);
    write(copy, "nightly", false);
    from.state(table).compareAndSet("nightly", null, "note");

    assertThat(run().conflicts()).hasSize(2).anyMatch(text -> text.contains("another job"));
    assertThat(to.state(table).get("nightly")).isEmpty();
  }

  @Test
  void lossesThatWereNotedSinceTheLastRunAreAddedAndTurnsStayBehind() throws IOException {
    write(source, "job", false);
    from.state("losses").compareAndSet("job", null, "2 a b");
    from.state("turns").compareAndSet("job", null, "writer");
    run();
    from.state("losses").compareAndSet("job", "2 a b", "2 a b,3 c d");
    to.state("losses").compareAndSet("job", "2 a b", "2 a b,4 e f");

    assertThat(run().conflicts()).isEmpty();
    assertThat(run()).isEqualTo(NOTHING);
    assertThat(to.state("losses").get("job")).contains("2 a b,4 e f,3 c d");
    assertThat(to.state("turns").keys()).isEmpty();
  }

  @Test
  void aJobAsPeopleSaveItIsCopiedAsAPlainOne() throws IOException {
    write(source, "job", true);
    String plain = Files.readString(from.file("job"));
    Files.writeString(from.file("job"), "\uFEFF" + plain.strip().replace("\n", "\r\n \r\n"));

    assertThat(run()).isEqualTo(new Result(1, 3, 0, 0, List.of(), List.of()));
    assertThat(Files.readString(to.file("job"))).isEqualTo(plain);
    assertThat(StoreCopy.copy(to, from)).isEqualTo(NOTHING);
  }

  @Test
  void damageIsNamedAndNeitherMendedNorHidden() throws IOException {
    for (String id : List.of("torn", "damaged", "utf-16")) {
      write(source, id, false);
    }
    Files.writeString(from.file("torn"), "{\"canonical_by", APPEND);
    Files.writeString(from.file("damaged"), "rubbish\n", APPEND);
    Files.writeString(from.file("utf-16"), Files.readString(from.file("utf-16")), UTF_16);

    Result result = run();
    assertThat(result.notes())
        .contains(
            "job damaged: its first or last line is no receipt of this job",
            "job torn: what follows its last whole line stays in the source");
    assertThat(result.conflicts()).singleElement().asString().contains("utf-16", "not UTF-8");
    assertThat(to.file("damaged")).hasSameBinaryContentAs(from.file("damaged"));
    assertThat(copy.receipts("torn")).hasSize(2);
    assertThat(from.file("torn")).content().endsWith("canonical_by");
  }

  @Test
  void aDestinationThatLosesOrChangesLinesIsFoundOut() throws IOException {
    write(source, "changed", true);
    write(source, "lost", true);
    JournalStore careless =
        new ForwardingStore(to) {
          @Override
          public Optional<Version> append(String id, Version expected, List<byte[]> lines)
              throws IOException {
            return super.append(id, expected, id.equals("lost") ? List.of() : lines.subList(1, 2));
          }
        };

    assertThat(StoreCopy.copy(from, careless).conflicts())
        .containsExactly(
            "job changed: the destination has another line 1, which it keeps",
            "job lost: the destination does not read back what it was given");
  }

  @Test
  void aDestinationThatCannotBeWrittenStopsTheCopy() {
    write(source, "job", true);
    FaultyStore full = new FaultyStore(to);
    full.fault = FaultyStore.Fault.BEFORE_WRITING;

    assertThatThrownBy(() -> StoreCopy.copy(from, full))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("No space left");
  }
}
