package dev.aer1.journal.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aer1.journal.FaultyStore;
import dev.aer1.journal.Fixture;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.JournalListener;
import dev.aer1.journal.Threads;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Outcome;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Signer;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.Calls;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The contract of a way in that takes its job from a {@link Journal} of the application's. */
public abstract class InProcessContract implements OutcomeContract.Gatekeeper {
  private final FaultyStore store = new FaultyStore(JournalStore.memory());
  private final Fixture fixture = new Fixture(store);
  private final List<String> resultsTold = new CopyOnWriteArrayList<>();
  private final JournalListener listener =
      new JournalListener() {
        @Override
        public void onResult(Call call) {
          resultsTold.add(call.receipt().id());
        }
      };
  private final Journal journal =
      fixture
          .builder()
          .identity(new FaultySigner(), fixture.identity.secret())
          .listener(listener)
          .build();
  private volatile boolean signerDown;

  protected final Job job = journal.job("work");

  /** Makes one call of {@code refund}, whose work this is, and waits for its end. */
  protected abstract void call(Supplier<Object> tool) throws Exception;

  /** Begins a call, and returns once its tool waits to be released. */
  protected final <T> T holding(CompletableFuture<?> release, Function<Supplier<Object>, T> start) {
    CompletableFuture<Boolean> entered = new CompletableFuture<>();
    T started =
        start.apply(
            () -> {
              entered.complete(true);
              release.join();
              return "paid";
            });
    entered.join();
    return started;
  }

  /** Cancels a call from the caller's side, and waits until that is recorded. */
  protected final void cancel(Function<Supplier<Object>, Future<?>> start) throws Exception {
    CompletableFuture<Boolean> release = new CompletableFuture<>();
    holding(release, start).cancel(true);
    while (calls().get(0).duration().isEmpty()) {
      Thread.sleep(5);
    }
    release.complete(true);
  }

  /** As {@link #call}, where the caller may get an exception. */
  protected final void attempt(Supplier<Object> tool) {
    Throwable unused = catchThrowable(() -> call(tool));
  }

  @Override
  public final List<Call> calls() throws IOException {
    try (Stream<Call> calls = Calls.read(store.read(job.id()))) {
      return calls.filter(call -> !call.isJournalEntry()).toList();
    }
  }

  @Override
  public final void succeed() throws Exception {
    call(() -> "paid");
  }

  @Override
  public final void fail() {
    attempt(throwing(new IllegalStateException("card declined")));
  }

  @Override
  public void cancel() throws Exception {
    attempt(throwing(new CancellationException()));
  }

  @Override
  public final AutoCloseable begin() {
    CompletableFuture<Boolean> release = new CompletableFuture<>();
    FutureTask<?> caller = holding(release, this::onAnotherThread);
    return () -> {
      release.complete(true);
      caller.get();
    };
  }

  @Override
  public final boolean runsWhileTheStoreIsDown() {
    store.fault = FaultyStore.Fault.BEFORE_WRITING;
    boolean ran = runs();
    store.fault = FaultyStore.Fault.NONE;
    return ran;
  }

  @Test
  public void noToolRunsWhileTheSignerIsDown() throws Exception {
    succeed();
    signerDown = true;
    assertThat(runs()).isFalse();
    signerDown = false;
    assertThat(outcomes()).containsExactly(Outcome.SUCCEEDED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"store", "signer"})
  public void aResultThatCannotBeWrittenYetReachesItsCallerAndLaterTheJob(String part)
      throws Exception {
    call(
        () -> {
          signerDown = part.equals("signer");
          store.fault = signerDown ? FaultyStore.Fault.NONE : FaultyStore.Fault.BEFORE_WRITING;
          return "paid";
        });
    assertThat(outcomes()).containsExactly(Outcome.UNKNOWN);
    signerDown = false;
    store.fault = FaultyStore.Fault.NONE;
    succeed();
    assertThat(outcomes()).containsExactly(Outcome.SUCCEEDED, Outcome.SUCCEEDED);
  }

  @AfterEach
  public void theJobVerifiesAndEachResultWasToldOnce() throws Exception {
    job.close();
    journal.close();
    assertThat(fixture.verdict(job.id())).isEqualTo(Verdict.VERIFIED);
    List<String> results =
        fixture.receipts(job.id()).stream()
            .filter(receipt -> Fixture.at(receipt, "entry", "kind").equals("result"))
            .map(Receipt::id)
            .toList();
    Threads.await(() -> resultsTold.size() >= results.size());
    assertThat(resultsTold).containsExactlyInAnyOrderElementsOf(results);
  }

  protected static Supplier<Object> throwing(RuntimeException thrown) {
    return () -> {
      throw thrown;
    };
  }

  private boolean runs() {
    AtomicBoolean ran = new AtomicBoolean();
    Throwable refusal = catchThrowable(() -> call(() -> ran.getAndSet(true)));
    assertThat(refusal).isNotNull();
    assertThat(refusal.toString()).doesNotContain("/secret/path");
    return ran.get();
  }

  private FutureTask<?> onAnotherThread(Supplier<Object> tool) {
    FutureTask<Boolean> caller =
        new FutureTask<>(
            () -> {
              call(tool);
              return true;
            });
    new Thread(caller).start();
    return caller;
  }

  private final class FaultySigner implements Signer {
    @Override
    public VerifyingKey publicKey() {
      return fixture.identity.key().publicKey();
    }

    @Override
    public byte[] sign(byte[] message) {
      if (signerDown) {
        throw new IllegalStateException("/secret/path: the key service is down");
      }
      return fixture.identity.key().sign(message);
    }
  }
}
