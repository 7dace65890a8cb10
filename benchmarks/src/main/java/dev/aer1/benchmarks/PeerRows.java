package dev.aer1.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.aer1.benchmarks.harness.Contender;
import dev.aer1.benchmarks.harness.Lab;
import dev.aer1.benchmarks.harness.Program;
import dev.aer1.benchmarks.harness.Row;
import dev.aer1.benchmarks.harness.Target;
import dev.aer1.benchmarks.harness.Timing;
import dev.aer1.benchmarks.plain.Plain;
import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.Verifier;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The same 1 KB calls, signed and verified by npm's {@code @peac/crypto} in a Node process. */
final class PeerRows {
  private static final String PACKAGE = "@peac/crypto@0.16.4";
  private static final String AGAINST = "npm `@peac/crypto`";

  private PeerRows() {}

  static List<Row> rows() {
    return List.of(
        new Row(
            "peer/sign",
            "Wrap a 1 KB call, beside a peer's signing",
            AGAINST,
            Target.faster(10),
            PeerRows::sign),
        new Row(
            "peer/verify",
            "Verify one receipt, beside a peer",
            AGAINST,
            Target.faster(3),
            PeerRows::verify));
  }

  private static Timing sign(Lab lab) throws Exception {
    Issuer issuer = new Issuer(lab);
    List<Call> calls = Call.generate(100, 1 << 10);
    return race(lab, WrapRows.ours(lab, issuer, issuer.key(), calls), "sign", calls);
  }

  private static Timing verify(Lab lab) throws Exception {
    Issuer issuer = new Issuer(lab);
    List<Call> calls = Call.generate(100, 1 << 10);
    Verifier verifier = issuer.verifier();
    Contender ours =
        lab.loop(receipts(issuer, calls), bytes -> Issuer.requireVerified(verifier.verify(bytes)));
    return race(lab, ours, "verify", calls);
  }

  /** Returns a receipt of each call, in no job. */
  static List<byte[]> receipts(Issuer issuer, List<Call> calls) {
    List<byte[]> receipts = new ArrayList<>();
    try (Journal journal = issuer.journal(JournalStore.memory())) {
      ReceiptingToolWrapper tools =
          ReceiptingToolWrapper.withoutJob(
              journal, receipt -> receipts.add(JsonForm.RFC_8785.write(receipt.toJson())));
      calls.forEach(call -> call.through(tools));
    }
    return receipts;
  }

  private static Timing race(Lab lab, Contender ours, String operation, List<Call> calls)
      throws Exception {
    Path inputs = Files.write(lab.scratch().resolve("calls.json"), Plain.bytes(calls));
    Process node = Program.of("node", install(lab), inputs).start();
    try (BufferedWriter requests = node.outputWriter(UTF_8);
        BufferedReader answers = node.inputReader(UTF_8)) {
      Contender theirs =
          () -> {
            requests.write(operation + " " + Lab.TURN.toNanos() + "\n");
            requests.flush();
            return Double.parseDouble(requireNonNull(answers.readLine(), "node has stopped"));
          };
      lab.rounds(30, theirs); // Its JIT cannot be asked whether it is done.
      return lab.race(ours, theirs);
    }
  }

  /** Returns the script, which lies beside the package. */
  private static Path install(Lab lab) throws IOException, InterruptedException {
    Path folder = lab.folder("npm");
    if (!Files.isDirectory(folder.resolve("node_modules/@peac/crypto"))) {
      Program.of("npm", "install", "--prefix=" + folder, "--cache=" + folder.resolve("cache"))
          .with("--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock")
          .with("--no-update-notifier", "--loglevel=error", PACKAGE)
          .turn();
    }
    try (InputStream script = requireNonNull(PeerRows.class.getResourceAsStream("peac.mjs"))) {
      return Files.write(folder.resolve("peac.mjs"), script.readAllBytes());
    }
  }
}
