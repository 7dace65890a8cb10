package dev.aer1.benchmarks;

import dev.aer1.benchmarks.harness.Contender;
import dev.aer1.benchmarks.harness.Lab;
import dev.aer1.benchmarks.harness.Row;
import dev.aer1.benchmarks.harness.Target;
import dev.aer1.benchmarks.plain.PlainRecorder;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.Signer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One read-only call: captured, redacted, signed, and chained in memory. */
final class WrapRows {
  private WrapRows() {}

  static List<Row> rows() {
    return List.of(
        row("wrap/1kb", "Wrap a read-only call, 1 KB", 2, 100, 1 << 10, false),
        row("wrap/1kb-native", "Wrap it, signing with Corretto", 3, 100, 1 << 10, true),
        row("wrap/64kb", "Wrap a read-only call, 64 KB", 4, 20, 64 << 10, false));
  }

  private static Row row(
      String id, String work, double target, int count, int bytes, boolean corretto) {
    return new Row(
        id,
        work,
        "plain assembly",
        Target.faster(target),
        lab -> {
          Issuer issuer = new Issuer(lab);
          Signer signer = corretto ? issuer.nativeSigner() : issuer.key();
          List<Call> calls = Call.generate(count, bytes);
          return lab.race(ours(lab, issuer, signer, calls), plain(lab, issuer, calls));
        });
  }

  /** Records in a new job in each turn, so that the heap does not fill. */
  static Contender ours(Lab lab, Issuer issuer, Signer signer, List<Call> calls) {
    return () -> {
      try (Journal journal = issuer.journal(JournalStore.memory(), signer)) {
        ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(journal.start("Search"));
        return lab.loop(calls, call -> call.through(tools)).turn();
      }
    };
  }

  private static Contender plain(Lab lab, Issuer issuer, List<Call> calls) throws IOException {
    ByteArrayOutputStream job = new ByteArrayOutputStream();
    try (PlainRecorder recorder = issuer.plainRecorder(job::write)) {
      for (Call call : calls) {
        call.through(recorder);
      }
    }
    Issuer.requireVerified(issuer.verifier().verify(job.toByteArray()));
    return () -> {
      List<byte[]> lines = new ArrayList<>();
      try (PlainRecorder recorder = issuer.plainRecorder(lines::add)) {
        return lab.loop(calls, call -> call.through(recorder)).turn();
      }
    };
  }
}
