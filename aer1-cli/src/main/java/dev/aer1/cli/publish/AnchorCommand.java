package dev.aer1.cli.publish;

import dev.aer1.cli.options.JournalInput;
import dev.aer1.cli.options.KeyOptions;
import dev.aer1.cli.options.WitnessOptions;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.shell.Terminal;
import dev.aer1.cli.shell.Text;
import dev.aer1.client.anchor.Anchorer;
import dev.aer1.journal.AnchorLog;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Anchor;
import dev.aer1.model.Receipt;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.Report;
import dev.aer1.verify.read.CheckedJournal;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "anchor",
    header = "Leave a job's digest with relays or timestamp authorities.",
    description = "Asks only those who do not have it yet. Exits with 0 if all have it, else 1.",
    footer =
        """

        A single job is verified first; --all does not verify. A relay or authority
        that gives no answer is not asked again in that run.

        $AER1_TSA and $AER1_RELAY hold URLs separated by spaces, and apply only if
        neither option is given. Commands that verify ignore them. A user and password
        in a URL are sent as Basic credentials, and are never stored or printed.

        For a file that is not named after its job, the anchors are kept in
        .areas/anchors.d beside it, under a hash of its name and the job's id.""")
public final class AnchorCommand implements Action {
  @Mixin JournalInput input = new JournalInput();
  @Mixin WitnessOptions witnesses = new WitnessOptions();
  @Mixin KeyOptions key = new KeyOptions();

  @Option(names = "--all", description = "Anchor every job of the store, as far as it goes.")
  boolean all;

  @Option(
      names = "--entry",
      paramLabel = "SEQ|ID",
      description = "Anchor one receipt, not the job.")
  @Nullable String entry;

  @Option(
      names = "--print",
      description = "Print the anchors that are kept, for 'verify --anchor'. Contacts no one.")
  boolean print;

  /** The witnesses that gave no answer, each of which would cost a time-out for every job. */
  private final Set<String> silent = new HashSet<>();

  @Override
  public int run(Shell shell) throws IOException {
    if (all && (print || entry != null || input.file != null || input.job != null)) {
      throw new Failure("--all goes with no file, --job, --entry or --print");
    }
    if (print) {
      return print(shell);
    }
    Anchorer anchorer =
        witnesses
            .anchorer(shell)
            .orElseThrow(
                () -> new Failure("name a relay with --relay URL, or an authority with --tsa URL"))
            .build();
    IssuerSecret secret = witnesses.secret(shell, key);
    boolean done =
        all
            ? anchorAll(shell, anchorer, secret)
            : anchor(shell, input.name(shell), anchorer, log(shell), subject(shell), secret);
    return done ? 0 : 1;
  }

  private boolean anchorAll(Shell shell, Anchorer anchorer, @Nullable IssuerSecret secret)
      throws IOException {
    JournalStore store = input.store.open(shell);
    Map<String, String> skipped = new TreeMap<>();
    Set<String> unanchored = new HashSet<>();
    skipped.putAll(
        input.store.forEachPage(
            shell,
            JobQuery.ALL,
            page -> {
              for (JobSummary job : page) {
                AnchorLog log = AnchorLog.of(store, job.id());
                Anchor.Prefix end = new Anchor.Prefix(job.entries(), job.rootHash());
                try {
                  if (!anchor(shell, "job " + job.id(), anchorer, log, end, secret)) {
                    unanchored.add(job.id());
                  }
                } catch (IOException e) {
                  skipped.put(job.id(), Failure.describe(e));
                }
              }
            }));
    skipped.forEach((id, fault) -> shell.note("cannot anchor job " + id + ": " + fault));
    return unanchored.isEmpty() && skipped.isEmpty();
  }

  private boolean anchor(
      Shell shell,
      String name,
      Anchorer anchorer,
      AnchorLog log,
      Anchor.Subject subject,
      @Nullable IssuerSecret secret)
      throws IOException {
    List<Anchorer.Attempt> attempts = anchorer.anchor(subject, log, secret, silent);
    shell.println(Text.safe(name) + ": " + subject.describe() + status(log, subject));
    for (Anchorer.Attempt attempt : attempts) {
      if (attempt.silent()) {
        silent.add(attempt.witness());
      }
      String mark =
          attempt.anchored()
              ? shell.terminal().paint(Terminal.Style.GOOD, "anchored    ")
              : shell.terminal().paint(Terminal.Style.BAD, "not anchored");
      shell.println("  " + mark + " " + Text.safe(attempt.witness() + ": " + attempt.message()));
    }
    shell.out().flush();
    return attempts.stream().allMatch(Anchorer.Attempt::anchored);
  }

  private static String status(AnchorLog log, Anchor.Subject subject) throws IOException {
    for (Anchor anchor : log.read()) {
      if (anchor.subject().equals(subject) && anchor.proof() instanceof Anchor.Nostr nostr) {
        return ", Nostr event " + nostr.eventId() + " is " + nostr.status().word();
      }
    }
    return "";
  }

  private Anchor.Subject subject(Shell shell) throws IOException {
    CheckedJournal journal = input.verify(shell, verifier -> verifier);
    Report report = journal.report();
    if (journal.isBroken()) {
      throw new Failure(input.name(shell) + " is not anchored, for its verdict is " + report);
    }
    if (input.file != null) {
      // A writer may not have synced what was just read, and a crash must not take an anchored
      // line.
      try (FileChannel file = FileChannel.open(Path.of(input.file.name()))) {
        file.force(false);
      }
    }
    if (entry != null) {
      return Anchor.Fingerprint.of(JournalInput.entry(journal, entry));
    }
    boolean oneLine =
        report.checks().stream().anyMatch(finding -> finding.check().equals("one_line"));
    if (oneLine || report.kind() == Report.Kind.RECEIPT) {
      try (Stream<Receipt> receipts = journal.receipts()) {
        return Anchor.Fingerprint.of(receipts.findFirst().orElseThrow());
      }
    }
    Report.Job job =
        report
            .job()
            .orElseThrow(
                () -> new Failure(input.name(shell) + " is neither a job nor one receipt"));
    return new Anchor.Prefix(job.entries(), job.rootHash());
  }

  private int print(Shell shell) throws IOException {
    List<Anchor> anchors = log(shell).read();
    if (anchors.isEmpty()) {
      throw new Failure(input.name(shell) + " has no anchors");
    }
    for (Anchor anchor : anchors) {
      shell.println(anchor.toJson());
    }
    return 0;
  }

  private AnchorLog log(Shell shell) {
    return input
        .anchorLog(shell)
        .orElseThrow(
            () ->
                new Failure(
                    "anchors are kept beside a file, and " + input.name(shell) + " is none"));
  }
}
