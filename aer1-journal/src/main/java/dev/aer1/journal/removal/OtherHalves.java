package dev.aer1.journal.removal;

import dev.aer1.journal.store.format.JobIds;
import dev.aer1.model.Link;
import dev.aer1.model.Receipt;
import dev.aer1.verify.read.Call;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Widens an erasure to the lines that its calls have in other jobs. A call that outlasts its job
 * ends in the next of the series, and its result repeats its inputs.
 */
record OtherHalves(Removing run, Map<String, Selection> wanted) {
  /** Returns what is wanted and what goes with it. It leaves {@link #wanted} as it is. */
  Map<String, Selection> widened() throws IOException {
    Map<String, List<String>> series = new LinkedHashMap<>();
    for (String id : wanted.keySet()) {
      if (!series.containsKey(JobIds.first(id))) {
        series.put(JobIds.first(id), Series.jobsWith(run.store, id));
      }
    }
    series.values().removeIf(jobs -> jobs.size() < 2);
    Map<String, BitSet> chosen =
        chosen(
            wanted.keySet().stream().filter(id -> series.containsKey(JobIds.first(id))).toList());
    Map<String, Selection> all = new LinkedHashMap<>();
    wanted.forEach((id, selection) -> all.put(id, selection.copy()));
    for (List<String> jobs : series.values()) {
      Set<String> callIds = new HashSet<>();
      forEachCall(
          jobs,
          call -> {
            if (Selection.hasOwnId(call) && isChosen(call, chosen)) {
              callIds.add(call.id());
            }
          });
      forEachCall(
          jobs,
          call -> {
            if (Selection.hasOwnId(call) ? callIds.contains(call.id()) : isChosen(call, chosen)) {
              links(call)
                  .filter(link -> !isChosen(link, chosen))
                  .forEach(
                      link ->
                          all.computeIfAbsent(link.jobId(), none -> new Selection())
                              .add(link.seq()));
            }
          });
    }
    return all;
  }

  /** Returns the lines that are asked for. A job that will be refused takes nothing with it. */
  private Map<String, BitSet> chosen(List<String> ids) throws IOException {
    Map<String, BitSet> chosen = new HashMap<>();
    for (List<String> batch : Removing.batches(ids)) {
      for (RemovableJob job : run.passing(batch)) {
        try {
          Selection selection = wanted.getOrDefault(job.id(), new Selection());
          chosen.put(job.id(), selection.linesIn(run.store, job.id()));
        } catch (Refusal toldWhenItIsErased) {
          // Nothing of it is chosen.
        }
      }
    }
    return chosen;
  }

  private void forEachCall(List<String> jobs, Consumer<Call> action) throws IOException {
    Refusal damaged = new Refusal("is damaged, and may have the rest of a call that is erased");
    try (Stream<Call> calls = Series.calls(run.store, jobs, id -> run.refuse(id, damaged))) {
      calls.forEach(action);
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static boolean isChosen(Call call, Map<String, BitSet> chosen) {
    return links(call).anyMatch(link -> isChosen(link, chosen));
  }

  private static boolean isChosen(Link line, Map<String, BitSet> chosen) {
    BitSet lines = chosen.get(line.jobId());
    return lines != null && lines.get(Math.toIntExact(line.seq()));
  }

  private static Stream<Link> links(Call call) {
    return call.receipts().stream().map(Receipt::link).map(link -> link.orElseThrow());
  }
}
