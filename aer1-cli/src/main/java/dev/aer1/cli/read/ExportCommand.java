package dev.aer1.cli.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.aer1.cli.options.JournalInput;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.shell.Text;
import dev.aer1.model.Commitment;
import dev.aer1.verify.read.CheckedJournal;
import dev.aer1.verify.read.Export;
import dev.aer1.verify.tlog.TlogProof;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "export",
    header = "Write a job in another shape.",
    description = "Verifies the journal first, and exports none that fails.",
    footer =
        """

        Shapes:
          - journal: the signed lines, as they are.
          - receipt: one line. Verify it with --trust and --receipt.
          - commitment: a closed job's id, root hash and count of entries. Keep it out
            of the issuer's reach, and give it to verify as --commitment.
          - timeline: a closed job's entries, with payloads and without signatures.
            Verify it with --commitment.
          - workflow: a closed job's goal, and each call's tool, outcome and hash. Its
            status is the reason for closing, and its output is the last call's.
            Verify it with --steps JOURNAL.
          - withheld: every line without its payload. The job's id and each call's
            time, badge and tool remain.
          - proof: the path from the job's ledger entry to a checkpoint. Verify it
            together with the journal.

        A timeline, a workflow or a withheld copy is at best intact.""")
public final class ExportCommand implements Action {
  enum Shape {
    JOURNAL,
    TIMELINE,
    COMMITMENT,
    WORKFLOW,
    RECEIPT,
    WITHHELD,
    PROOF
  }

  @Option(
      names = "--as",
      paramLabel = "SHAPE",
      required = true,
      description =
          "journal (as it is), timeline (section 7), commitment, workflow (section 8), receipt (one line), withheld (a copy without payloads), or proof (a .tlog-proof that it is in the ledger).")
  Shape shape = Shape.TIMELINE;

  @Option(
      names = "--entry",
      paramLabel = "SEQ|ID",
      description = "For a receipt: its position or its id.")
  @Nullable String entry;

  @Option(
      names = "--verify-url",
      paramLabel = "URL",
      description = "For a workflow: where a reader can check it.")
  @Nullable String verifyUrl;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "A new owner-only file. Default: standard output.")
  @Nullable Path output;

  @Mixin JournalInput input = new JournalInput();

  @Override
  public int run(Shell shell) throws IOException {
    // An --entry that was ignored would hand over a whole job where one call was meant.
    requireExactlyFor(Shape.RECEIPT, entry, "--entry SEQ|ID");
    requireExactlyFor(Shape.WORKFLOW, verifyUrl, "--verify-url URL");
    if (output != null && Files.exists(output)) {
      throw new Failure(output + " exists already, and is never overwritten");
    }
    CheckedJournal journal = input.verify(shell, verifier -> verifier);
    if (journal.isBroken()) {
      shell.note(input.name(shell) + " was not exported: " + journal.report());
      return journal.report().verdict().exitCode();
    }
    if (output == null) {
      write(shell, journal, shell.out());
    } else {
      writeFile(shell, journal, output);
    }
    if (input.trust.trust.isEmpty()) {
      shell.note(
          "hashes and links hold; no signature was checked, for that needs --trust NAME.pub");
    }
    return 0;
  }

  private void requireExactlyFor(Shape owner, @Nullable String value, String option) {
    if ((shape == owner) == (value == null)) {
      String as = "--as " + owner.name().toLowerCase(Locale.ROOT);
      throw new Failure(value == null ? as + " needs " + option : option + " is only for " + as);
    }
  }

  /** The file appears whole or not at all: half a journal would pass for an open job. */
  private void writeFile(Shell shell, CheckedJournal journal, Path file) throws IOException {
    Path folder = requireNonNull(file.toAbsolutePath().getParent());
    if (!Files.isDirectory(folder)) {
      throw new Failure("there is no folder " + folder + " for --output");
    }
    Path draft = Files.createTempFile(folder, ".aer1-", ".part");
    draft.toFile().deleteOnExit();
    try {
      try (OutputStream out = Files.newOutputStream(draft)) {
        write(shell, journal, out);
      }
      Files.move(draft, file);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private void write(Shell shell, CheckedJournal journal, OutputStream out) throws IOException {
    Export export = Export.of(journal);
    switch (shape) {
      case JOURNAL -> export.journal(out);
      case TIMELINE -> export.timeline(out);
      case WITHHELD -> export.withheld(out);
      case WORKFLOW -> export.workflow(requireNonNull(verifyUrl), out);
      case RECEIPT -> export.receipt(JournalInput.entry(journal, requireNonNull(entry)).id(), out);
      case PROOF -> out.write(proof(shell, journal).toString().getBytes(UTF_8));
      case COMMITMENT -> {
        Commitment commitment = export.commitment(Instant.now().truncatedTo(ChronoUnit.SECONDS));
        out.write((Text.json(commitment.toJson()) + "\n").getBytes(UTF_8));
      }
    }
  }

  private TlogProof proof(Shell shell, CheckedJournal journal) throws IOException {
    return input
        .proof(shell, journal)
        .orElseThrow(
            () ->
                new Failure(
                    "no ledger beside "
                        + input.name(shell)
                        + " has it as it is now. Run 'aer1 checkpoint' on its store first."));
  }
}
