package dev.aer1.journal.store;

import static dev.aer1.journal.Fixture.WRITE;
import static dev.aer1.journal.Fixture.at;
import static dev.aer1.journal.Fixture.report;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.Conversations;
import dev.aer1.journal.Ending;
import dev.aer1.journal.Fixture;
import dev.aer1.journal.Job;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.Journal;
import dev.aer1.journal.LoggedCall;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.SettableClock;
import dev.aer1.journal.Threads;
import dev.aer1.journal.Tool;
import dev.aer1.journal.store.JobLines.Version;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Signer;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.chain.ChainEnd;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What every store must do, seen through real journals. */
@Timeout(300)
public abstract class StoreContract {
  private Fixture fixture;

  /** Returns a store with no jobs. */
  protected abstract JournalStore emptyStore() throws Exception;

  /** Returns another way into the same jobs, as a second process would have. */
  protected abstract JournalStore reopen(JournalStore store) throws Exception;

  @BeforeEach
  public void openStore() throws Exception {
    fixture = new Fixture(emptyStore());
  }

  private Journal peer() throws Exception {
    return new Fixture(reopen(fixture.store), fixture.identity).journal();
  }

  @Test
  public void givesBackTheBytesOfEachLineByItsPosition() throws Exception {
    List<String> lines =
        IntStream.rangeClosed(1, 40)
            .mapToObj(
                seq ->
                    "{\"é\": 1, \"chain\":{\"seq\":"
                        + seq
                        + "}"
                        + " ".repeat(seq % 7 * 30_000)
                        + "}\n")
            .toList();
    append(fixture.store, "job", lines.subList(0, 15).toArray(String[]::new));
    append(fixture.store, "job", lines.subList(15, 40).toArray(String[]::new));

    try (JobLines job = reopen(fixture.store).open("job")) {
      append(fixture.store, "job", "{\"chain\":{\"seq\":41}}\n");
      assertThat(job.size()).isEqualTo(String.join("", lines).getBytes(UTF_8).length);
      for (int seq = 1; seq <= 40; seq++) {
        assertThat(job.at(seq)).asString(UTF_8).isEqualTo(lines.get(seq - 1));
      }
      assertThat(job.at(41)).isEmpty();
      assertThat(job.from(41)).isEmpty();
      assertThat(job.last()).asString(UTF_8).isEqualTo(lines.get(39));
      assertThat(job.from(3).readAllBytes())
          .asString(UTF_8)
          .isEqualTo(String.join("", lines.subList(2, 40)));
      assertThat(job.lastBytes(job.last().length + 1L).readAllBytes())
          .asString(UTF_8)
          .isEqualTo(lines.get(38) + lines.get(39));
      assertThat(job.lastBytes(Long.MAX_VALUE).readAllBytes()).hasSize((int) job.size());
    }
  }

  @Test
  public void goesThroughEveryJobOnceWithAllItsBytes() throws Exception {
    Map<String, String> written = new HashMap<>();
    for (int i = 0; i < 210; i++) {
      String[] lines = {"{\"n\":" + i + "}\n", "{" + " ".repeat(i == 7 ? 40_000 : 0) + "}\n"};
      append(fixture.store, "Job " + i, lines);
      written.put("Job " + i, String.join("", lines));
    }
    append(fixture.store.area("other"), "elsewhere", "{}\n");

    Map<String, String> read = new HashMap<>();
    reopen(fixture.store)
        .forEachJob(
            (id, content) -> {
              try (InputStream first = content.open();
                  InputStream again = content.open()) {
                assertThat(read.put(id, new String(first.readAllBytes(), UTF_8))).isNull();
                assertThat(again).hasContent(read.get(id));
              }
            });

    assertThat(read).isEqualTo(written);
  }

