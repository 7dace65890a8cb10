package dev.aer1.cli.read;

import dev.aer1.cli.options.JournalInput;
import dev.aer1.cli.options.KeyOptions;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.shell.Text;
import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import dev.aer1.server.pages.JobNotes;
import dev.aer1.server.pages.ReportFile;
import dev.aer1.verify.Report;
import dev.aer1.verify.Trust;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.read.CheckedJournal;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "report",
    header = "Write a job as one web page that checks itself.",
    description =
        "Embeds the journal, its signers' public keys from --key and --trust, its anchors and its proof from the ledger. Given a report, it draws the journal in it afresh.",
    footer =
        """

        It never replaces a file, and needs at least one signer's public key. A broken
        job still gets a report, which shows where it broke, and the exit code is 1.""")
public final class ReportCommand implements Action {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "A new owner-only file. Default: report.html.")
  Path output = Path.of("report.html");

  @Mixin JournalInput input = new JournalInput();
  @Mixin KeyOptions key = new KeyOptions();

  @Override
  public int run(Shell shell) throws IOException {
    if (Files.exists(output)) {
      throw new Failure(
          output + " exists already, and is never overwritten. Name another with -o.");
    }
    List<Anchor> anchors = input.keptAnchors(shell);
    ReportFile page = read(shell).withAnchors(anchors);
    Verifier verifier = input.expectingJob(shell, input.trust.verifier(shell, page.keys()));
    CheckedJournal journal = CheckedJournal.of(page::journal, page.holding(verifier));
    Report report = journal.report();
    if (page.keys().isEmpty() && !report.signers().isEmpty()) {
      throw new Failure(
          "nobody could check a report without the public key "
              + report.signers().get(0).keyId()
              + ". Give the signer's NAME.pub to --trust.");
    }
    withWhatTheStoreKnows(shell, page, journal).writeTo(output);
    shell.println("wrote " + Text.safe(output.toString()));
    for (VerifyingKey signer : page.keys()) {
      shell.println("fingerprint: " + signer.id());
    }
    if (report.verdict() == Verdict.FAILED || report.verdict() == Verdict.UNREADABLE) {
      shell.note(input.name(shell) + " " + report);
      return report.verdict().exitCode();
    }
    shell.note(
        "send the fingerprint separately from the file, so that the reader can confirm the signer");
    return 0;
  }

  private ReportFile withWhatTheStoreKnows(Shell shell, ReportFile page, CheckedJournal journal)
      throws IOException {
    JobNotes notes =
        JobNotes.NONE.withErasures(
            journal.report().job().map(job -> input.erasures(shell, job.id())).orElse(List.of()));
    for (Trust file : input.trust.files()) {
      notes = notes.withRevocations(file);
    }
    ReportFile noted = page.with(notes);
    try {
      return page.proof().isPresent()
          ? noted
          : input.proof(shell, journal).map(noted::withProof).orElse(noted);
    } catch (IOException | FormatException e) {
      shell.note("the report has no proof from the ledger: " + Failure.describe(e));
      return noted;
    }
  }

  private ReportFile read(Shell shell) throws IOException {
    List<VerifyingKey> keys = new ArrayList<>(input.trust.keys());
    key.publicKey(shell).ifPresent(keys::add);
    try (InputStream in = new BufferedInputStream(input.open(shell))) {
      if (!ReportFile.isPage(in)) {
        return ReportFile.of(in, keys);
      }
      ReportFile received = ReportFile.read(in);
      keys.addAll(received.keys());
      ReportFile fresh =
          ReportFile.of(received.journal(), keys)
              .withAnchors(received.anchors())
              .with(received.notes());
      return received.proof().map(fresh::withProof).orElse(fresh);
    } catch (FormatException e) {
      throw e.rule().equals("limit") ? tooLarge(shell, e) : Failure.in(input.name(shell), e);
    }
  }

  private Failure tooLarge(Shell shell, FormatException limit) {
    return new Failure(
        input.name(shell)
            + ": "
            + limit.getMessage()
            + ". 'aer1 export --job ID --as journal' writes a stored job's journal, and"
            + " 'aer1 publish --job ID --share' prints a link to its pages.");
  }
}
