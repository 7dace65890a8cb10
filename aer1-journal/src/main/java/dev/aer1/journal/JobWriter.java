package dev.aer1.journal;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.model.Receipt;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The rules of one job: when a tool may run, what a failed write means, and how the job ends. */
final class JobWriter implements Destination {
  private final Settings settings;
  private final boolean conversation;
  private final Tenancy tenancy;
  private final ChainWriter chain;
  private final GroupCommit commit;
  private final CallsInFlight inFlight = new CallsInFlight();
  private final Runnable onUse;

  /** {@code onUse} is run before each call or report, and may refuse it. */
  JobWriter(Settings settings, OwnEntries own, String jobId, boolean conversation, Runnable onUse) {
    this.settings = settings;
    this.conversation = conversation;
    this.tenancy = new Tenancy(settings);
    this.chain = new ChainWriter(settings, own, jobId, conversation, tenancy);
    this.commit = new GroupCommit(chain, own, settings.listeners());
    this.onUse = onUse;
  }

  String currentJobId() {
    return chain.jobId();
  }

  boolean isBehind() {
    return commit.isBehind();
  }

  /** Writes line 1 if the job has none, and checks that it can be extended. */
  void open() {
    writeOrRunUnrecorded(Write.probe());
  }

  @Override
  public void begin(ToolCall call) {
    admit(call.parent());
    if (!inFlight.enter(call)) {
      throw RecordingException.closed(chain.jobId());
    }
    try {
      if (!call.isReadOnly()) {
        start(call);
      } else if (!commit.isHealthy() || chain.isOverflow() || tenancy.isDue()) {
        open();
      }
    } catch (RuntimeException | Error e) {
      inFlight.leave(call);
      throw e;
    }
  }

  private void start(ToolCall call) {
    Write start = Write.offer(call.startDraft(), CallContext.NOBODY);
    try {
      call.setStartWritten(writeOrRunUnrecorded(start));
    } catch (RecordingException e) {
      if (start.attempt != null) {
        commit.later(Write.ifStored(start.attempt, call.neverRanDraft()));
      }
      throw e;
    }
  }

  @Override
  public Runnable end(ToolCall call, Draft result) {
    boolean lenient = settings.runUnrecorded() && !call.isStartWritten();
    Write write = Write.fact(result, call::written, !lenient);
    try {
      commit.submit(write);
      return () -> commit.announce(write);
    } catch (RecordingException failure) {
      boolean mayBeMissed = lenient && failure.reason() == Reason.STORE_FAILED;
      if (mayBeMissed) {
        commit.missed(new Gap(1, call.startedAt(), settings.recorder().now()));
      } else if (lenient) {
        commit.later(Write.fact(result, call::written, true));
      }
      boolean thrown = call.isReadOnly() && !mayBeMissed;
      return () -> settings.listeners().resultFailed(chain.jobId(), failure, thrown);
    } finally {
      inFlight.leave(call);
    }
  }

  Receipt log(LoggedCall report) {
    admit(ToolCall.current().orElse(null));
    Write write = report.write(settings.recorder());
    write(write);
    return requireNonNull(write.receipt);
  }

  void close(CloseReason reason) {
    if (!conversation) {
      inFlight.shut();
    }
    endCallsInFlight();
    write(Write.close(reason));
  }

  /** Leaves the job open, with all that this writer knows of it in the store. */
  void release() {
    endCallsInFlight();
    if (isBehind()) {
      write(Write.flush());
    }
  }

  void under(Leases leases) {
    tenancy.begin(leases);
  }

  boolean needsLease() {
    return tenancy.hasBegun() && (inFlight.hasAny() || commit.hasBacklog());
  }

  /** Returns false if the job is open and not idle. */
  boolean closeIfIdle(String jobId, Instant before) {
    Write write = Write.closeIfIdle(new Idleness(jobId, before, inFlight::hasAny));
    commit.submit(write);
    commit.announce(write);
    return !write.spared;
  }

  private void admit(@Nullable ToolCall parent) {
    if (!inFlight.isIn(parent)) {
      onUse.run();
    }
  }

  private void endCallsInFlight() {
    for (ToolCall call : inFlight.drain(settings.closeTimeout())) {
      call.abandon();
    }
  }

  /** Returns false if the write failed and the journal's policy is to carry on. */
  private boolean writeOrRunUnrecorded(Write write) {
    try {
      write(write);
      return true;
    } catch (RecordingException e) {
      if (settings.runUnrecorded() && e.reason() == Reason.STORE_FAILED) {
        return false;
      }
      throw e;
    }
  }

  private void write(Write write) {
    try {
      commit.submit(write);
    } catch (RecordingException failure) {
      settings.listeners().failed(chain.jobId(), failure);
      throw failure;
    }
    commit.announce(write);
  }
}
