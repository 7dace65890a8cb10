package dev.aer1.adapter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.Conversations;
import dev.aer1.journal.FaultyStore;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.Journal;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.Json;
import dev.aer1.verify.Identity;
import dev.aer1.verify.Report;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.Calls;
import dev.aer1.verify.read.Disclosure;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A journal for a test, and ways to look at a store. */
public final class Books implements AutoCloseable {
  public final FaultyStore store = new FaultyStore(JournalStore.memory());
  private final Identity identity = Identity.generate();
  public final Journal journal =
      Journal.builder().store(store).identity(identity).issuer("acme").build();
  public final Conversations conversations = Conversations.of(journal);

  public List<JobSummary> jobs() {
    return jobs(store);
  }

  /** Returns the calls of all jobs, without the journal's own entries. */
  public List<Call> calls() {
    return calls(store);
  }

  /** Tells each call in two words, such as "refund failed". */
  public List<String> story() {
    return calls().stream().map(Books::tell).toList();
  }

  /** Discloses the prompt of a call's first receipt, and checks these messages against it. */
  public boolean commitsTo(Call call, Json prompt) {
    Receipt first = call.receipts().get(0);
    return Disclosure.of(identity.secret(), first, "/attributes/prompt_digest")
        .matches(first, prompt);
  }

  public void assertAllVerified() {
    assertAllVerified(store, journal.publicKey());
  }

  @Override
  public void close() {
    conversations.close();
    journal.close();
  }

  public static List<JobSummary> jobs(JournalStore store) {
    try {
      return store.catalog().jobs(JobQuery.ALL).jobs();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static List<Call> calls(JournalStore store) {
    return jobs(store).stream().flatMap(job -> calls(store, job.id()).stream()).toList();
  }

  public static List<Call> calls(JournalStore store, String jobId) {
    try (Stream<Call> calls = Calls.read(store.read(jobId))) {
      return calls.filter(call -> !call.isJournalEntry()).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void assertAllVerified(JournalStore store, VerifyingKey key) {
    assertThat(jobs(store))
        .isNotEmpty()
        .allSatisfy(
            job -> {
              try (InputStream lines = store.read(job.id())) {
                Report report = Verifier.trusting(key).verify(lines);
                assertThat(report.verdict()).as("%s", report).isEqualTo(Verdict.VERIFIED);
              }
            });
  }

  public static String tell(Call call) {
    return call.tool().name() + " " + call.outcome().orElseThrow().word();
  }

  public static String id(Call call) {
    return call.attributes().string("tool_call_id").orElse("none");
  }

  public static String text(Optional<Json> value) {
    return JsonForm.RFC_8785.text(value.orElseThrow());
  }

  /** Waits for what another thread is bound to do. */
  public static void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(5);
    while (!condition.getAsBoolean()) {
      assertThat(deadline - System.nanoTime()).as("time left to wait").isPositive();
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
    }
  }
}
