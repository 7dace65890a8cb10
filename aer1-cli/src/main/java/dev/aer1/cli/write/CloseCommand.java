package dev.aer1.cli.write;

import dev.aer1.cli.options.WitnessOptions;
import dev.aer1.cli.options.WriterOptions;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.client.anchor.Anchorer;
import dev.aer1.client.internal.AnchorsDue;
import dev.aer1.journal.AnchorLog;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.Journal;
import dev.aer1.model.Anchor;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "close",
    header = "End a job, so that it can be verified as whole.",
    description = "Prints the job's root hash. Closing a closed job changes nothing.")
public final class CloseCommand implements Action {
  @Mixin WriterOptions writer = new WriterOptions();
  @Mixin WitnessOptions witnesses = new WitnessOptions();

  @Override
  @SuppressWarnings("try") // The mark is only to be closed.
  public int run(Shell shell) throws IOException {
    String id =
        writer.jobId(shell).orElseThrow(() -> new Failure("name the job to close with --job ID"));
    if (JobSummary.read(writer.store.open(shell), id).isEmpty()) {
      throw writer.store.noSuchJob(shell, id);
    }
    Optional<Anchorer> anchorer = witnesses.anchorer(shell).map(Anchorer.Builder::build);
    // The mark keeps 'aer1 publish --follow' waiting for the anchor.
    try (Journal journal = writer.journal(shell).build();
        Closeable due = anchorer.isPresent() ? AnchorsDue.mark(journal.store(), id) : null) {
      journal.job(id).close();
      JobSummary job = JobSummary.read(journal.store(), id).orElseThrow();
      shell.println(job.rootHash());
      if (anchorer.isPresent()) {
        anchor(shell, anchorer.get(), job, AnchorLog.of(journal.store(), id));
      }
    }
    return 0;
  }

  /** The job is closed whatever a witness says, so a failure of theirs is only told. */
  private void anchor(Shell shell, Anchorer anchorer, JobSummary job, AnchorLog log)
      throws IOException {
    Anchor.Prefix whole = new Anchor.Prefix(job.entries(), job.rootHash());
    for (Anchorer.Attempt attempt :
        anchorer.anchor(whole, log, witnesses.secret(shell, writer.key))) {
      if (!attempt.anchored()) {
        shell.note(
            attempt.witness()
                + " did not anchor the job: "
                + attempt.message()
                + ". 'aer1 anchor' tries again.");
      }
    }
  }
}
