package dev.aer1.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.Tool;
import dev.aer1.journal.audit.Audit;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.testing.VaultServer;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.tlog.Checkpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("vault")
class RealVaultTest {
  private static final Tool REFUND = Tool.of("refund", "1").sideEffects("payment");
  private static final byte[] MESSAGE = "hello".getBytes(UTF_8);

  @TempDir Path folder;
  private final IssuerSecret secret = IssuerSecret.generate();
  private final List<String> refunded = new ArrayList<>();
  private VaultServer vault;
  private JournalStore store;

  @BeforeEach
  void start() throws Exception {
    vault = VaultServer.start(Files.createDirectory(folder.resolve("vault")));
    store = JournalStore.files(folder.resolve("jobs"));
  }

  @AfterEach
  void stop() {
    if (vault != null) {
      vault.close();
    }
  }

  private VaultSigner.Builder signer() throws Exception {
    return VaultSigner.at(vault.address(), VaultServer.KEY)
        .caCertificates(vault.certificate())
        .token(vault.newToken("1h"));
  }

  private Journal journal(VaultSigner signer) {
    return Journal.builder().store(store).identity(signer, secret).issuer("Acme").build();
  }

  private void refund(Job job, String order) {
    ReceiptingToolWrapper.of(job).call(REFUND, order, () -> refunded.add(order));
  }

  private Verdict audit(VaultSigner signer, Checkpoint kept) throws IOException {
    return Audit.trusting(signer.versions().toArray(VerifyingKey[]::new))
        .withCheckpoint(kept)
        .run(store)
        .verdict();
  }

  @Test
  void aJobAndItsCheckpointsOutliveARotationAndASeal() throws Exception {
    try (VaultSigner signer = signer().connect();
        Journal journal = journal(signer)) {
      Job job = journal.job("refunds");
      refund(job, "before");
      Checkpoint early = journal.ledger().checkpoint();

      vault.run("write -f transit/keys/receipts/rotate");
      vault.run("write transit/keys/receipts/config min_encryption_version=2");
      refund(job, "rotated");
      assertThat(journal.publicKey()).isEqualTo(signer.versions().get(1));

      vault.run("operator seal");
      assertThatThrownBy(() -> refund(job, "sealed"))
          .isInstanceOf(RecordingException.class)
          .hasStackTraceContaining("Vault is sealed");
      vault.unseal();
      refund(job, "unsealed");
      job.close();

      vault.run("write -f transit/keys/receipts/rotate");
      Checkpoint late = journal.ledger().checkpoint();
      assertThat(refunded).containsExactly("before", "rotated", "unsealed");
      assertThat(late.signer(signer.versions())).contains(signer.versions().get(2));
      assertThat(audit(signer, early)).isEqualTo(Verdict.VERIFIED);
      assertThat(audit(signer, late)).isEqualTo(Verdict.VERIFIED);
    }
  }

  @Test
  void anInstanceOnAnOlderVersionSharesAJobAndTheLedgerWithOneOnANewer() throws Exception {
    try (VaultSigner pinned = signer().version(1).connect();
        VaultSigner newest = signer().connect();
        Journal one = journal(pinned);
        Journal other = journal(newest)) {
      Job here = one.job("shared");
      refund(here, "1");
      vault.run("write -f transit/keys/receipts/rotate");
      refund(other.job("shared"), "2");
      other.ledger().checkpoint();
      refund(here, "3");
      here.close();

      assertThat(pinned.publicKey()).isNotEqualTo(newest.publicKey());
      assertThat(audit(newest, one.ledger().checkpoint())).isEqualTo(Verdict.VERIFIED);
    }
  }

  @Test
  void aTokenIsKeptAliveAndAFileIsReadAgainOnceItsTokenIsRefused() throws Exception {
    String first = vault.newToken("4s");
    Path file = Files.writeString(folder.resolve("token"), "\ufeff" + first + "\r\n");
    try (VaultSigner signer = signer().tokenFile(file).connect()) {
      Thread.sleep(7000);
      assertThat(signer.publicKey().verify(MESSAGE, signer.sign(MESSAGE))).isTrue();

      vault.run("token revoke " + first);
      assertThatThrownBy(() -> signer.sign(MESSAGE))
          .hasMessageContaining("403")
          .hasMessageNotContaining(first);
      Files.writeString(file, vault.newToken("1h"));
      assertThat(signer.publicKey().verify(MESSAGE, signer.sign(MESSAGE))).isTrue();
    }
  }

  @Test
  void aWrongSettingIsNamedAtTheStart() throws Exception {
    assertThatThrownBy(signer().version(7)::connect).hasMessageContaining("has no version 7");
    assertThatThrownBy(VaultSigner.at(vault.address(), VaultServer.KEY).token("t")::connect)
        .hasMessageContaining("PKIX");

    vault.run("write transit/keys/receipts/config deletion_allowed=true");
    vault.run("delete transit/keys/receipts");
    vault.run("write transit/keys/receipts type=ecdsa-p256");
    assertThatThrownBy(signer()::connect).hasMessageContaining("type=ed25519");
  }
}
