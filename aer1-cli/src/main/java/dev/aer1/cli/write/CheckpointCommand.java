package dev.aer1.cli.write;

import dev.aer1.cli.options.LedgerOptions;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Shell;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ledger.Ledger;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "checkpoint",
    header = "Bring the ledger up to date, and print its signed checkpoint.",
    description =
        "Enters every job of this issuer that the ledger lacks. Keep the checkpoint outside the"
            + " store: with it, 'aer1 audit' shows that no job has gone since.")
public final class CheckpointCommand implements Action {
  @Mixin LedgerOptions ledger = new LedgerOptions();

  @Override
  public int run(Shell shell) throws IOException {
    try (Journal journal = ledger.open(shell)) {
      Ledger.Update update = journal.ledger().update();
      LedgerOptions.note(shell, update);
      LedgerOptions.print(shell, update.checkpoint());
    }
    return 0;
  }
}
