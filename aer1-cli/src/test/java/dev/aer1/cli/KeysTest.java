package dev.aer1.cli;

import static dev.aer1.cli.Desk.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.testing.VaultServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeysTest extends OnADesk {
  @Test
  void pubkeyPrintsWhatKeygenWrote() {
    assertThat(desk.folder.resolve("acme.pub")).hasContent(desk.ok("pubkey"));
  }

  @Test
  void theSecretCanLieApartFromTheKey() throws IOException {
    Files.move(desk.folder.resolve("acme.secret"), desk.folder.resolve("elsewhere"));
    desk.environment.put("AER1_SECRET_FILE", desk.path("elsewhere"));
    desk.log("a", "refund");
    desk.ok("close", "--job", "a");

    assertThat(desk.ok("verify", "--trust", desk.pub(), desk.path("jobs/a.jsonl")))
        .contains("verified");
  }

  @Test
  void aKeyInVaultSaysWhatElseItNeeds() {
    desk.environment.put("AER1_KEY", "vault:transit/receipts");
    assertThat(refusal(desk.run("checkpoint"), 2)).contains("--secret");
    assertThat(refusal(desk.run("pubkey"), 2)).contains("VAULT_ADDR");
  }

  @Test
  @Tag("vault")
  void aKeyInVaultWritesErasesAndIsAuditedAcrossARotation(@TempDir Path home) throws Exception {
    try (VaultServer vault = VaultServer.start(home)) {
      desk.environment.put("AER1_KEY", "vault:" + VaultServer.KEY);
      desk.environment.put("AER1_SECRET_FILE", desk.path("acme.secret"));
      desk.environment.put("VAULT_ADDR", vault.address());
      desk.environment.put("VAULT_TOKEN", vault.newToken("1h"));
      desk.environment.put("VAULT_CACERT", vault.certificate().toString());
      desk.log("a", "refund");
      vault.run("write -f transit/keys/receipts/rotate");
      desk.ok("erase", "--job", "a", "--reason", "asked", "--yes");
      Path keys = Files.writeString(desk.folder.resolve("all.pub"), desk.ok("pubkey"));
      Path kept = Files.writeString(desk.folder.resolve("kept"), desk.ok("checkpoint"));

      assertThat(desk.ok("audit", "--trust", keys.toString(), "--checkpoint", kept.toString()))
          .contains("verified");
    }
  }
}
