package dev.aer1.benchmarks;

import dev.aer1.benchmarks.harness.Contender;
import dev.aer1.benchmarks.harness.Lab;
import dev.aer1.benchmarks.harness.Program;
import dev.aer1.benchmarks.harness.Row;
import dev.aer1.benchmarks.harness.Target;
import dev.aer1.benchmarks.harness.Timing;
import dev.aer1.benchmarks.plain.PlainVerifier;
import dev.aer1.verify.VerifyingKey;
import java.nio.file.Path;
import java.util.List;

/** Whole jobs of 1 KB calls, from a file. */
final class VerifyRows {
  private VerifyRows() {}

  static List<Row> rows() {
    return List.of(
        new Row(
            "verify/job",
            "Verify a job of 100,000 receipts, warm",
            "plain assembly",
            Target.faster(15),
            VerifyRows::warm),
        new Row(
            "verify/command",
            "`aer1 verify`, 300,000 receipts, whole process",
            "Python, checking no signature",
            Target.faster(3),
            VerifyRows::command));
  }

  private static Timing warm(Lab lab) throws Exception {
    Issuer issuer = new Issuer(lab);
    Path job = issuer.closedJob(100_000);
    Path shortJob = issuer.closedJob(500);
    lab.race(ours(issuer, shortJob), plain(issuer, shortJob));
    ours(issuer, job).turn();
    return lab.rounds(3, ours(issuer, job), plain(issuer, job));
  }

  static Contender ours(Issuer issuer, Path job) {
    return Contender.once(() -> Issuer.requireVerified(issuer.verifier().verify(job)));
  }

  private static Contender plain(Issuer issuer, Path job) {
    VerifyingKey key = issuer.key().publicKey();
    return Contender.once(() -> new PlainVerifier(key.toBytes(), key.id()).verify(job));
  }

  private static Timing command(Lab lab) throws Exception {
    Path script = lab.publicData("tools/baseline_verify.py");
    Issuer issuer = new Issuer(lab);
    Path job = issuer.closedJob(300_000);
    return lab.rounds(
        3,
        lab.aer1("verify", "--trust", issuer.trustFile(), job),
        Program.of("python3", script, job));
  }
}
