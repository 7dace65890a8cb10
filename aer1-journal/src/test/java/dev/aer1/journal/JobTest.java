package dev.aer1.journal;

import static dev.aer1.journal.Fixture.READ;
import static dev.aer1.journal.Fixture.WRITE;
import static dev.aer1.journal.Fixture.at;
import static dev.aer1.journal.Fixture.report;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Identity;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.Trust;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.VerifyingKey;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class JobTest {
  private final FaultyStore store = new FaultyStore(JournalStore.memory());
  private final Fixture fixture = new Fixture(store);

  @Test
  void usersRulesReachNeitherTheNamesNorTheIdsThatTheJournalMakes() throws Exception {
    Fixture own = new Fixture(JournalStore.memory());
    Redaction rules = Redaction.standard().andMember("labels").andPattern("goal|\\d{4}-");
    Journal strict = own.builder().redaction(rules).build();

    strict.resume(strict.start("refund", Map.of("team", "a")).id()).close();

    assertThat(strict.jobs()).singleElement().returns("refund", JobSummary::goal);
    assertThat(strict.jobs().get(0).labels()).containsEntry("team", "a");
  }

  @Test
  void aJournalNeverMakesUpAKey() {
    assertThatThrownBy(() -> Journal.builder().store(store).build())
        .hasMessageContaining("identity");
  }

  @Test
  void aJournalRefusesAnIdentityWhoseReceiptsWouldFail() {
    VerifyingKey key = fixture.identity.key().publicKey();
    assertThatThrownBy(fixture.builder().trust(Trust.of(key).revoking(key))::build)
        .hasMessageContaining("revoked");
    assertThatThrownBy(fixture.builder().trust(Trust.issuer("other", key))::build)
        .hasMessageContaining("only for other");
  }

  @Test
  void closingWaitsForACallInFlightAndTheCallsThatItNeeds() throws Exception {
    Job job = fixture.journal().job("job");
    ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(job);
    Thread closer = new Thread(job::close);
    tools.call(
        WRITE,
        1,
        () -> {
          closer.start();
          Threads.await(() -> closer.getState() == Thread.State.TIMED_WAITING);
          return tools.call(READ, 2, () -> 3);
        });
    closer.join();

    assertThat(fixture.story("job"))
        .containsExactly(
            "journal.open",
            "refund start",
            "search succeeded",
            "refund succeeded",
            "journal.close");
    assertThat(at(fixture.last("job"), "outputs"))
        .isEqualTo("{\"held_from_start\":true,\"reason\":\"finished\"}");
  }

  @Test
  void aCallThatOutlastsClosingIsUnknownAndItsResultGoesToTheNextJob() throws Exception {
    Job job = fixture.builder().closeTimeout(Duration.ZERO).build().job("job");
    ObservedCall call = job.observe(WRITE, "server", 1);
    job.close();
    String next = call.end(Ending.succeeded(2)).orElseThrow().link().orElseThrow().jobId();

    assertThat(fixture.story("job")).endsWith("refund unknown", "journal.close");
    assertThat(fixture.story(next))
        .containsExactly("journal.open", "refund succeeded", "journal.close");
    assertThat(JobSummary.read(store, next).orElseThrow().continues()).contains("job");
    assertThat(List.of(fixture.verdict("job"), fixture.verdict(next)))
        .containsOnly(Verdict.VERIFIED);
  }

  @Test
  void aJobThatAnotherWriterClosedKeepsTheResultAndRefusesMoreCalls() throws Exception {
    ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(fixture.journal().job("job"));
    Receipted<Integer> result =
        tools.record(
            WRITE,
            1,
            call -> {
              fixture.journal().resume("job").close();
              return 2;
            });

    assertThat(result.receipt().orElseThrow().link().orElseThrow().jobId())
        .startsWith("job-after-");
    for (ReceiptingToolWrapper late :
        List.of(tools, ReceiptingToolWrapper.of(fixture.journal().job("job")))) {
      for (Tool tool : List.of(READ, WRITE)) {
        assertThatThrownBy(
                () ->
                    late.call(
                        tool,
                        1,
                        () -> {
                          throw new AssertionError("ran");
                        }))
            .hasFieldOrPropertyWithValue("reason", Reason.JOB_CLOSED);
      }
    }
  }

  @Test
  void aToolMayCloseItsOwnJob() throws Exception {
    Job job = fixture.builder().closeTimeout(Duration.ofDays(1)).build().job("job");
    ReceiptingToolWrapper.of(job)
        .call(
            WRITE,
            1,
            () -> {
              job.close();
              return 2;
            });
    assertThat(fixture.verdict("job")).isEqualTo(Verdict.VERIFIED);
  }

  @Test
  void closingTwiceWritesOneLine() throws Exception {
    Job job = fixture.journal().start("goal");
    job.close();
    job.close();
    assertThat(fixture.story(job.id())).containsExactly("journal.open", "journal.close");
    assertThatThrownBy(() -> job.log(report(1)))
        .hasFieldOrPropertyWithValue("reason", Reason.JOB_CLOSED);
  }

  @Test
  void aJournalClosesOnlyTheJobsThatItStartedAndHolds() throws Exception {
    Journal journal = fixture.journal();
    Job started = journal.start("started");
    journal.start("released").release();
    Job named = journal.job("named");
    named.log(report(1));
    journal.conversation("chat").log(report(1));
    journal.close();

    assertThat(journal.jobs())
        .hasSize(4)
        .filteredOn(JobSummary::closed)
        .map(JobSummary::goal)
        .containsExactly("started");
    assertThat(at(fixture.last(started.id()), "outputs", "reason")).isEqualTo("shutdown");
    assertThatThrownBy(() -> named.log(report(2)))
        .hasFieldOrPropertyWithValue("reason", Reason.JOB_CLOSED);
  }

  @Test
  void aWriterExtendsOnlyAHeadThatItTrusts() throws Exception {
    fixture.journal().job("job").log(report(1));
    Fixture rotated =
        new Fixture(store, new Identity(SigningKey.generate(), fixture.identity.secret()));
    VerifyingKey old = fixture.identity.key().publicKey();

    assertThatThrownBy(() -> rotated.journal().resume("job"))
        .hasFieldOrPropertyWithValue("reason", Reason.UNTRUSTED_HEAD);
    rotated.builder().trust(Trust.of(old)).build().resume("job").close();
    assertThat(
            Verifier.trusting(old, rotated.identity.key().publicKey())
                .verify(fixture.bytes("job"))
                .verdict())
        .isEqualTo(Verdict.VERIFIED);
  }

  @Test
  void onlyTheIssuerOfLineOneCloses() throws Exception {
    fixture.journal().job("job").log(report(1));
    Job guest = fixture.builder().issuer("guest").build().job("job");
    guest.log(report(2));

    assertThatThrownBy(guest::close).hasFieldOrPropertyWithValue("reason", Reason.WRONG_ISSUER);
    fixture.journal().resume("job").close();
    assertThat(fixture.verdict("job")).isEqualTo(Verdict.VERIFIED);
  }

  @Test
  void concurrentCallsShareATurnAtTheStore() throws Exception {
    Job job = fixture.journal().start("goal");
    List<Thread> threads =
        IntStream.range(0, 8).mapToObj(i -> new Thread(() -> job.log(report(i)))).toList();
    Predicate<Thread> waitsForItsBatch =
        thread -> LockSupport.getBlocker(thread) instanceof java.util.concurrent.locks.Condition;
    synchronized (store) {
      threads.forEach(Thread::start);
      Threads.await(() -> threads.stream().filter(waitsForItsBatch).count() == 7);
    }
    for (Thread thread : threads) {
      thread.join();
    }

    assertThat(fixture.receipts(job.id())).hasSize(9);
    // The opening, the first report, and one for the other seven.
    assertThat(store.turns).hasValue(3);
  }

  @Test
  void aKeyIsLookedForOnlyWithinTheWindow() throws Exception {
    Job job = fixture.journal().job("job");
    Receipt first = job.log(report(0).key("k"));
    IntStream.range(0, 300).forEach(i -> job.log(report(i)));

    assertThat(fixture.journal().job("job").log(report(0).key("k"))).isEqualTo(first);
    assertThat(fixture.builder().keyWindow(10_000).build().job("job").log(report(0).key("k")))
        .isNotEqualTo(first);
  }
}
