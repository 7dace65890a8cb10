package dev.aer1.journal;

import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.call.CallContext;
import dev.aer1.journal.chain.Request;
import dev.aer1.journal.chain.Result;
import dev.aer1.journal.draft.Draft;
import dev.aer1.journal.draft.Gap;
import dev.aer1.journal.draft.OwnEntries;
import dev.aer1.journal.write.JobSeries;
import dev.aer1.journal.write.Leases;
import dev.aer1.journal.write.Settings;
import dev.aer1.journal.write.WriteQueue;
import dev.aer1.model.Receipt;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rules of one job: when a tool may run, what a failed write means, and how the job ends. */
final class JobWriter implements Destination {
  private final Settings settings;
  private final boolean conversation;
  private final JobSeries series;
  private final WriteQueue queue;
  private final CallsInFlight inFlight = new CallsInFlight();
  private final Runnable onUse;

  /** {@code onUse} is run before each call or report, and may refuse it. */
  JobWriter(Settings settings, OwnEntries own, String jobId, Job.Hold hold, Runnable onUse) {
    this.settings = settings;
    this.conversation = hold.continues();
    this.series = new JobSeries(settings, own, jobId, conversation, hold.hasRandomId());
    this.queue = new WriteQueue(series, own, settings, WriteQueue.TIMEOUT);
    this.onUse = onUse;
  }

  String currentJobId() {
    return series.jobId();
  }

  boolean isBehind() {
    return queue.isBehind();
  }

  int resultsWaiting() {
    return queue.resultsWaiting();
  }

  /** Writes line 1 if the job has none, and checks that it can be extended. */
  void open() {
    writeOrRunUnrecorded(new Request.Probe());
  }

  @Override
  public void begin(ToolCall call) {
    try {
      enter(call);
    } catch (RecordingException refusal) {
      settings.listeners().refused(refusal);
      throw refusal;
    }
  }

  private void enter(ToolCall call) {
    admit(call.parent());
    if (!inFlight.enter(call)) {
      throw RecordingException.closed(series.jobId());
    }
    try {
      if (!call.isReadOnly()) {
        Supplier<Draft> neverRan = settings.runUnrecorded() ? null : call::neverRanDraft;
        call.setStartWritten(writeOrRunUnrecorded(new Request.Offer(call.startDraft(), neverRan)));
      } else if (!queue.isHealthy() || series.needsProbe()) {
        open();
      }
    } catch (RuntimeException | Error e) {
      inFlight.leave(call);
      throw e;
    }
  }

  @Override
  public Runnable end(ToolCall call, Draft draft) {
    try {
      Gap ifMissed =
          settings.runUnrecorded() && !call.isStartWritten() && !call.isRefused()
              ? new Gap(1, Instant.parse(call.startedAt()), settings.recorder().instant())
              : null;
      Result result = queue.submit(new Request.Fact(draft), call::written, ifMissed);
      RecordingException failure = failureIn(result);
      if (failure == null) {
        return () -> announce(result, call::written);
      }
      boolean missed = ifMissed != null && failure.reason() == Reason.STORE_FAILED;
      boolean thrown = call.isReadOnly() && !missed;
      return () -> settings.listeners().resultFailed(series.jobId(), failure, thrown);
    } finally {
      inFlight.leave(call);
    }
  }

  Receipt log(LoggedCall report) {
    admit(ToolCall.current().orElse(null));
    LoggedCall traced = report.traced();
    Result result =
        write(new Request.Offer(traced.draft(settings.recorder()), null), traced.onReceipt());
    return result instanceof Result.Repeated repeated
        ? repeated.receipt()
        : ((Result.Written) result).receipt();
  }

  void close(CloseReason reason) {
    if (!conversation) {
      inFlight.shut();
    }
    endCallsInFlight();
    write(new Request.Close(reason), CallContext.NOBODY);
  }

  /** Leaves the job open, with all that this writer knows of it in the store. */
  void release() {
    endCallsInFlight();
    if (isBehind()) {
      write(new Request.Flush(), CallContext.NOBODY);
    }
  }

  void under(Leases leases) {
    series.keepUnder(leases);
  }

  boolean needsLease() {
    return series.isLeased() && (inFlight.hasAny() || queue.hasBacklog());
  }

  /** Returns false if the job is open and not idle. */
  boolean closeIfIdle(String jobId, Instant before) {
    Result result = queue.submit(new Request.CloseIfIdle(jobId, before, inFlight::hasAny));
    RecordingException failure = failureIn(result);
    if (failure != null && failure.reason() != Reason.WRONG_ISSUER) {
      throw failure;
    }
    announce(result, CallContext.NOBODY);
    return !(result instanceof Result.NotIdle);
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
  private boolean writeOrRunUnrecorded(Request request) {
    try {
      write(request, CallContext.NOBODY);
      return true;
    } catch (RecordingException e) {
      if (settings.runUnrecorded() && e.reason() == Reason.STORE_FAILED) {
        return false;
      }
      throw e;
    }
  }

  private Result write(Request request, Consumer<Receipt> onReceipt) {
    Result result = queue.submit(request);
    RecordingException failure = failureIn(result);
    if (failure != null) {
      settings.listeners().failed(series.jobId(), failure);
      throw failure;
    }
    announce(result, onReceipt);
    return result;
  }

  private void announce(Result result, Consumer<Receipt> onReceipt) {
    if (result instanceof Result.Written written) {
      settings.listeners().written(written.receipt(), onReceipt);
    }
  }

  private static @Nullable RecordingException failureIn(Result result) {
    if (result instanceof Result.Failed failed) {
      return new RecordingException(failed.reason());
    }
    return result instanceof Result.Refused refused
        ? new RecordingException(refused.reason())
        : null;
  }
}
