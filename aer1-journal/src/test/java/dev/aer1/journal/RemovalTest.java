package dev.aer1.journal;

import static dev.aer1.journal.Fixture.WRITE;
import static dev.aer1.journal.Fixture.at;
import static dev.aer1.journal.Fixture.report;
import static dev.aer1.journal.store.StoreContract.positions;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.audit.Audit;
import dev.aer1.journal.ledger.ErasedLines;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.store.FileStore;
import dev.aer1.journal.store.ForwardingStore;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.LineStore;
import dev.aer1.journal.store.StoreCopy;
import dev.aer1.model.FormatException;
import dev.aer1.model.Outcome;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.audit.AuditReport;
import dev.aer1.verify.audit.LineRange;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Erasing and retiring, with the ledger and its audit. */
@Timeout(120)
class RemovalTest {
  private static final Instant LATER = Instant.parse("2999-01-01T00:00:00Z");

  @TempDir Path folder;
  private FileStore store;
  private Path archive;
  private Fixture fixture;
  private Journal journal;

  @BeforeEach
  void openJournal() {
    store = JournalStore.files(folder.resolve("jobs"));
    archive = folder.resolve("archive");
    fixture = new Fixture(store);
    journal = fixture.journal();
  }

  @AfterEach
  void closeJournal() {
    journal.close();
  }

  /** Leaves a job open with: 1 its goal, 2 and 3 a call about Zoe, 4 and 5 one about Max. */
  private static Job write(Journal journal, String id) {
    Job job = journal.job(id, "help Zoe", Map.of("customer", "Zoe"));
    ReceiptingToolWrapper.of(job).call(WRITE, "Zoe", () -> "paid");
    ReceiptingToolWrapper.of(job).call(WRITE, "Max", () -> "paid");
    return job;
  }

  /** An audit waits for the ledger to take in what was only just written. */
  private static Journal daysAgo(Fixture fixture) {
    return fixture.builder().clock(Clock.offset(Clock.systemUTC(), Duration.ofDays(-9))).build();
  }

  private AuditReport audit(Journal of) throws IOException {
    return Audit.trusting(of.publicKey()).withCheckpoint(of.ledger().checkpoint()).run(of.store());
  }

  private void assertVerified(Journal of) throws IOException {
    AuditReport report = audit(of);
    assertThat(report.verdict()).as(report.findings().toString()).isEqualTo(Verdict.VERIFIED);
  }

  private static List<Long> withheld(Fixture in, String id) throws IOException {
    return in.receipts(id).stream()
        .filter(line -> line.payload().isEmpty())
        .map(line -> line.link().orElseThrow().seq())
        .toList();
  }

  @Test
  void erasesACallsStartAndResultTogetherAfterClosingTheJob() throws IOException {
    write(journal, "job");
    List<RemovedJob> told = new ArrayList<>();
    Erasure erasure = Erasure.because("request 17").entry("job", 3).onJob(told::add);
    byte[] before = fixture.bytes("job");

    assertThat(erasure.preview(journal)).isOne();
    assertThat(fixture.bytes("job")).isEqualTo(before);
    assertThat(erasure.run(journal)).isOne();
    assertThat(erasure.run(journal)).isZero();

    RemovedJob removed = new RemovedJob("job", List.of(new LineRange(2, 3)), true);
    assertThat(told).containsExactly(removed, removed);
    assertThat(withheld(fixture, "job")).containsExactly(2L, 3L);
    assertThat(ErasedLines.of(store, "job"))
        .singleElement()
        .returns(Optional.of("request 17"), ErasedLines::reason);
    assertVerified(journal);
  }

