package dev.aer1.search.read;

import static java.util.Objects.requireNonNull;

import dev.aer1.model.Outcome;
import dev.aer1.model.Provenance;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.Calls;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Joins starts to their results by the rule of the journal format. Unlike {@link Calls}, it holds
 * only places, so it can be saved, taken up again, and carried from one job into the next.
 */
final class Pairing {
  private static final int MOST_WAITING = 10_000;

  /** How many of the starts that share an id are compared with a result. */
  private static final int CANDIDATES = 16;

  private final CallLoader loader;
  private final Map<LineRef, Waiting> oldestFirst = new LinkedHashMap<>();
  private final Map<Long, List<Waiting>> byKey = new HashMap<>();
  private final Set<LineRef> changed = new LinkedHashSet<>();

  Pairing(CallLoader loader, List<Waiting> waiting) {
    this.loader = loader;
    waiting.forEach(this::add);
  }

  /**
   * Takes the next line, and returns the call that no further line will change, if there is one.
   */
  @Nullable CallRef take(LineRef place, Call line) throws IOException {
    long key =
        TextHash.of(
            line.id()
                + line.provenance().badge()
                + line.tool().name()
                + '\0'
                + line.tool().version()
                + '\0'
                + line.tool().scope());
    boolean start = StoredCall.isStart(line);
    Waiting begun = start ? null : completedBy(key, line);
    CallRef call =
        begun == null
            ? new CallRef(CallRef.micros(line.startedAt()), List.of(place))
            : remove(begun).with(place);
    if (!start && ((begun != null && begun.answered()) || !mayGetLateResult(line))) {
      return call;
    }
    add(new Waiting(key, !start, call));
    changed.add(call.first());
    return oldestFirst.size() > MOST_WAITING
        ? remove(oldestFirst.values().iterator().next())
        : null;
  }

  List<Waiting> waiting() {
    return List.copyOf(oldestFirst.values());
  }

  /** Returns the waiting calls that got a line since this was last asked. */
  List<CallRef> drainChanged() {
    List<CallRef> calls = new ArrayList<>();
    for (LineRef first : changed) {
      calls.add(requireNonNull(oldestFirst.get(first)).call());
    }
    changed.clear();
    return calls;
  }

  private static boolean mayGetLateResult(Call result) {
    Outcome outcome = result.outcome().orElse(Outcome.UNKNOWN);
    return !(result.provenance() instanceof Provenance.Logged)
        && (outcome == Outcome.UNKNOWN || outcome == Outcome.CANCELLED);
  }

  /**
   * Reporters reuse ids. Of several starts, the latest with the same inputs wins, else the latest.
   */
  private @Nullable Waiting completedBy(long key, Call result) throws IOException {
    List<Waiting> starts = byKey.get(key);
    if (starts == null) {
      return null;
    }
    for (int i = 1; starts.size() > 1 && i <= Math.min(CANDIDATES, starts.size()); i++) {
      Waiting candidate = starts.get(starts.size() - i);
      Call start = loader.line(candidate.call().first());
      if (start != null && start.inputs().equals(result.inputs())) {
        return candidate;
      }
    }
    return starts.get(starts.size() - 1);
  }

  private void add(Waiting call) {
    Waiting repeated = oldestFirst.get(call.call().first());
    if (repeated != null) {
      remove(repeated);
    }
    oldestFirst.put(call.call().first(), call);
    byKey.computeIfAbsent(call.key(), none -> new ArrayList<>(1)).add(call);
  }

  private CallRef remove(Waiting call) {
    LineRef first = call.call().first();
    oldestFirst.remove(first);
    changed.remove(first);
    List<Waiting> same = requireNonNull(byKey.get(call.key()));
    same.removeIf(other -> other.call().first().equals(first));
    if (same.isEmpty()) {
      byKey.remove(call.key());
    }
    return call.call();
  }
}
