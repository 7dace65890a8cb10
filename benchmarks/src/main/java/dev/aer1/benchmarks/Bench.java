package dev.aer1.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.benchmarks.harness.Contender;
import dev.aer1.benchmarks.harness.Lab;
import dev.aer1.benchmarks.harness.Program;
import dev.aer1.benchmarks.harness.Row;
import dev.aer1.benchmarks.harness.Timing;
import dev.aer1.benchmarks.harness.Unavailable;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.store.JobLines.Version;
import dev.aer1.journal.store.JournalStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import org.opentest4j.TestAbortedException;

/** What one row sets up: jobs, servers and processes. */
final class Bench {
  final Lab lab;
  final Issuer issuer;

  private final Deque<AutoCloseable> opened = new ArrayDeque<>();

  Bench(Lab lab) throws IOException {
    this.lab = lab;
    this.issuer = new Issuer(lab);
  }

  /** Makes something on a bench. */
  @FunctionalInterface
  interface Work<T> {
    T on(Bench bench) throws Exception;
  }

  /** Measures on a new bench, and then closes what was opened there, last first. */
  static Row.Measurement measuring(Work<Timing> work) {
    return lab -> {
      Bench bench = new Bench(lab);
      try {
        return work.on(bench);
      } finally {
        for (AutoCloseable resource : bench.opened) {
          resource.close();
        }
      }
    };
  }

  /** Returns five calls of so many KB, one of each shape. */
  static List<Call> calls(int kilobytes) {
    return Call.generate(5, kilobytes << 10);
  }

  /** Starts one of the tests' servers. Where a test would be skipped, the row is not run. */
  static <T> T needing(Callable<T> server) throws Exception {
    try {
      return server.call();
    } catch (TestAbortedException e) {
      throw new Unavailable(String.valueOf(e.getMessage()).replace("Assumption failed: ", ""));
    }
  }

  <T extends AutoCloseable> T closing(T resource) {
    opened.push(resource);
    return resource;
  }

  Journal journal(JournalStore store) {
    return closing(issuer.journal(store));
  }

  /** Starts a program that runs until the row ends. */
  Process start(Program program) {
    Process process = program.start();
    closing(
        () -> {
          process.destroy();
          process.waitFor();
        });
    return process;
  }

  /** Returns the words that run one of the benchmarks' classes that needs no library. */
  Object[] java(Class<?> main) {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    return new Object[] {
      java, "-cp", lab.root().resolve("benchmarks/target/classes"), main.getName()
    };
  }

  /** Copies a job's file into a store, and returns its id. */
  static String copy(Path file, JournalStore store) throws IOException {
    String id = file.getFileName().toString().replace(".jsonl", "");
    List<byte[]> lines =
        Files.readAllLines(file).stream().map(line -> (line + "\n").getBytes(UTF_8)).toList();
    if (store.append(id, Version.EMPTY, lines).isEmpty()) {
      throw new IllegalStateException("the job " + id + " exists already");
    }
    return id;
  }

  /** Returns a contender whose every turn records these calls in a new job in memory. */
  <T> Contender inNewJobs(List<T> calls, BiFunction<T, Job, Callable<?>> recording) {
    return () -> {
      try (Journal journal = issuer.journal(JournalStore.memory())) {
        Job job = journal.start("Search");
        List<Callable<?>> ready = new ArrayList<>();
        calls.forEach(call -> ready.add(recording.apply(call, job)));
        double nanos = lab.loop(ready, Callable::call).turn();
        if (journal.jobs().get(0).entries() <= calls.size()) {
          throw new IllegalStateException("the calls were not recorded");
        }
        return nanos;
      }
    };
  }

  /** Returns a contender that does one thing again and again. */
  Contender repeating(Callable<?> task) {
    return lab.loop(List.of(task), Callable::call);
  }
}
