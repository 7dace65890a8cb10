package dev.aer1.cli.read;

import dev.aer1.cli.options.AnchorOptions;
import dev.aer1.cli.options.ServerOptions;
import dev.aer1.cli.options.TrustOptions;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Input;
import dev.aer1.cli.shell.Progress;
import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.view.InputVerdict;
import dev.aer1.cli.view.ReportView;
import dev.aer1.client.ClientException;
import dev.aer1.client.Fetched;
import dev.aer1.client.Remote;
import dev.aer1.journal.store.FileNames;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.JsonString;
import dev.aer1.server.pages.ReportFile;
import dev.aer1.verify.Report;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.tlog.TlogProof;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "verify",
    header = "Check journals, reports, receipts, timelines, workflows and bundles.",
    description = "Exits with the worst verdict: 0 verified, 3 intact, 2 unreadable, 1 failed.")
public final class VerifyCommand implements Action {
  @Mixin TrustOptions trust = new TrustOptions();

  @Mixin Fingerprints fingerprints = new Fingerprints();

  @Option(names = "--receipt", description = "Let one line of a job, alone, be verified.")
  boolean receipt;

  @Option(names = "--integrity-only", description = "Exit with 0 for intact too.")
  boolean integrityOnly;

  @Option(names = "--json", description = "Print one line of JSON for each input, in order.")
  boolean json;

  @Option(
      names = "--steps",
      paramLabel = "FILE",
      description = "Receipts to compare a workflow's steps with.")
  List<Path> steps = new ArrayList<>();

  @Mixin AnchorOptions anchors = new AnchorOptions();
  @Mixin ProofOptions proofs = new ProofOptions();
  @Mixin ExpectOptions expect = new ExpectOptions();

  @Option(
      names = "--url-file",
      paramLabel = "FILE",
      description =
          "URLs to check, one a line, or - for standard input. It keeps share links out of the list of processes.")
  @Nullable Input urlFile;

  @Parameters(
      paramLabel = "INPUT",
      arity = "0..*",
      description =
          "A file, a folder of *.jsonl files, a URL, or - for standard input. Only a URL's own host is contacted.")
  List<Input> inputs = new ArrayList<>();

  @Override
  public int run(Shell shell) throws IOException {
    List<String> urls = urlFile == null ? List.of() : urlFile.readLines(shell);
    if (urlFile != null && urls.isEmpty()) {
      throw new Failure(urlFile + " holds no URL");
    } else if (urlFile == null && inputs.isEmpty()) {
      throw new Failure("name an INPUT: a file, a URL or -. Run 'aer1 verify --help'.");
    }
    List<Input> all = new ArrayList<>();
    for (Input input : inputs) {
      if (input.name().toLowerCase(Locale.ROOT).endsWith(TlogProof.SUFFIX) && !input.isUrl()) {
        proofs.files.add(Path.of(input.name()));
      } else {
        all.addAll(expand(input));
      }
    }
    if (!proofs.files.isEmpty() && all.size() + urls.size() != 1) {
      throw new Failure("a proof is checked against its job, so name that one input with it");
    } else if (!anchors.files.isEmpty() && all.size() + urls.size() > 1) {
      throw new Failure("an anchor names no job and fails any other, so --anchor takes one input");
    }
    Verifier verifier = verifier(shell, List.of());
    NavigableMap<Verdict, Long> counts = new TreeMap<>();
    for (Input input : all) {
      Verdict verdict =
          input.isUrl() ? checkUrl(shell, input.name()) : checkFile(shell, verifier, input);
      counts.merge(verdict, 1L, Long::sum);
    }
    for (String url : urls) {
      counts.merge(checkUrl(shell, url), 1L, Long::sum);
    }
    if (!json && all.size() + urls.size() > 1) {
      new ReportView(shell).printTotal(counts);
    }
    if (!json && !inputs.containsAll(all)) {
      shell.println("Each job was checked alone. 'aer1 audit' also checks that none is missing.");
    }
    return exitCode(counts.lastKey(), integrityOnly);
  }

  /**
   * Returns a folder's journals by name. Any other input, or a folder with none, stays as it is.
   */
  private static List<Input> expand(Input input) throws IOException {
    if (!input.isFolder() || !Files.isReadable(Path.of(input.name()))) {
      return List.of(input);
    }
    try (Stream<Path> files = Files.list(Path.of(input.name()))) {
      List<Input> journals =
          files.filter(FileNames::isJournal).map(Path::toString).sorted().map(Input::new).toList();
      return journals.isEmpty() ? List.of(input) : journals;
    }
  }

