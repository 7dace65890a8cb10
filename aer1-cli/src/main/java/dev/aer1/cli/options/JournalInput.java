package dev.aer1.cli.options;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.aer1.canonical.JsonStream;
import dev.aer1.canonical.Sha256;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Input;
import dev.aer1.cli.shell.Progress;
import dev.aer1.cli.shell.Shell;
import dev.aer1.journal.AnchorLog;
import dev.aer1.journal.ledger.ErasedLines;
import dev.aer1.journal.ledger.LedgerExport;
import dev.aer1.journal.store.FileNames;
import dev.aer1.journal.store.FileStore;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.Expected;
import dev.aer1.verify.Report;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.io.Utf8Input;
import dev.aer1.verify.read.CheckedJournal;
import dev.aer1.verify.tlog.TlogProof;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The job that a command reads, as a file or by its id, and the keys to verify it with. */
public final class JournalInput {
  @Parameters(
      paramLabel = "JOURNAL",
      arity = "0..1",
      description = "A file, or - for standard input.")
  public @Nullable Input file;

  @Option(
      names = "--job",
      paramLabel = "ID",
      description = "A job in the store, in place of a file. Default: $AER1_JOB.")
  public @Nullable String job;

  @Mixin public StoreOptions store = new StoreOptions();
  @Mixin public TrustOptions trust = new TrustOptions();

  public String name(Shell shell) {
    return file == null ? "job " + jobId(shell) : file.toString();
  }

  public CheckedJournal verify(Shell shell, UnaryOperator<Verifier> refine) throws IOException {
    Verifier verifier = expectingJob(shell, refine.apply(trust.verifier(shell)));
    Located journal = locate(shell);
    return verify(shell, journal.source(), journal.size(), verifier);
  }

  /** Opens the bytes as they are, unverified. */
  public InputStream open(Shell shell) throws IOException {
    return locate(shell).source().open();
  }

  /** Another job's file under this one's name must not pass for it. */
  public Verifier expectingJob(Shell shell, Verifier verifier) {
    return file == null ? verifier.expecting(Expected.job(jobId(shell))) : verifier;
  }

  private record Located(CheckedJournal.Source source, long size) {}

  private Located locate(Shell shell) throws IOException {
    if (file == null) {
      String id = jobId(shell);
      JournalStore jobs = store.open(shell);
      long size = sizeOf(jobs, id);
      if (size == 0) {
        throw store.noSuchJob(shell, id);
      }
      return new Located(() -> jobs.read(id), size);
    }
    if (job != null) {
      throw new Failure("give either a file or --job, not both");
    }
    Path path = rereadable(shell, file);
    return new Located(() -> Files.newInputStream(path), Files.size(path));
  }

  /** Returns the anchors beside the job, or beside the file as if its folder were a store. */
  public Optional<AnchorLog> anchorLog(Shell shell) {
    if (file == null) {
      return Optional.of(AnchorLog.of(store.open(shell), jobId(shell)));
    }
    Path path = Path.of(file.name()).toAbsolutePath();
    if (file.isStandard() || (Files.exists(path) && !Files.isRegularFile(path))) {
      return Optional.empty();
    }
    JournalStore folder = JournalStore.files(requireNonNull(path.getParent()));
    return Optional.of(AnchorLog.of(folder, anchorKey(path)));
  }

  /** Returns a sound job's proof from its store, or from its file's folder as if that were one. */
  public Optional<TlogProof> proof(Shell shell, CheckedJournal journal) throws IOException {
    Optional<Report.Job> read = journal.report().job();
    Optional<Receipt> first = journal.receipt(1);
    Optional<Receipt> last =
        read.isEmpty() ? Optional.empty() : journal.receipt(read.get().entries());
    if (first.isEmpty() || last.isEmpty() || (file != null && file.isStandard())) {
      return Optional.empty();
    }
    JournalStore jobs =
        file == null
            ? store.open(shell)
            : JournalStore.files(requireNonNull(Path.of(file.name()).toAbsolutePath().getParent()));
    return LedgerExport.proof(jobs, first.get(), last.get());
  }