  @Test
  public void appendsOnlyToTheVersionThatIsExpected() throws Exception {
    JournalStore other = reopen(fixture.store);
    List<byte[]> line = List.of("one\n".getBytes(UTF_8));
    Version first = fixture.store.append("job", Version.EMPTY, line).orElseThrow();

    assertThat(other.append("job", Version.EMPTY, line)).isEmpty();
    assertThat(other.append("job", Version.EMPTY, List.of())).isEmpty();
    assertThat(other.append("job", first, List.of())).contains(first);
    assertThat(other.append("job", first, line).orElseThrow().end()).isGreaterThan(first.end());
    assertThat(fixture.store.append("job", first, line)).isEmpty();
    assertThat(text(other, "job")).isEqualTo("one\none\n");

    other.delete("job");
    assertThat(fixture.store.append("job", first, line)).isEmpty();
    append(other, "job", "two\n");
    assertThat(fixture.store.append("job", first, line)).isEmpty();
  }

  @Test
  public void changesStateOnlyFromTheValueThatIsExpected() throws Exception {
    KeyedState state = fixture.store.state("counts");
    KeyedState other = reopen(fixture.store).state("counts");
    assertThat(state.compareAndSet("a/é", "0", "1")).isFalse();
    assertThat(state.compareAndSet("a/é", null, "0")).isTrue();
    assertThat(other.compareAndSet("a/é", null, "1")).isFalse();
    assertThat(other.compareAndSet("a/é", null, null)).isFalse();

    Threads.run(
        4,
        thread -> {
          for (int i = 0; i < 25; i++) {
            (thread < 2 ? state : other)
                .update(
                    "a/é",
                    count -> count.map(n -> Integer.parseInt(n.strip()) + 1 + " ".repeat(999)));
          }
          return null;
        });

    String last = other.get("a/é").orElseThrow();
    assertThat(last.strip()).isEqualTo("100");
    assertThat(other.keys()).containsExactly("a/é");
    assertThat(fixture.store.stateNames()).containsExactly("counts");
    assertThat(fixture.store.area("a").state("counts").get("a/é")).isEmpty();
    assertThat(state.compareAndSet("a/é", "99", null)).isFalse();
    assertThat(state.compareAndSet("a/é", last, null)).isTrue();
    assertThat(other.keys()).isEmpty();
  }

  @Test
  public void listsJobsInPagesInEitherOrder() throws Exception {
    SettableClock clock = new SettableClock();
    Journal journal = fixture.builder().clock(clock).build();
    List<String> ids = new ArrayList<>();
    for (int i = 0; i < 130; i++) {
      clock.advance(Duration.ofSeconds(i % 2));
      Job job = journal.job("job " + (1000 + i), "goal", Map.of("team", "\"t\0" + i % 3));
      job.log(report(i));
      ids.add(job.id());
      if (i % 10 != 0) {
        job.close();
      }
      if (i == 110) {
        assertThat(journal.jobs()).hasSize(111);
      }
    }
    journal.job(ids.get(0)).close();

    assertThat(pages(JobQuery.ALL.limit(7))).isEqualTo(ids);
    assertThat(pages(JobQuery.ALL.open().limit(5))).hasSize(12).startsWith(ids.get(10));
    Collections.reverse(ids);
    assertThat(pages(JobQuery.newest(13))).isEqualTo(ids);
    assertThat(pages(JobQuery.newest(9).labelled(Map.of("team", "\"t\0" + 1)))).hasSize(43);
    assertThat(pages(JobQuery.ALL.active(clock.instant(), Instant.MAX))).hasSize(2);
    assertThat(peer().jobs(JobQuery.newest(1)).jobs())
        .containsExactly(JobSummary.read(fixture.store, ids.get(0)).orElseThrow());
  }

  private List<String> pages(JobQuery first) throws Exception {
    Catalog catalog = reopen(fixture.store).catalog();
    List<String> ids = new ArrayList<>();
    for (Optional<JobQuery> query = Optional.of(first); query.isPresent(); ) {
      Catalog.Page page = catalog.jobs(query.get());
      page.jobs().forEach(job -> ids.add(job.id()));
      query = page.next();
    }
    return ids;
  }

