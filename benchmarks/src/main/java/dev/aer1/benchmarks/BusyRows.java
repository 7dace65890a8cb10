package dev.aer1.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.aer1.benchmarks.harness.Contender;
import dev.aer1.benchmarks.harness.Row;
import dev.aer1.benchmarks.harness.Target;
import dev.aer1.benchmarks.harness.Timing;
import dev.aer1.benchmarks.harness.Unavailable;
import dev.aer1.benchmarks.plain.Plain;
import dev.aer1.benchmarks.plain.PlainLog;
import dev.aer1.journal.Conversations;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.journal.store.JournalStore;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A busy server: many threads make durable calls, each with a start and a result. */
final class BusyRows {
  private static final int THREADS = 32;
  private static final int VIRTUAL_THREADS = 10_000;
  private static final int MOST_PLATFORM_THREADS = 100;

  /** The JIT gets little of two cores that 32 threads and a database share. */
  private static final Duration WARM_UP = Duration.ofSeconds(45);

  static final Tool REFUND = Tool.of("refund", "2.0").sideEffects("payment");

  /** The same disk or database, with and without receipts. */
  private record Place(JournalStore store, PlainLog log) {}

  /** How a thread's calls are put into jobs. */
  private enum Jobs {
    CONVERSATIONS("a conversation for each of 32 threads") {
      @Override
      Object make(Call call, Conversations conversations, int thread) {
        return refund(call, conversations.job("user " + thread));
      }
    },
    REQUESTS("a job for each call of 32 threads") {
      @Override
      Object make(Call call, Conversations conversations, int thread) {
        try (Job job = conversations.newRequest()) {
          return refund(call, job);
        }
      }
    };

    private final String words;

    Jobs(String words) {
      this.words = words;
    }

    abstract Object make(Call call, Conversations conversations, int thread);
  }

  private BusyRows() {}

  static List<Row> rows() {
    return List.of(
        row("postgres-conversations", "PostgreSQL", BusyRows::postgres, Jobs.CONVERSATIONS, 1),
        row("postgres-jobs", "PostgreSQL", BusyRows::postgres, Jobs.REQUESTS, 0.5),
        row("files-conversations", "Files", BusyRows::files, Jobs.CONVERSATIONS, 2),
        row("files-jobs", "Files", BusyRows::files, Jobs.REQUESTS, 0.75),
        new Row(
            "busy/files-lock-free",
            "Files, " + Jobs.CONVERSATIONS.words + ", per 1 KB call",
            "plain log with no lock",
            Target.NONE,
            Bench.measuring(bench -> race(bench, lockFreeFiles(bench), Jobs.CONVERSATIONS))),
        ledgerRow("postgres", "PostgreSQL", BusyRows::postgres),
        ledgerRow("files", "Files", BusyRows::files),
        new Row(
            "busy/virtual-threads",
            "PostgreSQL, 10,000 virtual threads with a job each, on under 100 platform threads",
            "",
            Target.COMPLETES,
            Bench.measuring(BusyRows::virtualThreads)));
  }

  private static Row row(
      String id, String where, Bench.Work<Place> place, Jobs jobs, double times) {
    return new Row(
        "busy/" + id,
        where + ", " + jobs.words + ", per 1 KB call",
        "plain log",
        Target.faster(times),
        Bench.measuring(bench -> race(bench, place.on(bench), jobs)));
  }

  private static Row ledgerRow(String id, String where, Bench.Work<Place> place) {
    return new Row(
        "busy/ledger-" + id,
        where + ", " + Jobs.REQUESTS.words + ", with the ledger",
        "without it",
        Target.within(1.1),
        Bench.measuring(
            bench -> {
              JournalStore store = place.on(bench).store();
              Journal with = bench.journal(store.area("with"));
              Journal without =
                  bench.closing(
                      bench.issuer.builder(store.area("without")).withoutLedger().build());
              return bench.lab.race(WARM_UP, requests(bench, with), requests(bench, without));
            }));
  }

  /**
   * A turn lasts some seconds and ends by entering its jobs, so the other side pays little of that.
   */
  private static Contender requests(Bench bench, Journal journal) {
    Conversations conversations = bench.closing(Conversations.of(journal));
    Crowd crowd = bench.closing(new Crowd(Executors.newFixedThreadPool(THREADS), THREADS));
    List<Call> calls = Call.generate(100, 1 << 10);
    Contender making =
        crowd.making(calls, (thread, call) -> Jobs.REQUESTS.make(call, conversations, thread));
    return Contender.once(
            () -> {
              making.turn();
              return journal.ledger().flush();
            })
        .per((double) THREADS * calls.size());
  }

  private static Place postgres(Bench bench) throws Exception {
    return new Place(PostgresRows.store(bench), PlainLog.inTable(PostgresRows.pool(bench)));
  }

  private static Place files(Bench bench) throws Exception {
    Place place = lockFreeFiles(bench);
    return new Place(place.store(), place.log().oneAtATime());
  }

  private static Place lockFreeFiles(Bench bench) throws Exception {
    FileChannel file = FileChannel.open(bench.lab.scratch().resolve("log"), CREATE_NEW, APPEND);
    return new Place(JournalStore.files(bench.lab.scratch()), PlainLog.inFile(bench.closing(file)));
  }

  private static Timing race(Bench bench, Place place, Jobs jobs) throws Exception {
    List<Call> calls = Call.generate(40, 1 << 10);
    Conversations conversations = bench.closing(Conversations.of(bench.journal(place.store())));
    Crowd crowd = bench.closing(new Crowd(Executors.newFixedThreadPool(THREADS), THREADS));
    return bench.lab.race(
        WARM_UP,
        crowd.making(calls, (thread, call) -> jobs.make(call, conversations, thread)),
        crowd.making(
            calls,
            (thread, call) -> {
              String record = new String(Plain.bytes(call), UTF_8);
              place.log().add("user " + thread, record);
              place.log().add("user " + thread, record);
            }));
  }

  private static Timing virtualThreads(Bench bench) throws Exception {
    if (Runtime.version().feature() < 21) {
      throw new Unavailable("needs Java 21");
    }
    Object virtual = Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    Crowd crowd = bench.closing(new Crowd((ExecutorService) virtual, VIRTUAL_THREADS));
    Conversations conversations =
        bench.closing(Conversations.of(bench.journal(PostgresRows.store(bench))));
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    threads.resetPeakThreadCount();
    Timing timing =
        bench.lab.rounds(
            1,
            crowd.making(
                Call.generate(1, 1 << 10),
                (thread, call) -> Jobs.CONVERSATIONS.make(call, conversations, thread)));
    System.out.println("Platform threads at the peak: " + threads.getPeakThreadCount());
    if (threads.getPeakThreadCount() >= MOST_PLATFORM_THREADS) {
      throw new IllegalStateException("too many platform threads");
    }
    return timing;
  }

  private static Object refund(Call call, Job job) {
    return ReceiptingToolWrapper.of(job).call(REFUND, call.inputs(), call::outputs);
  }
}
