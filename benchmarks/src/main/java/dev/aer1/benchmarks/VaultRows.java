package dev.aer1.benchmarks;

import dev.aer1.benchmarks.harness.Contender;
import dev.aer1.benchmarks.harness.Row;
import dev.aer1.benchmarks.harness.Target;
import dev.aer1.benchmarks.harness.Timing;
import dev.aer1.client.VaultSigner;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.testing.VaultServer;
import dev.aer1.verify.Signer;
import java.io.IOException;
import java.util.List;

/** A durable call whose key is outside the process. */
final class VaultRows {
  private VaultRows() {}

  static List<Row> rows() {
    return List.of(
        new Row(
            "vault/call",
            "A durable 1 KB call with a start, signed by Vault on loopback over TLS",
            "a key in the process",
            Target.NONE,
            Bench.measuring(VaultRows::throughVault)));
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
}
