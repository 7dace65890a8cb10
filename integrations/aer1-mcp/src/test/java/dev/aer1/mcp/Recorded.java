package dev.aer1.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Conversations;
import dev.aer1.journal.FaultyStore;
import dev.aer1.journal.Fixture;
import dev.aer1.journal.Job;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.Journal;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Verdict;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.json.McpJsonMapper;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** A journal for each test, whose jobs must all verify when the test is over. */
@Timeout(120)
abstract class Recorded {
  static final McpJsonMapper MAPPER = McpJsonDefaults.getMapper();
  static final Duration PATIENCE = Duration.ofSeconds(90);
  static final Map<String, Object> SCHEMA =
      Map.of("type", "object", "properties", Map.of("order", Map.of("type", "integer")));

  final FaultyStore store = new FaultyStore(JournalStore.memory());
  final Fixture fixture = new Fixture(store);
  final Journal journal = fixture.journal();
  final Conversations conversations = Conversations.of(journal);
  final Job job = journal.job("work");
  final McpReceipts receipts = McpReceipts.of(job);
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();

  void closeLater(AutoCloseable resource) {
    opened.push(resource);
  }

  /** Returns a job's results, such as "refund failed". */
  List<String> results(String jobId) throws IOException {
    return fixture.story(jobId).stream()
        .filter(line -> !line.endsWith(" start") && !line.startsWith("journal."))
        .toList();
  }

  List<String> results() throws IOException {
    return results(job.id());
  }

  /** Waits for results that are written after the caller has left. */
  List<String> awaitResults(int count) throws Exception {
    while (journal.jobs().isEmpty() || results().size() < count) {
      Thread.sleep(10);
    }
    return results();
  }

  List<List<String>> resultsOfEachJob() throws IOException {
    List<List<String>> all = new ArrayList<>();
    for (String jobId : store.jobIds()) {
      all.add(results(jobId));
    }
    return all;
  }

  Receipt last() throws IOException {
    return fixture.last(job.id());
  }

  Receipt receipt(Object id) throws IOException {
    return fixture.receipts(job.id()).stream()
        .filter(receipt -> receipt.id().equals(id))
        .findFirst()
        .orElseThrow();
  }

  /** Runs a step while the store lets no one write the job. */
  void whileTheDiskHangs(Callable<?> step) throws Exception {
    Semaphore hung = new Semaphore(0);
    Semaphore over = new Semaphore(0);
    Callable<?> hang =
        () -> {
          synchronized (store) {
            hung.release();
            over.acquireUninterruptibly();
            return true;
          }
        };
    ExecutorService other = Executors.newSingleThreadExecutor();
    Future<?> hanging = other.submit(hang);
    hung.acquire();
    try {
      step.call();
    } finally {
      over.release();
      hanging.get();
      other.shutdown();
    }
  }

  /** Waits until a writer has come to the store while the disk hangs. */
  void awaitWriter() throws InterruptedException {
    while (Arrays.stream(ManagementFactory.getThreadMXBean().dumpAllThreads(false, false))
        .map(ThreadInfo::getLockInfo)
        .noneMatch(
            lock -> lock != null && lock.getIdentityHashCode() == System.identityHashCode(store))) {
      Thread.sleep(5);
    }
  }

  /** Tells what a client saw, less the receipt's id. */
  static String seen(Callable<?> call) {
    try {
      return MAPPER
          .writeValueAsString(call.call())
          .replaceAll(",\"dev.aer1/receiptId\":\"[^\"]+\"", "")
          .replaceAll(",\"_meta\":\\{\"dev.aer1/receiptId\":\"[^\"]+\"}", "");
    } catch (Exception e) {
      return e.toString();
    }
  }

  @AfterEach
  void everyJobVerifies() throws Exception {
    store.fault = FaultyStore.Fault.NONE;
    while (!opened.isEmpty()) {
      opened.pop().close();
    }
    conversations.close();
    for (JobSummary summary : journal.jobs()) {
      if (!fixture.story(summary.id()).contains("journal.close")) {
        journal.job(summary.id()).close();
      }
      assertThat(fixture.verdict(summary.id())).isEqualTo(Verdict.VERIFIED);
    }
    journal.close();
  }
}
