package dev.aer1.cli.remove;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Input;
import dev.aer1.cli.shell.Shell;
import dev.aer1.journal.Erasure;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.Journal;
import dev.aer1.journal.RemovedJob;
import dev.aer1.journal.removal.Series;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.FormatException;
import dev.aer1.model.display.Wording;
import dev.aer1.verify.audit.LineRange;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "erase",
    header = "Remove payloads for good, and say so in the ledger.",
    description = {
      "Erases all of a job's calls with its goal and labels, or some calls. Its id, tool names and"
          + " times remain. An open job is closed first, and one that fails its checks is left as it is."
          + " After a crash, run it again. With a server, it also erases there."
    })
public final class EraseCommand extends RemovalCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "FOUND",
      description =
          "In place of --job: the output of 'aer1 find --format jsonl', or - for standard input.")
  @Nullable Input found;

  @Option(
      names = "--entry",
      paramLabel = "SEQ",
      description =
          "Only the call at this position, as 'show' prints it. 1 is the goal and labels.")
  List<Long> entries = new ArrayList<>();

  private final List<String> withFirstLine = new ArrayList<>();
  private @Nullable Erasure erasure;

  @Override
  void prepare(Shell shell) throws IOException {
    Erasure wanted = Erasure.because(reason).onJob(removed -> tell(shell, removed));
    String id = job;
    if (found != null && id == null && entries.isEmpty()) {
      try (InputStream in = found.open(shell)) {
        wanted.found(in);
      } catch (FormatException e) {
        throw new Failure(
            found + " is not what 'aer1 find --format jsonl' prints: " + e.getMessage(), e);
      }
    } else if (found != null || id == null) {
      throw new Failure(
          "give either --job ID, or a file from 'aer1 find --format jsonl' (- for standard input)");
    } else if (entries.isEmpty()) {
      wanted.job(id);
    } else {
      entries.forEach(seq -> wanted.entry(id, seq));
    }
    erasure = wanted;
  }

  @Override
  void remove(Journal journal) throws IOException {
    if (yes) {
      requireNonNull(erasure).run(journal);
    } else {
      requireNonNull(erasure).preview(journal);
    }
  }

  @Override
  String verb() {
    return "erase";
  }

  @Override
  String describe(RemovedJob removed) {
    return (removed.count() == 1 ? "entry " : "entries ")
        + removed.lines().stream().map(EraseCommand::text).collect(joining(", "))
        + " of job "
        + removed.id()
        + (removed.wasOpen() ? ", closing it first" : "");
  }

  @Override
  String total() {
    return Wording.count(lines, "payload") + " in " + Wording.count(jobs, "job");
  }

  @Override
  void tell(Shell shell, RemovedJob removed) {
    super.tell(shell, removed);
    if (!removed.lines().get(0).contains(1)) {
      withFirstLine.add(removed.id());
    }
  }

  /** A search also finds calls by their job's goal and labels, which are no part of them. */
  @Override
  void noteWhatStays(Shell shell, JournalStore store) throws IOException {
    for (String id : withFirstLine) {
      if (JobSummary.read(store, id)
          .filter(kept -> !kept.goal().isEmpty() || !kept.labels().isEmpty())
          .isPresent()) {
        shell.note("the goal and labels of job " + id + " stay; '--job ID --entry 1' erases them");
      }
    }
    // The jobs of one conversation share their goal and labels, and often their content.
    for (String id : job == null ? List.<String>of() : Series.jobsWith(store, job)) {
      if (!id.equals(job)) {
        shell.note("job " + id + " is of the same conversation; name it to erase the rest of it");
      }
    }
  }

  private static String text(LineRange range) {
    return range.count() == 1 ? Long.toString(range.first()) : range.first() + "-" + range.last();
  }
}