  /** A name such as download.jsonl is used for one job after another, which share no anchors. */
  private static String anchorKey(Path file) {
    String name = String.valueOf(file.getFileName());
    JsonObject first;
    try (InputStream in = new Utf8Input(Files.newInputStream(file))) {
      first = JsonStream.of(in).next() instanceof JsonObject record ? record : JsonObject.EMPTY;
    } catch (FormatException | IOException unreadable) {
      // Whoever reads the job tells of that.
      first = JsonObject.EMPTY;
    }
    String id =
        first
            .object(Members.CHAIN)
            .string(Members.JOB_ID)
            .orElse(first.string(Members.ID).orElse(""));
    return FileNames.decode(name.replaceFirst("\\.jsonl$", ""))
        .filter(id::equals)
        .orElse("file-" + Sha256.hex((name + "/" + id).getBytes(UTF_8)));
  }

  /** Reads {@link #anchorLog}. A job can still be looked at if that fails. */
  public List<Anchor> keptAnchors(Shell shell) {
    try {
      Optional<AnchorLog> log = anchorLog(shell);
      return log.isPresent() ? log.get().read() : List.of();
    } catch (IOException | FormatException e) {
      shell.note("the anchors beside " + name(shell) + " cannot be read: " + Failure.describe(e));
      return List.of();
    }
  }

  /** Returns what the store says was erased from the job, also if that was named by its file. */
  public List<ErasedLines> erasures(Shell shell, String jobId) {
    try {
      if (file == null) {
        return ErasedLines.of(store.open(shell), jobId);
      }
      Path path = Path.of(file.name()).toAbsolutePath();
      FileStore folder = JournalStore.files(requireNonNull(path.getParent()));
      return folder.file(jobId).equals(path) ? ErasedLines.of(folder, jobId) : List.of();
    } catch (FormatException noFileName) {
      return List.of();
    } catch (IOException e) {
      shell.note("the erasures of " + name(shell) + " cannot be read: " + Failure.describe(e));
      return List.of();
    }
  }

  /** Finds a receipt by its position or its id. */
  public static Receipt entry(CheckedJournal journal, String seqOrId) throws IOException {
    Optional<Receipt> found =
        seqOrId.matches("[0-9]{1,18}")
            ? journal.receipt(Long.parseLong(seqOrId))
            : journal.receipt(seqOrId);
    return found.orElseThrow(
        () ->
            new Failure(
                "the journal has no entry "
                    + seqOrId
                    + ". 'aer1 show --full' gives positions and ids."));
  }

  private static CheckedJournal verify(
      Shell shell, CheckedJournal.Source source, long size, Verifier verifier) throws IOException {
    try (Progress progress = new Progress(shell, size)) {
      return CheckedJournal.of(() -> progress.watch(source.open()), verifier);
    }
  }

  private String jobId(Shell shell) {
    return shell
        .setting(job, "AER1_JOB")
        .orElseThrow(() -> new Failure("name a journal's file, or a job with --job ID"));
  }

  private static long sizeOf(JournalStore jobs, String id) throws IOException {
    try (JobLines lines = jobs.open(id)) {
      return lines.size();
    }
  }

  /**
   * A journal is verified before it is used, so what comes through a pipe is kept in a private
   * file.
   */
  private static Path rereadable(Shell shell, Input input) throws IOException {
    if (!input.isStandard() && Files.isRegularFile(Path.of(input.name()))) {
      return Path.of(input.name());
    }
    try (InputStream in = input.open(shell)) {
      Path copy = Files.createTempFile("aer1-", ".jsonl");
      copy.toFile().deleteOnExit();
      try (OutputStream out = Files.newOutputStream(copy)) {
        in.transferTo(out);
      }
      return copy;
    }
  }
}