  @Test
  void erasesTheLateResultOfACallWithIt() throws IOException {
    Job job = journal.job("job");
    ObservedCall slow = job.observe(WRITE, "host", "Zoe");
    slow.end(Ending.of(Outcome.CANCELLED));
    job.log(report("Max"));
    slow.end(Ending.succeeded("late"));
    assertThat(fixture.receipts("job")).hasSize(5);

    Erasure.because("why").entry("job", 2).run(journal);

    assertThat(withheld(fixture, "job")).containsExactly(2L, 3L, 5L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"start", "result", "first job"})
  void erasesBothHalvesOfACallThatOutlastedItsJob(String named) throws IOException {
    Job chat = journal.conversation("chat");
    ObservedCall slow = chat.observe(WRITE, "host", "Zoe");
    String first = chat.id();
    try (Journal peer = fixture.journal()) {
      peer.job(first).close();
    }
    chat.log(report("Max"));
    slow.end(Ending.succeeded("paid"));
    String second = chat.id();
    Erasure erasure = Erasure.because("why");
    switch (named) {
      case "start" -> erasure.entry(first, 2);
      case "result" -> erasure.entry(second, 3);
      default -> erasure.job(first);
    }

    assertThat(erasure.preview(journal)).isEqualTo(2);
    assertThat(erasure.run(journal)).isEqualTo(2);

    assertThat(withheld(fixture, first)).endsWith(2L);
    assertThat(withheld(fixture, second)).containsExactly(3L);
    assertVerified(journal);
  }

  @Test
  void erasesOnlyTheLoggedResultThatAnswersAStartThoughItsIdIsUsedAgain() throws IOException {
    Job chat = journal.conversation("chat");
    chat.log(LoggedCall.start(WRITE, "Zoe", "1"));
    String first = chat.id();
    chat.close();
    for (String name : List.of("Zoe", "Max")) {
      chat.log(LoggedCall.of(WRITE, name, Ending.succeeded("paid")).completes("1"));
    }
    String second = chat.id();

    Erasure.because("why").entry(first, 2).run(journal);

    assertThat(withheld(fixture, second)).containsExactly(2L);
  }

  @Test
  void erasesOnASecondRunTheResultOfACallThatWasStillRunning() throws IOException {
    Job chat = journal.conversation("chat");
    ObservedCall slow = chat.observe(WRITE, "host", "Zoe");
    Erasure erasure = Erasure.because("why").entry(chat.id(), 2);
    try (Journal peer = fixture.journal()) {
      erasure.run(peer);
    }
    slow.end(Ending.succeeded("paid"));
    String second = chat.id();

    assertThat(erasure.run(journal)).isOne();

    assertThat(withheld(fixture, second)).containsExactly(2L);
    assertVerified(journal);
  }

  @Test
  void takesFoundCallsAsPeopleSaveThem() throws IOException {
    write(journal, "a").close();
    write(journal, "b").close();
    String call = "\"job_id\":\"%s\",\"receipt_id\":\"%s\"";
    String found =
        "\uFEFF{%s,\"entries\":[{%s}]}\r\n\r\n"
            .formatted(
                call.formatted("a", fixture.receipts("a").get(2).id()),
                call.formatted("b", fixture.receipts("b").get(3).id()));

    Erasure.because("why")
        .found(new ByteArrayInputStream(found.getBytes(StandardCharsets.UTF_16LE)))
        .run(journal);

    assertThat(withheld(fixture, "a")).containsExactly(2L, 3L);
    assertThat(withheld(fixture, "b")).containsExactly(4L, 5L);
    assertThatThrownBy(
            () ->
                Erasure.because("why")
                    .found(new ByteArrayInputStream("{\"job_id\":\"a\"}".getBytes(UTF_8))))
        .isInstanceOf(FormatException.class)
        .hasMessageContainingAll("line 1", "receipt_id");
    assertThatThrownBy(
            () -> Erasure.because("why").found(new ByteArrayInputStream("[{}]".getBytes(UTF_8))))
        .hasMessageContaining("in no array");
  }

