package dev.aer1.cli.write;

import dev.aer1.cli.options.LedgerOptions;
import dev.aer1.cli.options.PolicyOptions;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.client.witness.TimestampAuthority;
import dev.aer1.client.witness.Witnesses;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ledger.Ledger;
import dev.aer1.journal.ledger.LedgerExport;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.NoteKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "checkpoint",
    header = "Bring the ledger up to date, and print its signed checkpoint.",
    description =
        "Enters every job of this issuer that the ledger lacks. Keep the checkpoint outside the"
            + " store: with it, 'aer1 audit' shows that no job has gone since. Exits"
            + " with 1 if it got no quorum or no timestamp.")
public final class CheckpointCommand implements Action {
  @Mixin LedgerOptions ledger = new LedgerOptions();
  @Mixin PolicyOptions policy = new PolicyOptions();

  @Option(
      names = "--tsa",
      paramLabel = "URL",
      description = "An RFC 3161 authority to get a timestamp on the checkpoint from.")
  List<String> authorityUrls = new ArrayList<>();

  @Option(
      names = "--tiles",
      paramLabel = "DIR",
      description = "Also export the ledger there, as tlog-tiles. A later run adds what is new.")
  @Nullable Path tiles;

  @Option(
      names = "--vkey",
      description = "Print the ledger's key as witnesses register it, in place of the checkpoint.")
  boolean vkey;

  @Override
  public int run(Shell shell) throws IOException {
    Optional<Witnesses> witnesses = policy.witnesses(shell);
    List<TimestampAuthority> authorities =
        authorityUrls.stream().map(TimestampAuthority::at).toList();
    try (Journal journal = ledger.open(shell)) {
      Ledger.Update update = journal.ledger().update();
      LedgerOptions.note(shell, update);
      Checkpoint checkpoint = update.checkpoint();
      boolean complete = true;
      if (witnesses.isPresent()) {
        Witnesses.Result result = witnesses.get().submit(journal.ledger());
        result.problems().forEach(shell::note);
        checkpoint =
            result.checkpoint().size() < checkpoint.size() ? checkpoint : result.checkpoint();
        complete = result.witnessed();
      }
      StoredLedger stored = journal.ledger().stored().orElseThrow();
      for (TimestampAuthority authority : authorities) {
        try {
          authority.stamp(stored);
        } catch (IOException e) {
          shell.note(Failure.describe(e));
          complete = false;
        }
      }
      if (tiles != null) {
        LedgerExport.tiles(stored, tiles);
      }
      if (vkey) {
        shell.println(NoteKey.log(checkpoint.origin(), journal.publicKey()).toString());
      } else {
        LedgerOptions.print(shell, checkpoint);
      }
      return complete ? 0 : 1;
    }
  }
}
