package dev.aer1.journal.removal;

import dev.aer1.journal.RecordingException;
import dev.aer1.journal.RemovedJob;
import dev.aer1.journal.ledger.Ledger;
import dev.aer1.verify.audit.LineRange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The steps of an erasure: check, close, enter, withhold. Each can be repeated.
 *
 * @param closer closes a job, by its id
 */
public record Erasing(Removing run, Map<String, Selection> wanted, Consumer<String> closer) {
  /** Erases what is wanted, and what its calls have in other jobs. */
  public static void eraseAll(Removing run, Map<String, Selection> wanted, Consumer<String> closer)
      throws IOException {
    Erasing steps = new Erasing(run, new OtherHalves(run, wanted).widened(), closer);
    for (List<String> batch : Removing.batches(List.copyOf(steps.wanted.keySet()))) {
      steps.erase(batch, false);
    }
  }

  /** Jobs that are open are closed once they have passed, and then go through it all again. */
  private void erase(List<String> ids, boolean justClosed) throws IOException {
    Ledger ledger = run.ledger;
    List<RemovedJob> erased = new ArrayList<>();
    Map<String, BitSet> lines = new LinkedHashMap<>();
    Map<String, List<LineRange>> entries = new LinkedHashMap<>();
    List<String> closed = new ArrayList<>();
    for (RemovableJob job : run.checkEntered(ids)) {
      try {
        BitSet going = linesOf(job);
        boolean open = !job.end().closed();
        if (open && ledger != null && !going.isEmpty()) {
          close(job, justClosed);
          closed.add(job.id());
        } else if (!going.isEmpty()) {
          lines.put(job.id(), going);
          entries.put(job.id(), Positions.ranges(going));
          erased.add(new RemovedJob(job.id(), Positions.ranges(going), open || justClosed));
        }
      } catch (Refusal why) {
        run.refuse(job.id(), why);
      }
    }
    if (ledger != null && !lines.isEmpty()) {
      ledger.enterErased(entries, run.reason);
      run.store.withhold(lines);
    }
    erased.forEach(run::done);
    if (!closed.isEmpty()) {
      erase(closed, true);
    }
  }

  /** Returns the lines that are to lose their payload, with any that an earlier run entered. */
  private BitSet linesOf(RemovableJob job) throws IOException, Refusal {
    if (job.account().retired) {
      throw new Refusal("is entered as retired; retire it again to finish that");
    }
    Selection selection = wanted.getOrDefault(job.id(), new Selection());
    BitSet lines = Positions.without(selection.linesIn(run.store, job.id()), job.withheld());
    lines.or(job.due());
    return lines;
  }

  private void close(RemovableJob job, boolean again) throws Refusal {
    if (again) {
      throw new Refusal("is open again after it was closed");
    }
    try {
      closer.accept(job.id());
    } catch (RecordingException e) {
      throw new Refusal("is open, and could not be closed: " + e.getMessage());
    }
  }
}