  @Test
  void leavesAJobAsItIsIfAnEntryIsUnknownOrTheJournalsOwn() throws IOException {
    write(journal, "open");
    write(journal, "closed").close();
    write(journal, "sound").close();
    Erasure erasure =
        Erasure.because("why")
            .entry("open", 2)
            .entry("open", 9)
            .entry("closed", 6)
            .job("none")
            .job("sound");

    assertThatThrownBy(() -> erasure.run(journal))
        .isInstanceOfSatisfying(
            RemovalException.class,
            e -> assertThat(e.refused()).containsOnlyKeys("open", "closed", "none"));
    assertThat(fixture.receipts("open")).hasSize(5);
    assertThat(withheld(fixture, "closed")).isEmpty();
    assertThat(withheld(fixture, "sound")).containsExactly(1L, 2L, 3L, 4L, 5L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"changed", "stripped", "cut", "swapped", "deleted"})
  void hidesNoTampering(String how) throws IOException {
    write(journal, "job").close();
    write(journal, "sound").close();
    journal.ledger().checkpoint();
    Path file = store.file("job");
    switch (how) {
      case "changed" ->
          Files.writeString(file, Files.readString(file).replaceFirst("\"refund\"", "\"lookup\""));
      case "stripped" -> store.withhold(Map.of("job", positions(2, 3)));
      case "cut" -> Files.write(file, Files.readAllLines(file).subList(0, 3));
      case "swapped" -> {
        Fixture elsewhere = new Fixture(JournalStore.memory(), fixture.identity);
        write(daysAgo(elsewhere), "job").close();
        Files.write(file, elsewhere.bytes("job"));
      }
      default -> Files.delete(file);
    }
    byte[] before = Files.exists(file) ? Files.readAllBytes(file) : null;

    assertThatThrownBy(() -> Erasure.because("why").job("job").run(journal))
        .isInstanceOf(RemovalException.class);
    assertThatThrownBy(() -> Retirement.because("why").job("job").job("sound").run(journal))
        .isInstanceOf(RemovalException.class);

    assertThat(Files.exists(file) ? Files.readAllBytes(file) : null).isEqualTo(before);
    assertThat(store.file("sound")).doesNotExist();
    assertThat(audit(journal).verdict()).isEqualTo(Verdict.FAILED);
  }

  @Test
  void startsNoSecondLedgerUnderAnotherIssuersName() throws IOException {
    write(journal, "job").close();
    journal.ledger().checkpoint();

    try (Journal other = fixture.builder().issuer("local").build()) {
      assertThatThrownBy(() -> Erasure.because("why").job("job").run(other))
          .hasMessageContaining("issuer acme");
      assertThatThrownBy(() -> Retirement.because("why").job("job").preview(other))
          .hasMessageContaining("issuer acme");
    }
    assertThat(StoredLedger.list(store)).hasSize(1);
  }

  @Test
  void carriesOnAConversationWhoseJobsWereErasedAndRetired() throws IOException {
    Job chat = journal.conversation("chat", "help Zoe", Map.of());
    chat.log(report(1).key("one"));
    String first = chat.id();
    chat.close();
    chat.log(report(2).key("two"));
    String second = chat.id();
    Erasure.because("why").job(second).run(journal);
    Retirement.because("why").job(first).run(journal);
    assertVerified(journal);
    assertThat(journal.job(second).log(report(2).key("two")).payload()).isEmpty();
    Retirement.because("why").job(second).run(journal);
    Files.move(folder.resolve("jobs/.catalog"), folder.resolve("old catalog"));

    try (Journal later =
        new Fixture(JournalStore.files(folder.resolve("jobs")), fixture.identity).journal()) {
      Job next = later.conversation("chat");
      next.log(report(3));
      assertThat(at(fixture.receipts(next.id()).get(0), "continues", "job_id")).isEqualTo(second);
      assertThatThrownBy(() -> later.job(second).log(report(4)))
          .hasFieldOrPropertyWithValue("reason", Reason.JOB_CLOSED);
    }
    assertVerified(journal);
  }

  @Test
  void retiresOnlyTheClosedJobsBeforeATimeToAnArchiveThatAuditsClean() throws IOException {
    try (Journal old = daysAgo(fixture)) {
      write(old, "old").close();
      write(old, "open");
      write(old, "closed today");
    }
    journal.job("closed today").close();
    Erasure.because("why").entry("old", 1).run(journal);
    byte[] old = fixture.bytes("old");
    Retirement retirement =
        Retirement.because("why")
            .before(Instant.now().minus(Duration.ofDays(1)))
            .archiveTo(archive);

    assertThat(retirement.preview(journal)).isOne();
    assertThat(archive).doesNotExist();
    assertThat(retirement.run(journal)).isOne();

    assertThat(store.jobIds()).containsExactlyInAnyOrder("open", "closed today");
    assertThat(archive.resolve("old.jsonl")).hasBinaryContent(old);
    Audit audit = Audit.trusting(journal.publicKey()).withCheckpoint(journal.ledger().checkpoint());
    AuditReport report = audit.withArchive(JournalStore.files(archive)).run(store);
    assertThat(report.verdict()).isEqualTo(Verdict.VERIFIED);
    assertThat(report.counts().archived()).isOne();
    assertThat(Retirement.because("why").job("old").run(journal)).isZero();
    assertThatThrownBy(() -> Retirement.because("why").job("open").run(journal))
        .hasMessageContaining("close it first");
  }