  @Test
  public void tellsAFollowerOfEveryChangeWhileWritersRace() throws Exception {
    List<Journal> journals = List.of(fixture.journal(), peer());
    Catalog catalog = reopen(fixture.store).catalog();
    AtomicInteger writing = new AtomicInteger(4);
    Set<String> seenClosed = new HashSet<>();
    AtomicReference<String> cursor = new AtomicReference<>("");
    Threads.run(
        5,
        thread -> {
          for (int i = 0; thread < 4 && i < 15; i++) {
            journals.get(thread % 2).start("goal").close();
          }
          for (boolean more = thread == 4; more; ) {
            more = writing.get() > 0;
            Catalog.Changes changes = catalog.changes(cursor.get(), 5);
            for (String id : changes.jobIds()) {
              JobSummary.read(fixture.store, id)
                  .filter(JobSummary::closed)
                  .ifPresent(job -> seenClosed.add(id));
              more = true;
            }
            cursor.set(changes.cursor());
          }
          return writing.decrementAndGet();
        });
    assertThat(seenClosed).hasSize(60);
    assertThat(catalog.changes("", 20).jobIds()).hasSizeGreaterThanOrEqualTo(10);

    String anchored = seenClosed.iterator().next();
    append(fixture.store.anchors(), anchored, "{}\n");
    assertThat(catalog.changes(cursor.get(), 100).jobIds()).contains(anchored).hasSizeLessThan(5);
    assertThat(fixture.store.areaNames()).isEmpty();
    assertThat(catalog.changes("another store's", 1000).jobIds()).containsAll(seenClosed);
  }

  @Test
  public void goesOnWithAConversationWhoseClosedJobsWereArchived() throws Exception {
    Job live = fixture.journal().conversation("alice");
    live.log(report(1));
    String first = live.id();
    peer().conversation("alice").close();
    String root = JobSummary.read(fixture.store, first).orElseThrow().rootHash();
    fixture.store.delete(first);

    live.log(report(2));
    String second = live.id();
    assertThat(at(fixture.receipts(second).get(0), "continues", "root_hash")).isEqualTo(root);
    live.close();
    assertThat(fixture.verdict(second)).isEqualTo(Verdict.VERIFIED);
    fixture.store.delete(second);
    Job anew = peer().conversation("alice");
    anew.log(report(3));

    assertThat(fixture.store.jobIds()).containsExactly(anew.id()).doesNotContain(first, second);
    assertThat(peer().jobs()).singleElement().returns(Optional.of(second), JobSummary::continues);
    assertThatThrownBy(() -> peer().job(first).log(report(4)))
        .hasFieldOrPropertyWithValue("reason", Reason.JOB_CLOSED);
    List<ChainEnd> spent = new ArrayList<>();
    fixture.store.catalog().forEachClosed(spent::add);
    assertThat(spent).map(ChainEnd::jobId).containsExactlyInAnyOrder(first, second);
    Catalog copy = fixture.store.area("copy").catalog();
    for (ChainEnd end : List.of(spent.get(0), spent.get(1), spent.get(0))) {
      copy.addClosed(end);
    }
    assertThat(copy.closed(first)).containsExactlyInAnyOrderElementsOf(spent);
  }

