package dev.aer1.springai.internal;

import dev.aer1.journal.JournalListener;
import dev.aer1.journal.RecordingException;
import dev.aer1.model.Outcome;
import dev.aer1.verify.read.Call;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Counts a journal's calls and refusals, and times its writes. Thread-safe. */
public final class CallMeters implements JournalListener, MeterBinder {
  private static final int MOST_TOOLS = 200;
  private static final int LONGEST_NAME = 128;

  /** The journal is built before the application's registries, which may come to depend on it. */
  private final List<Bound> registries = new CopyOnWriteArrayList<>();

  private final Set<String> tools;

  /** A registry is slow to look a meter up, so its counters are kept by tool and outcome. */
  private record Bound(
      MeterRegistry registry, Timer writes, Map<String, Map<Outcome, Counter>> calls) {
    Counter calls(String tool, Outcome outcome) {
      return calls
          .computeIfAbsent(tool, first -> new ConcurrentHashMap<>())
          .computeIfAbsent(
              outcome,
              first -> registry.counter("aer1.calls", "outcome", outcome.word(), "tool", tool));
    }
  }

  /** Takes the names of the tools that are known to exist. */
  public CallMeters(Collection<String> declared) {
    tools = new HashSet<>(declared);
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    // An alert on an increase misses the first refusal unless its counter was there at zero.
    for (RecordingException.Reason reason : RecordingException.Reason.values()) {
      refusals(registry, reason);
    }
    Timer.Builder writes =
        Timer.builder("aer1.writes")
            .description("How long callers waited for a receipt to be signed and durable");
    registries.add(new Bound(registry, writes.register(registry), new ConcurrentHashMap<>()));
  }

  @Override
  public void onResult(Call call) {
    if (!call.isLate()) {
      Outcome outcome = call.outcome().orElse(Outcome.UNKNOWN);
      String tool = labelOf(call.tool().name(), outcome);
      registries.forEach(bound -> bound.calls(tool, outcome).increment());
    }
  }

  @Override
  public void onWriteTime(Duration time) {
    registries.forEach(bound -> bound.writes.record(time));
  }

  @Override
  public void onRefusal(RecordingException refusal) {
    registries.forEach(bound -> refusals(bound.registry, refusal.reason()).increment());
  }

  private static Counter refusals(MeterRegistry registry, RecordingException.Reason reason) {
    return registry.counter("aer1.refusals", "reason", reason.name().toLowerCase(Locale.ROOT));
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
