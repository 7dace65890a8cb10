package dev.aer1.benchmarks;

import static dev.aer1.benchmarks.Tenfold.CONSTANT;
import static dev.aer1.benchmarks.Tenfold.LINEAR;

import com.zaxxer.hikari.HikariDataSource;
import dev.aer1.benchmarks.harness.Contender;
import dev.aer1.benchmarks.harness.Row;
import dev.aer1.journal.Job;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.postgres.PostgresStore;
import dev.aer1.testing.PostgresServer;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The PostgreSQL store, on a server of this machine with its default settings. */
final class PostgresRows {
  /** Starts once, and stops with the suite's JVM. */
  private static @Nullable PostgresServer server;

  private PostgresRows() {}

  static List<Row> rows() {
    return List.of(
        Tenfold.row(
            "postgres/append",
            "A durable 1 KB call",
            2000,
            "receipts before",
            CONSTANT,
            (bench, size) -> calling(bench, size, 1)),
        Tenfold.row(
            "postgres/append-large",
            "A durable call",
            64,
            "KB",
            LINEAR,
            (bench, size) -> calling(bench, 2, size)),
        Tenfold.row(
            "postgres/verify", "Verify a job", 2000, "receipts", LINEAR, PostgresRows::verify));
  }

  /** Returns a pool of 10 connections to a new database. */
  static DataSource pool(Bench bench) throws Exception {
    return pool(bench, newDatabase());
  }

  private static DataSource pool(Bench bench, String url) {
    HikariDataSource pool = bench.closing(new HikariDataSource());
    pool.setJdbcUrl(url);
    return pool;
  }

  private static String newDatabase() throws Exception {
    if (server == null) {
      server = Bench.needing(PostgresServer::start);
    }
    return server.newDatabase();
  }

  static JournalStore store(Bench bench) throws Exception {
    return store(bench, newDatabase());
  }

  private static JournalStore store(Bench bench, String url) throws Exception {
    PostgresStore store = PostgresStore.on(pool(bench, url));
    store.migrate();
    return store;
  }

  /** Returns a new store with a folder's jobs. */
  static JournalStore storeOf(Bench bench, Path folder) throws Exception {
    return fill(store(bench), folder);
  }

  /** Returns the URL of a new database with a folder's jobs. */
  static String databaseOf(Bench bench, Path folder) throws Exception {
    String url = newDatabase();
    fill(store(bench, url), folder);
    return url;
  }

  private static JournalStore fill(JournalStore store, Path folder) throws Exception {
    List<Callable<String>> copies = new ArrayList<>();
    for (String id : JournalStore.files(folder).jobIds()) {
      copies.add(() -> Bench.copy(folder.resolve(id + ".jsonl"), store));
    }
    ExecutorService threads = Executors.newFixedThreadPool(32);
    try {
      for (Future<String> copy : threads.invokeAll(copies)) {
        copy.get();
      }
    } finally {
      threads.shutdown();
    }
    return store;
  }

  private static Contender calling(Bench bench, int receipts, int kilobytes) throws Exception {
    JournalStore store = store(bench);
    Job job = bench.journal(store).job(Bench.copy(bench.issuer.openJob(receipts), store));
    ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(job);
    return bench.lab.loop(Bench.calls(kilobytes), call -> call.through(tools));
  }

  private static Contender verify(Bench bench, int receipts) throws Exception {
    JournalStore store = store(bench);
    String id = Bench.copy(bench.issuer.closedJob(receipts), store);
    return bench.repeating(
        () -> {
          try (InputStream lines = store.read(id)) {
            return Issuer.requireVerified(bench.issuer.verifier().verify(lines));
          }
        });
  }
}