  @Test
  void refusesToEraseInAnArchiveWhoseFilesMayBeDeletedInstead() throws IOException {
    write(journal, "job").close();
    Retirement.because("why").job("job").archiveTo(archive).run(journal);
    FileStore kept = JournalStore.files(archive);

    try (Journal there = new Fixture(kept, fixture.identity).journal()) {
      assertThatThrownBy(() -> Erasure.because("why").job("job").run(there))
          .hasMessageContaining("delete its file");
    }
    Audit audit = Audit.trusting(journal.publicKey()).withCheckpoint(journal.ledger().checkpoint());
    assertThat(audit.withArchive(kept).run(store).verdict()).isEqualTo(Verdict.VERIFIED);
    Files.delete(kept.file("job"));
    assertThat(audit.withArchive(kept).run(store).verdict()).isEqualTo(Verdict.INTACT);
  }

  @Test
  void deletesNothingThatTheArchiveDoesNotHave() throws IOException {
    write(journal, "job").close();
    Retirement retirement = Retirement.because("why").job("job");

    assertThatThrownBy(() -> retirement.archiveTo(folder.resolve("jobs/.")).run(journal))
        .hasMessageContaining("folder of its own");
    Files.writeString(Files.createDirectory(archive).resolve("job.jsonl"), "{}\n");
    assertThatThrownBy(() -> retirement.archiveTo(archive).run(journal))
        .hasMessageContaining("archive");
    assertThatThrownBy(() -> retirement.archiveTo(archive.resolve("job.jsonl")).run(journal))
        .isInstanceOf(IOException.class);

    assertThat(fixture.verdict("job")).isEqualTo(Verdict.VERIFIED);
    assertThat(audit(journal).removals()).isEmpty();
  }

