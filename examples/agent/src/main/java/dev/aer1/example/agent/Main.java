package dev.aer1.example.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.audit.Audit;
import dev.aer1.journal.store.FileStore;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.server.pages.ReportFile;
import dev.aer1.verify.Identity;
import dev.aer1.verify.Report;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.audit.AuditReport;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.Calls;
import dev.aer1.verify.tlog.Checkpoint;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Records the agent's job and verifies it. Then it catches a changed byte, and a deleted job. */
public final class Main {
  private Main() {}

  /** Runs from the project's root, and writes to {@code target/example}. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    run(Path.of(""), Path.of("target", "example"), System.out);
  }

  /** Returns the job's file. */
  static Path run(Path project, Path folder, PrintStream out)
      throws IOException, InterruptedException {
    Identity identity = Identity.readOrCreate(folder.resolve("demo.key"));
    FileStore store = JournalStore.files(folder.resolve("receipts"));
    Path file;
    Checkpoint kept;
    try (Journal journal =
        Journal.builder().store(store).identity(identity).issuer("Demo").build()) {
      try (Job job = journal.start(Agent.GOAL)) {
        Workspace real = new LocalWorkspace(project, folder.resolve("findings.md"));
        Agent.work(ReceiptingToolWrapper.of(job).proxy(Workspace.class, real));
        file = store.file(job.id());
      }
      kept = journal.ledger().checkpoint();
    }

    out.printf("%n%s%n%n", Agent.GOAL);
    try (Stream<Call> calls = Calls.read(Files.newInputStream(file))) {
      calls.filter(call -> !call.isJournalEntry()).map(Main::describe).forEach(out::println);
    }

    Verifier verifier = Verifier.trusting(identity.key().publicKey());
    out.printf("%nThe journal, checked against the public key:%n");
    print(verifier.verify(file), out);
    out.printf("%nA copy in which one byte of line 4 was changed:%n");
    print(verifier.verify(withOneByteChanged(file, 4)), out);

    Audit audit = Audit.trusting(identity.key().publicKey()).withCheckpoint(kept);
    out.printf("%nThe whole store, audited against a checkpoint that was kept:%n");
    print(audit.run(store), out);
    out.printf("%nThe store with that job deleted:%n");
    print(withJobDeleted(file, audit, store), out);

    Path shown = folder.resolve("receipts").resolve(file.getFileName());
    out.printf(
        "%nSee for yourself:%n  ./aer1 show --trust %s %s%n", folder.resolve("demo.pub"), shown);

    Path report = folder.resolve("report.html");
    ReportFile.of(file, identity.key().publicKey()).writeTo(report);
    out.printf(
        "%nOr open %s in a browser, and paste this fingerprint:%n  %s%n",
        report, identity.key().publicKey().id());
    return file;
  }

  private static String describe(Call call) {
    String inputs = JsonForm.RFC_8785.text(call.inputs().orElseThrow());
    return "  %-17s %-13s %-10s %4d ms  %s"
        .formatted(
            call.provenance().badge(),
            call.tool().name(),
            call.outcome().orElseThrow().word(),
            call.duration().orElseThrow().toMillis(),
            inputs.length() > 44 ? inputs.substring(0, 41) + "..." : inputs);
  }

  private static void print(Report report, PrintStream out) {
    report.toString().lines().forEach(line -> out.println("  " + line));
  }

  private static void print(AuditReport report, PrintStream out) {
    out.println("  " + report);
    report.findings().forEach(finding -> out.println("  " + finding));
  }

  /** Puts the job back afterwards, so that it can still be looked at. */
  private static AuditReport withJobDeleted(Path file, Audit audit, FileStore store)
      throws IOException {
    Path aside = Files.move(file, file.resolveSibling(file.getFileName() + ".deleted"));
    try {
      return audit.run(store);
    } finally {
      Files.move(aside, file);
    }
  }

  private static byte[] withOneByteChanged(Path file, int line) throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(file));
    StringBuilder changed = new StringBuilder(lines.get(line - 1));
    int inPayload = 100;
    changed.setCharAt(inPayload, changed.charAt(inPayload) == 'A' ? 'B' : 'A');
    lines.set(line - 1, changed.toString());
    return String.join("\n", lines).getBytes(UTF_8);
  }
}