  @Test
  public void letsASlowSignerDelayOnlyItsOwnJob() throws Exception {
    CompletableFuture<Void> signing = new CompletableFuture<>();
    CompletableFuture<Void> mayGoOn = new CompletableFuture<>();
    SigningKey key = fixture.identity.key();
    Signer slow =
        new Signer() {
          @Override
          public VerifyingKey publicKey() {
            return key.publicKey();
          }

          @Override
          public byte[] sign(byte[] message) {
            if (new String(message, UTF_8).contains("\"slow\"")) {
              signing.complete(null);
              mayGoOn.join();
            }
            return key.sign(message);
          }
        };
    Journal journal = fixture.builder().identity(slow, fixture.identity.secret()).build();
    CompletableFuture<Receipt> waiting =
        CompletableFuture.supplyAsync(() -> journal.job("slow").log(report(1)));
    signing.join();

    for (int i = 0; i < 130; i++) {
      journal.job("job " + i).log(report(i));
    }
    peer().job("slow").log(report(2));
    mayGoOn.complete(null);

    assertThat(waiting.join().link().orElseThrow().seq()).isEqualTo(3);
  }

  @Test
  public void hasNothingForAnUnknownJob() throws Exception {
    assertThatThrownBy(() -> fixture.store.read("none")).isInstanceOf(NoSuchFileException.class);
    assertThatThrownBy(() -> fixture.journal().resume("none"))
        .hasFieldOrPropertyWithValue("reason", Reason.NO_SUCH_JOB);
    fixture.journal().job("none").close();
    assertThat(fixture.journal().jobs()).isEmpty();
  }

  @Test
  public void keepsNanosecondClocksAndLargeValuesVerifiable() throws Exception {
    Clock clock = Clock.fixed(Instant.parse("2027-01-04T10:00:00.123456789Z"), ZoneOffset.UTC);
    try (Job job = fixture.builder().clock(clock).build().job("job")) {
      ReceiptingToolWrapper.of(job).call(WRITE, "語 ".repeat(100_000), () -> "\0");
    }
    assertThat(fixture.verdict("job")).isEqualTo(Verdict.VERIFIED);
  }

  @Test
  public void keepsJobsApartWhateverTheirIds() throws Exception {
    List<String> ids = List.of("a", "A", "../a", "a/b", "con", "nul.x", "é", "%61", ".", "a b+'\"");
    Journal journal = fixture.journal();
    for (String id : ids) {
      try (Job job = journal.job(id)) {
        job.log(report(id));
      }
    }
    assertThat(journal.jobs()).map(JobSummary::id).containsExactlyInAnyOrderElementsOf(ids);
    for (String id : ids) {
      assertThat(fixture.story(id))
          .containsExactly("journal.open", "note succeeded", "journal.close");
    }
  }

  @Test
  public void givesWritersThatRaceForAnEmptyJobOneChain() throws Exception {
    List<Journal> journals = List.of(fixture.journal(), peer(), peer());
    Threads.run(
        9,
        thread -> {
          for (int i = 0; i < 20; i++) {
            journals.get(thread % 3).job("job").log(report(i));
          }
          return null;
        });
    peer().resume("job").close();

    assertThat(fixture.story("job")).hasSize(182).containsOnlyOnce("journal.open");
    assertThat(fixture.verdict("job")).isEqualTo(Verdict.VERIFIED);
    assertThat(at(fixture.last("job"), "outputs", "held_from_start")).isEqualTo("false");
  }

  @Test
  public void recordsAKeyedReportOnceAcrossWriters() throws Exception {
    List<Journal> journals = List.of(fixture.journal(), peer());
    Set<String> ids = ConcurrentHashMap.newKeySet();
    Threads.run(
        6,
        thread -> {
          for (int i = 0; i < 10; i++) {
            ids.add(journals.get(thread % 2).job("job").log(report(i).key("key " + i)).id());
          }
          return null;
        });
    fixture.journal().resume("job").close();
    ids.add(peer().job("job").log(report(0).key("key 0")).id());

    assertThat(ids).hasSize(10);
    assertThat(fixture.story("job")).hasSize(12);
  }

