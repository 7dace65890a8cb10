package dev.aer1.journal;

import static dev.aer1.journal.Fixture.READ;
import static dev.aer1.journal.Fixture.WRITE;
import static dev.aer1.journal.Fixture.at;
import static dev.aer1.journal.Fixture.report;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aer1.journal.FaultyStore.Fault;
import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.chain.Request;
import dev.aer1.journal.chain.Result;
import dev.aer1.journal.draft.OwnEntries;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.write.JobSeries;
import dev.aer1.journal.write.Settings;
import dev.aer1.journal.write.WriteQueue;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Signer;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.VerifyingKey;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class OutageTest implements JournalListener {
  private final FaultyStore store = new FaultyStore(JournalStore.memory());
  private final Fixture fixture = new Fixture(store);
  private final Job job = fixture.builder().listener(this).build().job("job");
  private final ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(job);
  private final List<Receipt> heard = new CopyOnWriteArrayList<>();
  private final List<RecordingException> failures = new CopyOnWriteArrayList<>();
  private final AtomicInteger runs = new AtomicInteger();

  @Override
  public void onReceipt(Receipt receipt) {
    heard.add(receipt);
    throw new IllegalStateException("a listener's fault disturbs nothing");
  }

  @Override
  public void onWriteFailure(String jobId, RecordingException failure) {
    failures.add(failure);
  }

  private String breakStore(Fault fault) {
    store.fault = fault;
    return "real result";
  }

  @Test
  void aToolDoesNotRunIfItsStartCannotBeWritten() {
    store.fault = Fault.BEFORE_WRITING;
    assertThatThrownBy(() -> tools.call(WRITE, 1, runs::incrementAndGet))
        .hasFieldOrPropertyWithValue("reason", Reason.STORE_FAILED)
        .hasMessageNotContaining("/secret/path")
        .hasRootCauseInstanceOf(IOException.class);
    assertThat(runs).hasValue(0);
    assertThat(failures).hasSize(1);
  }

  @Test
  void aResultThatFailedIsReturnedThenRetriedAndHoldsBackLaterCalls() throws Exception {
    assertThat(tools.call(WRITE, 1, () -> breakStore(Fault.BEFORE_WRITING)))
        .isEqualTo("real result");
    assertThat(failures).hasSize(1);
    for (Tool tool : List.of(READ, WRITE)) {
      assertThatThrownBy(() -> tools.call(tool, 2, runs::incrementAndGet))
          .isInstanceOf(RecordingException.class);
    }
    assertThat(runs).hasValue(0);

    store.fault = Fault.NONE;
    Threads.await(() -> heard.size() == 3);
    assertThat(fixture.story("job"))
        .containsExactly("journal.open", "refund start", "refund succeeded");
    assertThat(heard).isEqualTo(fixture.receipts("job"));
    assertThat(tools.call(WRITE, 3, runs::incrementAndGet)).isEqualTo(1);
  }

  @Test
  void callsThatAreRefusedBehindAnUnwrittenResultAreNeverOfferedToTheStore() throws Exception {
    tools.call(WRITE, 1, () -> breakStore(Fault.FULL));
    for (int i = 0; i < 20; i++) {
      assertThatThrownBy(() -> tools.call(WRITE, 2, runs::incrementAndGet))
          .hasFieldOrPropertyWithValue("reason", Reason.STORE_FAILED);
    }
    // So none is in doubt, and nothing of them has to be kept until the outage ends.
    assertThat(store.mostLinesRefused).hasValue(1);

    store.fault = Fault.NONE;
    job.close();
    assertThat(fixture.story("job"))
        .containsExactly("journal.open", "refund start", "refund succeeded", "journal.close");
  }

  @Test
  void aWriterWithASlowSignerGetsItsTurnBesideOneThatNeverRests() throws Exception {
    SigningKey key = fixture.identity.key();
    AtomicBoolean racing = new AtomicBoolean();
    Signer slow =
        signer(
            message -> {
              // It signs only once the other has written again, or has given way.
              int before = store.turns.get();
              for (int i = 0; racing.get() && store.turns.get() < before + 2 && i < 500; i++) {
                LockSupport.parkNanos(1_000_000);
              }
              return key.sign(message);
            });
    Job behind = fixture.builder().identity(slow, fixture.identity.secret()).build().job("job");
    Job busy = fixture.journal().job("job");
    busy.log(report(0));
    racing.set(true);

    Threads.run(
        2,
        thread -> {
          while (thread == 0 && racing.get()) {
            busy.log(report(1));
          }
          try {
            return behind.log(report(2));
          } finally {
            racing.set(false);
          }
        });

    assertThat(store.state("turns").keys()).isEmpty();
    busy.close();
    assertThat(fixture.verdict("job")).isEqualTo(Verdict.VERIFIED);
  }

  @Test
  void aSignerThatHangsIsNoOutageOfTheStoreAndLosesNoResult() throws Exception {
    AtomicBoolean hangs = new AtomicBoolean();
    Signer stuck =
        signer(
            message -> {
              while (hangs.get()) {
                LockSupport.parkNanos(1_000_000);
              }
              return fixture.identity.key().sign(message);
            });
    Settings settings =
        fixture.builder().identity(stuck, fixture.identity.secret()).build().settings().forJob();
    OwnEntries own = new OwnEntries(settings.recorder(), "", Map.of());
    JobSeries series = new JobSeries(settings, own, "job", false, false);
    WriteQueue queue = new WriteQueue(series, own, settings, Duration.ZERO);
    hangs.set(true);
    CompletableFuture<Result> first =
        CompletableFuture.supplyAsync(() -> queue.submit(new Request.Probe()));
    Threads.await(settings.recorder()::isWaitingForSigner);

    Result second = queue.submit(new Request.Fact(own.recovery(new byte[1])));
    hangs.set(false);

    assertThat(((Result.Failed) second).reason().reason()).isEqualTo(Reason.SIGNER_FAILED);
    assertThat(first.join()).isEqualTo(new Result.Done());
    Threads.await(() -> !queue.isBehind());
    assertThat(fixture.story("job")).containsExactly("journal.open", "journal.recover");
  }

  private Signer signer(UnaryOperator<byte[]> signing) {
    return new Signer() {
      @Override
      public VerifyingKey publicKey() {
        return fixture.identity.key().publicKey();
      }

      @Override
      public byte[] sign(byte[] message) {
        return signing.apply(message);
      }
    };
  }

  @Test
  void aResultWhoseAcknowledgementWasLostIsNotWrittenTwice() throws Exception {
    tools.call(WRITE, 1, () -> breakStore(Fault.AFTER_WRITING));
    store.fault = Fault.NONE;
    job.close();

    assertThat(fixture.story("job"))
        .containsExactly("journal.open", "refund start", "refund succeeded", "journal.close");
    assertThat(fixture.verdict("job")).isEqualTo(Verdict.VERIFIED);
  }

  @Test
  void aStartWhoseAcknowledgementWasLostIsFollowedByWordThatTheToolNeverRan() throws Exception {
    store.fault = Fault.AFTER_WRITING;
    assertThatThrownBy(() -> tools.call(WRITE, 1, runs::incrementAndGet))
        .isInstanceOf(RecordingException.class);
    store.fault = Fault.NONE;

    Threads.await(() -> fixture.story("job").contains("refund refused"));
    assertThat(runs).hasValue(0);
  }

  @Test
  void aSignerThatRefusesOrChangesItsKeyStopsToolsAndSpoilsNothing() throws Exception {
    SigningKey key = fixture.identity.key();
    AtomicReference<UnaryOperator<byte[]>> signing = new AtomicReference<>(key::sign);
    Signer signer = signer(message -> signing.get().apply(message));
    Job lenient =
        fixture
            .builder()
            .identity(signer, fixture.identity.secret())
            .runUnrecordedDuringOutages()
            .build()
            .start("goal");

    for (UnaryOperator<byte[]> fault :
        List.<UnaryOperator<byte[]>>of(
            SigningKey.generate()::sign,
            message -> null,
            message -> {
              throw new SecurityException("denied");
            })) {
      signing.set(fault);
      for (Tool tool : List.of(WRITE, READ)) {
        assertThatThrownBy(
                () -> ReceiptingToolWrapper.of(lenient).call(tool, 1, runs::incrementAndGet))
            .hasFieldOrPropertyWithValue("reason", Reason.SIGNER_FAILED);
      }
    }
    signing.set(key::sign);
    lenient.close();

    assertThat(runs).hasValue(0);
    assertThat(fixture.verdict(lenient.id())).isEqualTo(Verdict.VERIFIED);
  }

  @Test
  void aBlankConversationIdIsRefused() {
    assertThatThrownBy(() -> fixture.journal().conversation(" ")).hasMessageContaining("blank");
  }

  @Test
  void aReadOnlyCallThrowsInPlaceOfItsResult() {
    assertThatThrownBy(() -> tools.call(READ, 1, () -> breakStore(Fault.BEFORE_WRITING)))
        .isInstanceOf(RecordingException.class);
    store.fault = Fault.NONE;
  }

  @Test
  void aToolsOwnExceptionOutranksTheStores() throws Exception {
    IOException own = new IOException("own");
    assertThatThrownBy(
            () ->
                tools.call(
                    READ,
                    1,
                    () -> {
                      breakStore(Fault.BEFORE_WRITING);
                      throw own;
                    }))
        .isSameAs(own)
        .hasNoSuppressedExceptions();
    store.fault = Fault.NONE;
    job.close();
    assertThat(fixture.story("job")).contains("search failed");
  }

  @Test
  void aCloseThatFailedIsThrownAndRetried() throws Exception {
    job.log(report(1));
    store.fault = Fault.BEFORE_WRITING;
    assertThatThrownBy(job::close).isInstanceOf(RecordingException.class);
    store.fault = Fault.NONE;
    Threads.await(() -> fixture.verdict("job") == Verdict.VERIFIED);
  }

  @Test
  void theOptInPolicyRunsCallsAndRecordsTheGap() throws Exception {
    store.fault = Fault.BEFORE_WRITING;
    Job lenient = fixture.builder().runUnrecordedDuringOutages().build().start("goal");
    for (Tool tool : List.of(WRITE, READ, WRITE)) {
      ReceiptingToolWrapper.of(lenient).call(tool, 1, runs::incrementAndGet);
    }
    store.fault = Fault.NONE;
    lenient.close();

    assertThat(runs).hasValue(3);
    assertThat(fixture.story(lenient.id()))
        .containsExactly("journal.open", "journal.gap", "journal.close");
    assertThat(at(fixture.receipts(lenient.id()).get(1), "outputs", "calls")).isEqualTo("3");
  }

  @Test
  void everyCallThatRanIsRecordedOnceThroughRandomFaultsAndInterrupts(@TempDir Path folder)
      throws Exception {
    FaultyStore disk = new FaultyStore(JournalStore.files(folder));
    Fixture onDisk = new Fixture(disk);
    Job shared = onDisk.journal().job("job");
    Set<String> ran = ConcurrentHashMap.newKeySet();
    List<Thread> threads = new CopyOnWriteArrayList<>();
    Threads.run(
        6,
        thread -> {
          threads.add(Thread.currentThread());
          Random random = new Random(thread);
          for (int i = 0; i < 60; i++) {
            disk.fault =
                random.nextInt(4) == 0
                    ? List.of(Fault.values()).get(random.nextInt(Fault.values().length))
                    : Fault.NONE;
            threads.get(random.nextInt(threads.size())).interrupt();
            Throwable refusal =
                catchThrowable(
                    () ->
                        ReceiptingToolWrapper.of(shared)
                            .record(WRITE, 1, call -> ran.add(call.receiptId())));
            assertThat(refusal == null || refusal instanceof RecordingException).isTrue();
          }
          return null;
        });
    disk.fault = Fault.NONE;
    Threads.await(() -> catchThrowable(shared::close) == null);

    assertThat(onDisk.receipts("job"))
        .filteredOn(receipt -> at(receipt, "entry", "kind").equals("result"))
        .filteredOn(receipt -> !at(receipt, "call", "outcome").equals("refused"))
        .map(Receipt::id)
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(ran);
    List<String> story = onDisk.story("job");
    assertThat(Collections.frequency(story, "refund start"))
        .isEqualTo(ran.size() + Collections.frequency(story, "refund refused"));
    assertThat(onDisk.verdict("job")).isEqualTo(Verdict.VERIFIED);
  }
}
