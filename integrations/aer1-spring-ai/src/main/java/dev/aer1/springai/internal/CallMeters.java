package dev.aer1.springai.internal;

import dev.aer1.journal.JournalListener;
import dev.aer1.journal.RecordingException;
import dev.aer1.model.Outcome;
import dev.aer1.model.Receipt;
import dev.aer1.verify.read.Call;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Counts a journal's calls and refusals, and times its writes. Thread-safe. */
public final class CallMeters implements JournalListener, MeterBinder {
  private static final int MOST_TOOLS = 200;
  private static final int LONGEST_NAME = 128;

  /** The journal is built before the application's registries, which may come to depend on it. */
  private final CompositeMeterRegistry registries = new CompositeMeterRegistry();

  private final Timer writes =
      Timer.builder("aer1.writes")
          .description("How long callers waited for a receipt to be signed and durable")
          .register(registries);
  private final Set<String> tools;

  /** Takes the names of the tools that are known to exist. */
  public CallMeters(Collection<String> declared) {
    tools = new HashSet<>(declared);
    // An alert on an increase misses the first refusal unless its counter was there at zero.
    for (RecordingException.Reason reason : RecordingException.Reason.values()) {
      refusals(reason);
    }
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    registries.add(registry);
  }

  @Override
  public void onResult(Receipt result) {
    Call call = Call.of(result);
    if (!call.isLate()) {
      Outcome outcome = call.outcome().orElse(Outcome.UNKNOWN);
      String tool = labelOf(call.tool().name(), outcome);
      registries.counter("aer1.calls", "tool", tool, "outcome", outcome.word()).increment();
    }
  }

  @Override
  public void onWriteTime(Duration time) {
    writes.record(time);
  }

  @Override
  public void onRefusal(RecordingException refusal) {
    refusals(refusal.reason()).increment();
  }

  private Counter refusals(RecordingException.Reason reason) {
    return registries.counter("aer1.refusals", "reason", reason.name().toLowerCase(Locale.ROOT));
  }

  /** A model can invent names, so one becomes a label only once a tool of that name has run. */
  private synchronized String labelOf(String tool, Outcome outcome) {
    boolean ran = outcome != Outcome.REFUSED && outcome != Outcome.UNKNOWN;
    if (ran && tools.size() < MOST_TOOLS && tool.length() <= LONGEST_NAME) {
      tools.add(tool);
    }
    return tools.contains(tool) ? tool : "(other)";
  }
}
