package dev.aer1.cli.admin;

import dev.aer1.cli.options.Database;
import dev.aer1.cli.options.DatabaseUrl;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.StoreCopy;
import dev.aer1.model.display.Wording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "copy",
    header = "Copy a whole store, between folders and databases.",
    description = {
      "Adds what the destination lacks, and reads it back. Changes nothing that is there, and can be"
          + " run again. Exits with 0 if the destination has everything, and with 1 after conflicts.",
      "The ledger goes on in the destination and is ended in the source, so this is a move, not a backup."
    },
    footer =
        """

        It copies jobs, anchors, the ids of deleted jobs, leases, and a server's
        tokens, links and jobs. It verifies no signature. A damaged job is copied as
        it is. Unfinished lines, .torn files and files that are not jobs stay behind,
        so keep the source if you need them. A source database's schema is upgraded.

        Each conflict is named on standard error, and the rest is still copied:
          - A job's line differs, or has a NUL or is too long. That job and its
            anchors stay as they are.
          - The destination has closed and deleted the job. It does not come back.
          - A server's record has changed in the destination, as when a token was
            revoked there. The record stays, and its job or token gets no new job.
          - Both sides have made a token of the same name. Nothing of the server's is
            copied, since its links would open the other token's jobs.""")
public final class CopyCommand implements Action {
  @Parameters(index = "0", paramLabel = "FROM", description = "A folder, or a PostgreSQL URL.")
  String from = "";

  @Parameters(index = "1", paramLabel = "TO", description = "A folder, or a PostgreSQL URL.")
  String to = "";

  @Override
  public int run(Shell shell) throws IOException {
    StoreCopy.Result result = StoreCopy.copy(open(shell, from, true), open(shell, to, false));
    result.notes().forEach(shell::note);
    result.conflicts().forEach(conflict -> shell.note("conflict: " + conflict));
    shell.println(
        "copied and read back %s of %s, %s and %s; %s"
            .formatted(
                Wording.count(result.lines(), "line"),
                Wording.count(result.jobs(), "job"),
                Wording.count(result.anchors(), "anchor"),
                Wording.count(result.values(), "other record"),
                Wording.count(result.conflicts().size(), "conflict")));
    return result.conflicts().isEmpty() ? 0 : 1;
  }

  private static JournalStore open(Shell shell, String place, boolean mustExist) {
    if (place.contains("://") || place.startsWith("jdbc:")) {
      return Database.open(new DatabaseUrl(place), shell);
    } else if (place.isEmpty()) {
      throw new Failure("a store's name is empty");
    }
    Path folder = Path.of(place);
    if (!Files.isDirectory(folder) && (mustExist || Files.exists(folder))) {
      throw new Failure(place + " is neither a folder nor a database's URL");
    }
    return JournalStore.files(folder);
  }
}
