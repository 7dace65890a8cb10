package dev.aer1.cli.gateway;

import dev.aer1.journal.CloseReason;
import dev.aer1.journal.Job;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.RecordingException;
import dev.aer1.mcp.wire.CallPlace;
import dev.aer1.mcp.wire.McpObserver;
import dev.aer1.mcp.wire.McpSession;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives each session its job: the one that the user named, which stays open, or else one of its
 * own. A write that fails is told to the journal's listeners, and never thrown. Thread-safe.
 */
final class Recording {
  private final Supplier<Job> jobs;
  private final @Nullable Job named;
  private final McpObserver observer;
  private final Set<Session> withOwnJob = ConcurrentHashMap.newKeySet();

  private Recording(Supplier<Job> jobs, @Nullable Job named, McpObserver observer) {
    this.jobs = jobs;
    this.named = named;
    this.observer = observer;
  }

  /** Records all sessions in one job, and leaves that open. */
  static Recording into(Job job, McpObserver observer) {
    return new Recording(() -> job, job, observer);
  }

  /** Records each session in a job that is started for it, and closed after it. */
  static Recording intoOwnJobs(Supplier<Job> starter, McpObserver observer) {
    return new Recording(starter, null, observer);
  }

  Session open() {
    return new Session();
  }

  /** Records the calls and tasks that are still open as unknown, and ends every session. */
  void close(CloseReason reason) {
    observer.close();
    withOwnJob.forEach(session -> session.closeJob(reason));
    if (named != null) {
      quietly(named::release);
    }
  }

  private static void quietly(Runnable write) {
    try {
      write.run();
    } catch (RecordingException ignored) {
      // The journal's listeners were told.
    }
  }

  /**
   * One client's frames. Its job starts with the first call, and lasts until the last has ended.
   */
  final class Session {
    final McpSession frames = observer.session(this::beginCall);
    private @Nullable Job job;
    private @Nullable CloseReason ended;
    private int openCalls;

    /** Starts the job without waiting for a call. If that fails, each call tries again. */
    void startJob() {
      quietly(this::job);
    }

    /** Records the calls without a reply as unknown. A task keeps the job open until it ends. */
    void close(CloseReason reason) {
      frames.close();
      synchronized (this) {
        ended = reason;
      }
      closeJobIfDone();
    }

    private synchronized Job job() {
      if (job == null) {
        job = jobs.get();
        if (named == null) {
          withOwnJob.add(this);
        }
      }
      return job;
    }

    private synchronized CallPlace beginCall() {
      CallPlace place = new CallPlace(ReceiptingToolWrapper.of(job()), this::endCall);
      openCalls++;
      return place;
    }

    private void endCall() {
      synchronized (this) {
        openCalls--;
      }
      closeJobIfDone();
    }

    private void closeJobIfDone() {
      CloseReason reason;
      synchronized (this) {
        reason = openCalls == 0 ? ended : null;
      }
      if (reason != null) {
        closeJob(reason);
      }
    }

    // It stays in the set until the line is written, so that an exit cannot overtake the write.
    private void closeJob(CloseReason reason) {
      if (withOwnJob.contains(this)) {
        quietly(() -> job().close(reason));
        withOwnJob.remove(this);
      }
    }
  }
}