  @Test
  public void showsReadersAWholePrefixWhileItIsWritten() throws Exception {
    Job job = fixture.journal().start("live");
    AtomicBoolean writing = new AtomicBoolean(true);
    Threads.run(
        2,
        thread -> {
          if (thread == 0) {
            try {
              IntStream.range(0, 100).forEach(i -> job.log(report(i)));
            } finally {
              writing.set(false);
            }
          }
          do {
            assertThat(fixture.verdict(job.id())).isEqualTo(Verdict.INTACT);
          } while (writing.get());
          return null;
        });
  }

  @Test
  public void recordsForAnInterruptedThreadAndKeepsItsFlag() throws Exception {
    Job job = fixture.journal().job("job");
    ReceiptingToolWrapper.of(job)
        .call(
            WRITE,
            1,
            () -> {
              Thread.currentThread().interrupt();
              return 2;
            });
    assertThat(Thread.interrupted()).isTrue();
    Threads.run(1, thread -> job.log(report(3)));
    job.close();

    assertThat(fixture.story("job"))
        .containsExactly(
            "journal.open", "refund start", "refund succeeded", "note succeeded", "journal.close");
  }

  @Test
  public void continuesAClosedConversationInAJobThatNamesIt() throws Exception {
    Job conversation = fixture.journal().conversation("alice@example.com");
    conversation.log(report(1));
    String first = conversation.id();
    peer().conversation("alice@example.com").close();
    conversation.log(report(2));
    String second = conversation.id();
    conversation.close();
    Job again = peer().conversation("alice@example.com");
    again.log(report(3));
    again.close();

    assertThat(first).matches("c-[0-9a-f]{32}");
    assertThat(JobSummary.read(fixture.store, again.id()).orElseThrow().continues())
        .contains(second);
    assertThat(at(fixture.receipts(second).get(0), "continues", "root_hash"))
        .isEqualTo(JobSummary.read(fixture.store, first).orElseThrow().rootHash());
    for (String id : List.of(first, second, again.id())) {
      assertThat(fixture.story(id)).hasSize(3);
      assertThat(fixture.verdict(id)).isEqualTo(Verdict.VERIFIED);
    }
  }

  @Test
  public void listsJobsByTimeAndLabel() throws Exception {
    Instant noon = Instant.parse("2027-01-04T12:00:00Z");
    for (int hour : List.of(2, 0, 1)) {
      Clock clock = Clock.fixed(noon.plus(Duration.ofHours(hour)), ZoneOffset.UTC);
      fixture.builder().clock(clock).build().start("goal " + hour, Map.of("team", "t" + hour % 2));
    }
    List<JobSummary> jobs = peer().jobs();

    assertThat(jobs).map(JobSummary::goal).containsExactly("goal 0", "goal 1", "goal 2");
    assertThat(jobs).filteredOn(job -> job.hasLabel("team", "t1")).containsExactly(jobs.get(1));
    assertThat(jobs)
        .filteredOn(job -> job.wasActive(noon, noon.plusSeconds(1)))
        .containsExactly(jobs.get(0));
  }

  @Test
  public void keepsNoTraceOfAJobThatWasProbedAndNotWritten() throws Exception {
    append(fixture.store, "job");
    assertThat(fixture.store.jobIds()).isEmpty();
  }

  @Test
  public void deletesOneJobAndLetsItsIdStartAfresh() throws Exception {
    append(fixture.store, "gone", "first\n", "second\n");
    append(fixture.store, "kept", "kept\n");
    reopen(fixture.store).delete("gone");
    fixture.store.delete("gone");
    fixture.store.delete("never");

    assertThat(fixture.store.jobIds()).containsExactly("kept");
    assertThatThrownBy(() -> fixture.store.read("gone")).isInstanceOf(NoSuchFileException.class);
    append(fixture.store, "gone", "third\n");
    assertThat(text(fixture.store, "gone")).isEqualTo("third\n");
  }