  private Verdict checkFile(Shell shell, Verifier verifier, Input input) throws IOException {
    return print(
        shell,
        input,
        InputVerdict.of(fingerprints.excuseMissingKey(verify(shell, verifier, input))));
  }

  private Verdict checkUrl(Shell shell, String url) throws IOException {
    Remote remote;
    try {
      remote = Remote.at(url);
    } catch (IllegalArgumentException e) {
      return print(
          shell,
          new Input("a URL"),
          InputVerdict.of(Report.unreadable("url", Failure.describe(e))));
    }
    return print(shell, new Input(remote.toString()), fetch(shell, remote));
  }

  private InputVerdict fetch(Shell shell, Remote remote) throws IOException {
    try {
      Fetched fetched =
          remote.verify(
              verifier(shell, fingerprints.ids.isEmpty() ? List.of() : remote.untrustedKeys()));
      Report excused = fingerprints.excuseMissingKey(fetched.content());
      boolean revoked =
          fetched.checks().stream()
              .anyMatch(finding -> finding.check().equals("revoked_at_server"));
      return revoked || excused.verdict() == fetched.content().verdict()
          ? InputVerdict.of(fetched)
          : InputVerdict.of(excused);
    } catch (ClientException e) {
      return InputVerdict.of(Report.unreadable("fetch", Failure.describe(e)));
    }
  }

  private Verdict print(Shell shell, Input input, InputVerdict judged) throws IOException {
    Input shown = new Input(ServerOptions.hideIn(input.name()));
    if (json) {
      shell.println(judged.json().get().with("input", new JsonString(shown.name())));
    } else {
      new ReportView(shell).print(shown.toString(), judged);
    }
    shell.out().flush();
    return judged.verdict();
  }

  static int exitCode(Verdict verdict, boolean integrityOnly) {
    return integrityOnly && verdict == Verdict.INTACT ? 0 : verdict.exitCode();
  }

  private Verifier verifier(Shell shell, List<VerifyingKey> embedded) throws IOException {
    Verifier verifier =
        trust
            .verifier(shell, fingerprints.select(embedded))
            .expecting(expect.expected())
            .withStepReceipts(steps.toArray(Path[]::new));
    return anchors.read().apply(proofs.addTo(receipt ? verifier.singleReceipt() : verifier));
  }

  private Report verify(Shell shell, Verifier verifier, Input input) throws IOException {
    if (input.isStandard()) {
      InputStream in = new BufferedInputStream(shell.in());
      return ReportFile.isPage(in) ? verifyPage(shell, input, in) : verifier.verify(in);
    }
    Path file = Path.of(input.name());
    if (input.isFolder() && Files.isReadable(file)) {
      return Report.unreadable("empty", "the folder holds no *.jsonl file");
    } else if (Files.isRegularFile(file) && Files.isReadable(file)) {
      try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
        if (ReportFile.isPage(in)) {
          return verifyPage(shell, input, in);
        }
      }
    }
    return verifyFile(shell, verifier, file);
  }

  private Report verifyPage(Shell shell, Input input, InputStream html) throws IOException {
    ReportFile page;
    try {
      page = ReportFile.read(html);
    } catch (FormatException e) {
      return Report.unreadable("report", Failure.describe(e));
    }
    shell.note(
        input
            + " is a web page: the verdict is on the journal in it, not on the text that it shows. 'aer1 report' draws that journal afresh.");
    return page.holding(verifier(shell, page.keys())).verify(page.journal());
  }

  private static Report verifyFile(Shell shell, Verifier verifier, Path file) throws IOException {
    long size = file.toFile().length();
    if (Progress.isWanted(shell, size) && Files.isReadable(file)) {
      try (Progress progress = new Progress(shell, size);
          InputStream in = progress.watch(Files.newInputStream(file))) {
        Report report = verifier.verify(in);
        // Given the path, the verifier can tell a writer at work from damage.
        if (report.verdict() != Verdict.FAILED || Files.size(file) == size) {
          return report;
        }
      }
    }
    return verifier.verify(file);
  }
}
