package dev.aer1.cli.admin;

import dev.aer1.cli.options.LedgerOptions;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ledger.Ledger;
import dev.aer1.model.display.Wording;
import dev.aer1.verify.tlog.Checkpoint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "ledger",
    header = "Carry on after a restored backup or a revoked key.",
    description = {
      "Each action prints the new checkpoint.",
      "",
      "  restart    starts a ledger that names the old one, and adopts the jobs",
      "             as they now are. Every later audit reports the break",
      "  sign-anew  signs the ledger with this key, once its entries have been",
      "             checked against a checkpoint from outside the store"
    })
public final class LedgerCommand implements Action {
  enum Verb {
    RESTART,
    SIGN_ANEW;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  @Parameters(index = "0", paramLabel = "ACTION", description = "One of the above.")
  Verb verb = Verb.RESTART;

  @Mixin LedgerOptions ledger = new LedgerOptions();

  @Option(
      names = "--checkpoint",
      paramLabel = "FILE",
      description =
          "With sign-anew: the latest checkpoint that you or a witness kept before the key leaked.")
  @Nullable Path evidence;

  @Override
  public int run(Shell shell) throws IOException {
    if ((verb == Verb.SIGN_ANEW) != (evidence != null)) {
      throw new Failure("sign-anew needs --checkpoint FILE, and restart takes none");
    }
    Checkpoint kept = evidence == null ? null : Checkpoint.read(evidence);
    try (Journal journal = ledger.open(shell)) {
      Checkpoint checkpoint =
          kept == null ? restart(shell, journal) : signAnew(shell, journal, kept);
      LedgerOptions.print(shell, checkpoint);
    }
    return 0;
  }

  private static Checkpoint restart(Shell shell, Journal journal) throws IOException {
    Ledger.Update update = journal.ledger().restart();
    LedgerOptions.note(shell, update);
    shell.note(
        "the new ledger %s has adopted %s. Tell your witnesses of it, as with 'aer1 token witness'."
            .formatted(update.checkpoint().origin(), Wording.count(update.entered(), "job")));
    return update.checkpoint();
  }

  private static Checkpoint signAnew(Shell shell, Journal journal, Checkpoint kept)
      throws IOException {
    Checkpoint checkpoint = journal.ledger().signAnew(kept);
    long later = checkpoint.size() - kept.size();
    if (later > 0) {
      shell.note(
          "your checkpoint does not cover the last %s. An audit with it lists any removal among them."
              .formatted(Wording.count(later, "entry", "entries")));
    }
    return checkpoint;
  }
}
