package dev.aer1.benchmarks;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.aer1.benchmarks.harness.Contender;
import dev.aer1.benchmarks.harness.Lab;
import dev.aer1.benchmarks.harness.Row;
import dev.aer1.benchmarks.harness.Target;
import dev.aer1.benchmarks.harness.Timing;
import dev.aer1.benchmarks.plain.PlainRecorder;
import dev.aer1.client.VaultSigner;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.testing.VaultServer;
import dev.aer1.verify.Signer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executors;

/** Calls that return only once their receipts are on disk. */
final class DurableRows {
  private static final int THREADS = 16;

  private DurableRows() {}

  static List<Row> rows() {
    return List.of(
        new Row(
            "durable/16-threads",
            "Durable 1 KB calls from 16 threads, each",
            "plain assembly, one fsync a receipt",
            Target.faster(2),
            DurableRows::race),
        new Row(
            "durable/vault",
            "A durable 1 KB call with a start, signed by Vault on loopback over TLS",
            "a key in the process",
            Target.NONE,
            Bench.measuring(DurableRows::throughVault)));
  }

  private static Timing throughVault(Bench bench) throws Exception {
    VaultServer vault = bench.closing(Bench.needing(() -> VaultServer.start(bench.lab.scratch())));
    VaultSigner signer =
        bench.closing(
            VaultSigner.at(vault.address(), VaultServer.KEY)
                .caCertificates(vault.certificate())
                .token(vault.newToken("1h"))
                .connect());
    return bench.lab.race(refunding(bench, signer), refunding(bench, bench.issuer.key()));
  }

  private static Contender refunding(Bench bench, Signer signer) throws IOException {
    Journal journal =
        bench.closing(bench.issuer.journal(JournalStore.files(bench.lab.scratch()), signer));
    ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(journal.start("Refund"));
    return bench.lab.loop(
        Bench.calls(1), call -> tools.call(BusyRows.REFUND, call.inputs(), call::outputs));
  }

  private static Timing race(Lab lab) throws Exception {
    Issuer issuer = new Issuer(lab);
    List<Call> calls = Call.generate(10, 1 << 10);
    Path folder = lab.scratch();
    try (Crowd crowd = new Crowd(Executors.newFixedThreadPool(THREADS), THREADS);
        Journal journal = issuer.journal(JournalStore.files(folder));
        FileChannel file = FileChannel.open(folder.resolve("plain"), CREATE_NEW, APPEND);
        PlainRecorder recorder = issuer.plainRecorder(line -> appendDurably(file, line))) {
      ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(journal.start("Search"));
      return lab.race(
          crowd.making(calls, (thread, call) -> call.through(tools)),
          crowd.making(calls, (thread, call) -> call.through(recorder)));
    }
  }

  private static void appendDurably(FileChannel file, byte[] line) throws IOException {
    for (ByteBuffer bytes = ByteBuffer.wrap(line); bytes.hasRemaining(); ) {
      file.write(bytes);
    }
    file.force(false);
  }
}
