package dev.aer1.server.console;

import dev.aer1.journal.audit.Audit;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.audit.AuditReport;
import dev.aer1.verify.audit.Removal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;

/** Audits on a thread of its own, so that no view waits for it. Thread-safe. */
final class BackgroundAudit {
  /** A reader is not shown an older verdict, unless audits take so long that they would not end. */
  private static final Duration FRESH = Duration.ofMinutes(15);

  /**
   * One store to audit.
   *
   * @param title tells it from any others
   * @param proved the removals that a signer proved from a ledger that lies elsewhere
   */
  record Scope(String title, Audit audit, JournalStore store, List<Removal> proved) {}

  record Result(Scope scope, AuditReport report) {
    List<Removal> removals() {
      return scope.proved.isEmpty() ? report.removals() : scope.proved;
    }

    /** Tells whether there was no job, no ledger, and no evidence that there should be. */
    boolean sawNothing() {
      return report.counts().jobs() + report.counts().published() == 0
          && report.ledgers().isEmpty()
          && removals().isEmpty()
          && report.verdict() != Verdict.FAILED;
    }
  }

  sealed interface State {}

  /** The total is 0 until it is known. */
  record Running(long done, long total) implements State {}

  record Finished(Instant began, List<Result> results) implements State {
    boolean sawNothing() {
      return results.stream().allMatch(Result::sawNothing);
    }
  }

  record Failed(String cause) implements State {}

  private final Callable<List<Scope>> scopes;
  private final ExecutorService worker = Workers.pool(1);
  private volatile State state = new Failed("it has not begun");
  private Instant staleAt = Instant.MIN;

  BackgroundAudit(Callable<List<Scope>> scopes) {
    this.scopes = scopes;
  }

  /** Returns how things stand, after it has begun an audit if there is no recent one. */
  synchronized State state() {
    if (Instant.now().isAfter(staleAt)) {
      begin();
    }
    return state;
  }

  synchronized void begin() {
    if (!(state instanceof Running) && !worker.isShutdown()) {
      state = new Running(0, 0);
      worker.execute(this::run);
    }
  }

  /** For a store that has jobs by now, so that a newcomer's first is audited at once. */
  synchronized void repeatIfItSawNoJob() {
    if (state instanceof Finished finished && finished.sawNothing()) {
      begin();
    }
  }

  void close() {
    Workers.stop(worker);
  }

  private void run() {
    Instant began = Instant.now();
    State outcome;
    try {
      List<Result> results = new ArrayList<>();
      for (Scope scope : scopes.call()) {
        Audit audit = scope.audit.withProgress((done, total) -> state = new Running(done, total));
        results.add(new Result(scope, audit.run(scope.store)));
      }
      outcome = new Finished(began, results);
    } catch (Exception | Error e) {
      outcome = new Failed(Objects.requireNonNullElse(e.getMessage(), e.toString()));
    }
    end(outcome, Duration.between(began, Instant.now()));
  }

  private synchronized void end(State outcome, Duration took) {
    staleAt = Instant.now().plus(FRESH).plus(took.multipliedBy(10));
    state = outcome;
  }
}