  @Test
  void copiesAStoreFromWhichJobsWereErasedAndRetired() throws IOException {
    write(journal, "erased").close();
    write(journal, "retired").close();
    JournalStore earlier = JournalStore.memory();
    StoreCopy.copyJob(store, earlier, "erased");
    StoreCopy.copyJob(store, earlier, "retired");
    Erasure.because("why").job("erased").run(journal);
    Retirement.because("why").job("retired").run(journal);

    JournalStore fresh = JournalStore.memory();
    assertThat(StoreCopy.copy(store, fresh).conflicts()).isEmpty();
    assertVerified(new Fixture(fresh, fixture.identity).journal());
    StoreCopy.Result again = StoreCopy.copy(fresh, earlier);
    assertThat(again.conflicts()).isEmpty();
    assertThat(again.notes())
        .anyMatch(note -> note.contains("erase them there too"))
        .anyMatch(note -> note.contains("retire it in the destination too"));
    Journal there = new Fixture(earlier, fixture.identity).journal();
    assertThat(Erasure.because("why").job("erased").run(there)).isOne();
    assertThat(Retirement.because("why").job("retired").run(there)).isOne();
    assertVerified(there);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void isFinishedByRunningItAgainAfterACrashAtAnyWrite(boolean retire) throws IOException {
    for (int writes = 0; ; writes++) {
      Fixture sound = new Fixture(JournalStore.memory(), fixture.identity);
      Journal writer = daysAgo(sound);
      write(writer, "a").close();
      Job b = write(writer, "b");
      if (retire) {
        b.close();
      }
      Audit audit = Audit.trusting(writer.publicKey()).withCheckpoint(writer.ledger().checkpoint());
      Path copies = folder.resolve("archive " + writes);
      Crashing crashing = new Crashing(sound.store, writes);
      try {
        remove(retire, copies, daysAgo(new Fixture(crashing, fixture.identity)));
      } catch (IOException expected) {
        assertThat(crashing.left).hasNegativeValue();
      }
      assertThat(audit.run(sound.store).verdict())
          .as("after %d writes", writes)
          .isNotEqualTo(Verdict.FAILED);

      remove(retire, copies, sound.journal());

      assertVerified(sound.journal());
      for (String id : List.of("a", "b")) {
        if (retire) {
          assertThat(sound.store.jobIds()).isEmpty();
          assertThat(new Fixture(JournalStore.files(copies), fixture.identity).verdict(id))
              .isEqualTo(Verdict.VERIFIED);
        } else {
          assertThat(withheld(sound, id)).hasSize(5);
          assertThat(ErasedLines.of(sound.store, id)).isNotEmpty();
        }
      }
      if (crashing.left.get() >= 0) {
        assertThat(writes).isGreaterThan(3);
        return;
      }
    }
  }

  private static void remove(boolean retire, Path archive, Journal journal) throws IOException {
    if (retire) {
      Retirement.because("why").before(LATER).archiveTo(archive).run(journal);
    } else {
      Erasure.because("why").job("a").job("b").run(journal);
    }
  }

  @Test
  void raisesNoAlarmAndLosesNoCallBesideWritersAndReaders() throws Exception {
    write(journal, "first").close();
    Audit audit = Audit.trusting(journal.publicKey()).withCheckpoint(journal.ledger().checkpoint());
    AtomicBoolean done = new AtomicBoolean();
    AtomicInteger written = new AtomicInteger();
    AtomicInteger retired = new AtomicInteger();
    try (Journal peer =
        new Fixture(JournalStore.files(folder.resolve("jobs")), fixture.identity).journal()) {
      Job chat = peer.conversation("chat");
      chat.log(report("Zoe"));
      Threads.run(
          3,
          thread -> {
            for (int round = 0; !done.get(); round++) {
              if (thread == 0) {
                chat.log(report("Zoe"));
                written.incrementAndGet();
                Thread.sleep(5);
              } else if (thread == 1) {
                AuditReport report = audit.run(peer.store());
                assertThat(report.verdict())
                    .as(report.findings().toString())
                    .isNotEqualTo(Verdict.FAILED);
                assertThat(peer.jobs(JobQuery.ALL).unreadable()).isEmpty();
              } else {
                done.set(round == 5);
                String id = chat.id();
                Erasure.because("why").job(id).run(journal);
                if (round % 2 == 1) {
                  long calls = fixture.receipts(id).size() - 2L;
                  retired.addAndGet((int) (calls * Retirement.because("why").job(id).run(journal)));
                  while (chat.id().equals(id) && !done.get()) {
                    Thread.sleep(5);
                  }
                }
              }
            }
            return null;
          });
    }
    long kept = 0;
    for (String id : store.jobIds()) {
      kept +=
          fixture.receipts(id).stream().filter(line -> line.tool().name().equals("note")).count();
    }
    assertThat(kept + retired.get()).isEqualTo(written.get() + 1);
    assertVerified(journal);
  }

  /** Takes so many writes, and then no more, as if its process had died. */
  private static final class Crashing extends ForwardingStore {
    final AtomicInteger left;

    Crashing(JournalStore real, int writes) {
      super(real);
      left = new AtomicInteger(writes);
    }

    private void write() throws IOException {
      if (left.decrementAndGet() < 0) {
        throw new IOException("the process died");
      }
    }

    @Override
    public Optional<JobLines.Version> append(
        String jobId, JobLines.Version expected, List<byte[]> lines) throws IOException {
      write();
      return super.append(jobId, expected, lines);
    }

    @Override
    public void withhold(Map<String, BitSet> lines) throws IOException {
      for (Map.Entry<String, BitSet> job : lines.entrySet()) {
        write();
        super.withhold(Map.ofEntries(job));
      }
    }

    @Override
    public void deleteAll(Collection<String> jobIds) throws IOException {
      for (String jobId : jobIds) {
        write();
        super.deleteAll(List.of(jobId));
      }
    }

    @Override
    public LineStore ledgers() {
      return new ForwardingStore(super.area(LEDGER_AREA)) {
        @Override
        public Optional<JobLines.Version> append(
            String name, JobLines.Version expected, List<byte[]> lines) throws IOException {
          write();
          return super.append(name, expected, lines);
        }
      };
    }
  }
}
