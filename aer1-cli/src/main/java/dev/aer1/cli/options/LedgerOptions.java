package dev.aer1.cli.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ledger.Ledger;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.format.AreaNames;
import dev.aer1.verify.tlog.Checkpoint;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** WRITER, for a command that works on an issuer's ledger. */
public final class LedgerOptions {
  @Mixin public WriterOptions writer = new WriterOptions();

  @Option(
      names = "--token",
      paramLabel = "NAME",
      description = "In a server's store: the ledger of the jobs that this token has logged.")
  public @Nullable String token;

  /** Opens the journal. The command itself tells of the ledger's failures. */
  public Journal open(Shell shell) throws IOException {
    JournalStore store = writer.store.open(shell);
    if (token != null) {
      String area = AreaNames.LOGGED + token;
      if (!store.areaNames().contains(area)) {
        throw new Failure(
            "no token " + token + " has logged a job in " + writer.store.place(shell));
      }
      store = store.area(area);
    } else {
      pointToTokens(shell, store);
    }
    return writer.signing(shell).store(store).build();
  }

  /** A checkpoint of a server's store itself covers none of the jobs that it has logged. */
  private static void pointToTokens(Shell shell, JournalStore store) throws IOException {
    List<String> options =
        store.areaNames().stream()
            .filter(area -> area.startsWith(AreaNames.LOGGED))
            .map(area -> "--token " + area.substring(AreaNames.LOGGED.length()))
            .sorted()
            .toList();
    if (options.isEmpty()) {
      return;
    }
    String advice =
        "a server keeps a separate ledger for each token's logged jobs. Run this with "
            + String.join(", and again with ", options);
    if (StoredLedger.list(store).isEmpty() && store.jobIds().isEmpty()) {
      throw new Failure(advice);
    }
    shell.note(advice);
  }

  /** Tells of the jobs that an update left out. */
  public static void note(Shell shell, Ledger.Update update) {
    update
        .refused()
        .forEach((jobId, why) -> shell.note("job " + jobId + " is not entered: " + why));
  }

  /** Prints a checkpoint exactly, since its signature covers every byte. */
  public static void print(Shell shell, Checkpoint checkpoint) throws IOException {
    shell.out().write(checkpoint.toString().getBytes(UTF_8));
  }
}
