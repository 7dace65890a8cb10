package dev.aer1.cli.remove;

import dev.aer1.cli.options.KeyOptions;
import dev.aer1.cli.options.ServerOptions;
import dev.aer1.cli.options.SignerOptions;
import dev.aer1.cli.options.StoreOptions;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.shell.Text;
import dev.aer1.client.Aer1Client;
import dev.aer1.journal.Journal;
import dev.aer1.journal.RemovalException;
import dev.aer1.journal.RemovedJob;
import dev.aer1.journal.store.FileStore;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.format.AreaNames;
import dev.aer1.model.display.Wording;
import dev.aer1.server.Tokens;
import dev.aer1.verify.Trust;
import dev.aer1.verify.VerifyingKey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What erase and retire share. No variable names the job, as what they do cannot be undone. */
abstract class RemovalCommand implements Action {
  @Mixin StoreOptions place = new StoreOptions();
  @Mixin KeyOptions key = new KeyOptions();
  @Mixin SignerOptions signer = new SignerOptions();
  @Mixin ServerOptions server = new ServerOptions();

  @Option(names = "--job", paramLabel = "ID", description = "The job.")
  @Nullable String job;

  @Option(
      names = "--reason",
      paramLabel = "TEXT",
      required = true,
      description =
          "Why. It is kept, and shown to auditors and the job's readers, so name no person.")
  String reason = "";

  @Option(names = "--yes", description = "Do it. Without this, it only shows what would go.")
  boolean yes;

  @Option(
      names = "--logged-by",
      paramLabel = "TOKEN",
      description =
          "In a server's store, with its key: the jobs that the token of this name logged.")
  @Nullable String loggedBy;

  long jobs;
  long lines;

  /** Reads the arguments, before anything is touched. */
  abstract void prepare(Shell shell) throws IOException;

  /** Removes, or without {@link #yes} previews. */
  abstract void remove(Journal journal) throws IOException;

  /** Says what goes, as the object of {@link #verb}. */
  abstract String describe(RemovedJob removed);

  abstract String total();

  abstract String verb();

  /** Tells of what the user may have meant, and stays. */
  abstract void noteWhatStays(Shell shell, JournalStore store) throws IOException;

  @Override
  public int run(Shell shell) throws IOException {
    prepare(shell);
    JournalStore store = store(shell);
    KeyOptions.Keys keys = key.read(shell);
    Trust trust =
        signer.trust(shell).stream()
            .reduce(Trust.of(keys.signer().versions().toArray(VerifyingKey[]::new)), Trust::plus);
    Aer1Client client = server.isNamed(shell) && loggedBy == null ? server.client(shell) : null;
    int exitCode = 0;
    Journal.Builder builder =
        Journal.builder().store(store).identity(keys.signer(), keys.secret()).trust(trust);
    signer.issuer(shell).ifPresent(builder::issuer);
    try (Journal journal = builder.build()) {
      remove(journal);
    } catch (RemovalException e) {
      shell.out().flush();
      e.refused().forEach((id, why) -> shell.note("left as it is: job " + id + " " + why));
      if (e.count() > e.refused().size()) {
        shell.note("left as they are: " + (e.count() - e.refused().size()) + " more jobs");
      }
      exitCode = Failure.EXIT_CODE;
    }
    if (jobs > 0 || exitCode == 0) {
      summarize(shell, store, client != null);
    }
    if (yes && client != null) {
      publish(shell, client, store);
    }
    return exitCode;
  }

  /** Prints a job as soon as it is done. */
  void tell(Shell shell, RemovedJob removed) {
    jobs++;
    lines += removed.count();
    try {
      shell.println(Text.safe(done() + " " + describe(removed)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String done() {
    return yes ? verb() + "d" : "would " + verb();
  }

  private void summarize(Shell shell, JournalStore store, boolean withServer) throws IOException {
    if (jobs == 0) {
      shell.println("There is nothing to " + verb() + " in the store.");
    } else {
      shell.println(
          "In all: "
              + done()
              + " "
              + total()
              + "."
              + (yes ? "" : " Nothing was changed; add --yes to do it."));
    }
    shell.println(
        "Not reached: backups, archives, exports and reports, "
            + (store instanceof FileStore
                ? "the disk's freed blocks"
                : "PostgreSQL's dead rows (until VACUUM), its WAL and its logs")
            + (withServer
                ? ", and copies on other servers."
                : ", and published copies (see --server)."));
    shell.out().flush();
    noteWhatStays(shell, store);
  }

  private void publish(Shell shell, Aer1Client client, JournalStore store) throws IOException {
    try {
      long taken = client.publishRemovals(store);
      shell.println("The server took " + Wording.count(taken, "new removal") + ".");
    } catch (IOException e) {
      throw new Failure(
          "the server may still have what was removed here: "
              + Failure.describe(e)
              + ". Run this again, or 'aer1 publish removals'.",
          e);
    }
  }

  private JournalStore store(Shell shell) throws IOException {
    JournalStore store = place.open(shell);
    if (store instanceof FileStore && !Files.isDirectory(Path.of(place.place(shell)))) {
      throw new Failure("there is no folder " + place.place(shell));
    } else if (loggedBy == null) {
      return store;
    } else if (Tokens.in(store).list().stream().noneMatch(token -> token.name().equals(loggedBy))) {
      throw new Failure("there is no token " + loggedBy + " in " + place.place(shell));
    }
    return store.area(AreaNames.LOGGED + loggedBy);
  }
}