  @Test
  public void withholdsLinesOfAClosedJobAndForgetsItsGoalAndLabels() throws Exception {
    Map<String, String> labels = Map.of("customer", "Zoë");
    try (Job job = fixture.journal().job("job", "help Zoë", labels)) {
      for (String name : List.of("canonical_bytes", "é \\ \"canonical_bytes\":\"x\",", "last")) {
        job.log(LoggedCall.of(Tool.of(name), "in", Ending.succeeded("out")));
      }
    }
    JournalStore other = reopen(fixture.store);
    assertThat(other.catalog().jobs(JobQuery.ALL.labelled(labels)).jobs()).hasSize(1);
    String cursor = other.catalog().changes("", 100).cursor();
    List<String> expected = new ArrayList<>(text(other, "job").lines().toList());
    for (int i : new int[] {0, 2}) {
      expected.set(i, expected.get(i).replaceFirst("^\\{\"canonical_bytes\":\"[^\"]+\",", "{"));
    }

    try (JobLines before = other.open("job")) {
      Version version = before.version();
      fixture.store.withhold(Map.of("job", positions(1, 3)));
      fixture.store.withhold(Map.of("job", positions(3)));
      assertThat(new String(before.from(1).readAllBytes(), UTF_8)).hasLineCount(5);
      assertThat(other.append("job", version, List.of())).isEmpty();
    }

    try (JobLines job = other.open("job")) {
      assertThat(text(other, "job").lines()).isEqualTo(expected);
      assertThat(job.size()).isEqualTo(fixture.bytes("job").length);
      assertThat(job.lastBytes(job.last().length + 1L).readAllBytes())
          .asString(UTF_8)
          .hasLineCount(2);
    }
    assertThat(fixture.verdict("job")).isEqualTo(Verdict.INTACT);
    assertThat(other.catalog().changes(cursor, 100).jobIds()).containsExactly("job");
    assertThat(other.catalog().jobs(JobQuery.ALL.labelled(labels)).jobs()).isEmpty();
    assertThat(other.catalog().jobs(JobQuery.ALL).jobs())
        .singleElement()
        .returns("", JobSummary::goal)
        .returns(Map.of(), JobSummary::labels)
        .returns("acme", JobSummary::issuer)
        .returns(true, JobSummary::closed);
  }

  @Test
  public void withholdsNothingOfAMissingJobNorAClosingLine() throws Exception {
    Job job = fixture.journal().job("job");
    job.log(report(1));
    fixture.store.withhold(Map.of());
    assertThatThrownBy(() -> fixture.store.withhold(Map.of("missing", positions(1))))
        .isInstanceOf(IOException.class);
    job.close();
    for (int position : new int[] {0, 3, 4}) {
      assertThatThrownBy(() -> fixture.store.withhold(Map.of("job", positions(2, position))))
          .hasMessageContaining("only lines 1 to 2");
    }
    assertThat(fixture.verdict("job")).isEqualTo(Verdict.VERIFIED);
    assertThat(fixture.store.jobIds()).containsExactly("job");
  }

  @Test
  public void carriesOnAConversationWhoseJobAnotherProcessClosedAndErased() throws Exception {
    Job chat = fixture.journal().conversation("chat");
    chat.log(report("x".repeat(20_000)));
    String first = chat.id();
    peer().job(first).close();
    reopen(fixture.store).withhold(Map.of(first, positions(1, 2)));

    chat.log(report(2));
    chat.close();

    assertThat(at(fixture.receipts(chat.id()).get(0), "continues", "job_id")).isEqualTo(first);
    assertThat(fixture.verdict(chat.id())).isEqualTo(Verdict.VERIFIED);
    assertThat(fixture.store.state("losses").keys()).isEmpty();
  }

