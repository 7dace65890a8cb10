package dev.aer1.server.state;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.chain.ChainEnd;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;

/**
 * The one history that each published job may have: the seal of each of its lines. A seal is
 * entered before its line is stored, and stays when the job is unpublished. So no order of uploads,
 * deletions and crashes lets an id stand for two histories.
 *
 * <p>The last seal alone would not do: a job comes back in pieces, and each is shown as it comes.
 */
public final class Seals {
  private static final int PER_KEY = 128;

  private final JournalStore store;

  Seals(JournalStore store) {
    this.store = store;
  }

  /** Enters consecutive lines, and returns the position of the first that has another seal. */
  public OptionalLong enter(OwnedJob job, List<ChainEnd> lines) throws IOException {
    StateTable table = new StateTable(store, "seals-" + job.owner());
    Map<Long, List<ChainEnd>> pages =
        lines.stream().collect(groupingBy(line -> line.seq() / PER_KEY, TreeMap::new, toList()));
    for (Map.Entry<Long, List<ChainEnd>> page : pages.entrySet()) {
      JsonObject seals =
          table.update(
              Secrets.hash(job.id()) + "-" + page.getKey(),
              stored -> with(stored.orElse(JsonObject.EMPTY), page.getValue()));
      OptionalLong conflict = firstConflict(seals, page.getValue());
      if (conflict.isPresent()) {
        return conflict;
      }
    }
    return OptionalLong.empty();
  }

  private static JsonObject with(JsonObject seals, List<ChainEnd> lines) {
    JsonObject all = seals;
    if (firstConflict(seals, lines).isEmpty()) {
      for (ChainEnd line : lines) {
        all = all.with(Long.toString(line.seq()), new JsonString(line.seal()));
      }
    }
    return all;
  }

  private static OptionalLong firstConflict(JsonObject seals, List<ChainEnd> lines) {
    return lines.stream()
        .filter(
            line ->
                !seals.string(Long.toString(line.seq())).orElse(line.seal()).equals(line.seal()))
        .mapToLong(ChainEnd::seq)
        .findFirst();
  }
}