  @Test
  public void deletesManyJobsWithTheirAnchorsAndKeepsTheirIdsSpent() throws Exception {
    List<String> ids = IntStream.range(0, 60).mapToObj(i -> "job " + i).toList();
    for (String id : List.of("job 0", "job 59", "kept")) {
      try (Job job = fixture.journal().job(id)) {
        job.log(report(1));
      }
      append(fixture.store.anchors(), id, "anchor\n");
    }
    reopen(fixture.store).deleteAll(ids);

    assertThat(fixture.store.jobIds()).containsExactly("kept");
    assertThat(fixture.store.anchors().jobIds()).containsExactly("kept");
    assertThatThrownBy(() -> peer().job("job 59").log(report(2)))
        .hasFieldOrPropertyWithValue("reason", Reason.JOB_CLOSED);
  }

  @Test
  public void stopsTheWriterOfADeletedJobFromStartingANewChain() throws Exception {
    Job job = fixture.journal().job("job");
    job.log(report(1));
    fixture.store.delete("job");

    assertThatThrownBy(() -> job.log(report(2)))
        .hasFieldOrPropertyWithValue("reason", Reason.JOB_DAMAGED);
    assertThat(fixture.store.jobIds()).isEmpty();
  }

  @Test
  public void keepsAreasApartFromItsJobsAndFromEachOther() throws Exception {
    List<String> names = List.of("tokens", "Tokens", "..", "a", "a/b", "x.jsonl");
    append(fixture.store, "x", "root\n");
    append(fixture.store.area("a").area("b"), "x", "nested\n");
    for (String name : names) {
      append(fixture.store.area(name), "x", name + "\n");
      append(fixture.store.area(name), "y", "no receipt\n");
    }
    fixture.store.area("a").delete("y");

    JournalStore store = reopen(fixture.store);
    assertThat(store.jobIds()).containsExactly("x");
    assertThat(store.area("a").jobIds()).containsExactly("x");
    assertThat(store.area("tokens").jobIds()).containsExactlyInAnyOrder("x", "y");
    assertThat(store.areaNames()).containsExactlyInAnyOrderElementsOf(names);
    assertThat(store.area("a").areaNames()).containsExactly("b");
    assertThat(store.area("unused").jobIds()).isEmpty();
    assertThat(text(store, "x")).isEqualTo("root\n");
    assertThat(text(store.area("a").area("b"), "x")).isEqualTo("nested\n");
    for (String name : names) {
      assertThat(text(store.area(name), "x")).isEqualTo(name + "\n");
    }
  }

  @Test
  public void closesIdleConversationsWhileOthersWriteThemAndLosesNoCall() throws Exception {
    Clock later = Clock.offset(Clock.systemUTC(), Duration.ofDays(1));
    Journal sweeper =
        new Fixture(reopen(fixture.store), fixture.identity).builder().clock(later).build();
    try (Conversations here = Conversations.of(fixture.journal());
        Conversations there = Conversations.of(sweeper)) {
      Threads.run(
          4,
          thread -> {
            for (int i = 0; i < 10; i++) {
              ReceiptingToolWrapper.of(here.job("chat " + thread)).call(WRITE, i, () -> "done");
              there.sweep();
            }
            return null;
          });
    }
    List<String> lines = new ArrayList<>();
    for (String id : fixture.store.jobIds()) {
      assertThat(fixture.verdict(id)).isNotIn(Verdict.FAILED, Verdict.UNREADABLE);
      lines.addAll(fixture.story(id));
    }
    assertThat(lines).contains("journal.close").filteredOn("refund succeeded"::equals).hasSize(40);
  }

  public static void append(LineStore store, String id, String... lines) throws IOException {
    List<byte[]> bytes = Arrays.stream(lines).map(line -> line.getBytes(UTF_8)).toList();
    for (boolean done = false; !done; ) {
      try (JobLines job = store.open(id)) {
        done = store.append(id, job.version(), bytes).isPresent();
      }
    }
  }

  public static BitSet positions(int... positions) {
    BitSet set = new BitSet();
    Arrays.stream(positions).forEach(set::set);
    return set;
  }

  protected static String text(JournalStore store, String id) throws IOException {
    try (InputStream in = store.read(id)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
