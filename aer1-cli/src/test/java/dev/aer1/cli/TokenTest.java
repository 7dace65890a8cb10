package dev.aer1.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.verify.VerifyingKey;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class TokenTest extends OnADesk {
  @Test
  void aTokenIsPrintedOnceAndListedWithoutItsSecret() throws IOException {
    String secret = desk.ok("token", "create", "billing");
    assertThat(secret).matches("aer1t_billing_[0-9a-f]{40}\n");
    desk.ok("token", "trust", "billing", "--trust", desk.pub());
    String keyId = VerifyingKey.read(Path.of(desk.pub())).id();
    assertThat(desk.ok("token", "list")).matches("billing +active +\\S+Z  " + keyId + "\n");
    desk.ok("token", "allow-unpublish", "billing");
    assertThat(desk.ok("token", "list")).endsWith("  may unpublish\n");
    desk.ok("token", "deny-unpublish", "billing");
    assertThat(desk.ok("token", "list")).doesNotContain("unpublish");
    desk.ok("token", "revoke", "billing");
    assertThat(desk.ok("token", "list")).contains("revoked");
    desk.ok("token", "revoke", "billing", "--hide");
    assertThat(desk.ok("token", "list")).contains("hidden");
    assertThat(desk.ok("token", "rotate", "billing"))
        .startsWith("aer1t_billing_")
        .isNotEqualTo(secret);
    assertThat(desk.ok("token", "list")).contains("active", keyId);
  }

  @Test
  void slipsAreNamedAndMakeNoToken() {
    assertThat(Desk.refusal(desk.run("token", "create"), 2)).contains("NAME");
    assertThat(Desk.refusal(desk.run("token", "create", "a", "--trust", desk.path("none.pub")), 2))
        .contains("none.pub");
    assertThat(Desk.refusal(desk.run("token", "create", "a", "--hide"), 2)).contains("revoke");
    assertThat(Desk.refusal(desk.run("token", "revoke", "a"), 2)).contains("no token");
    assertThat(Desk.refusal(desk.run("serve", "--host", "0.0.0.0"), 2)).contains("base URL");
    assertThat(desk.ok("token", "list")).isEmpty();
  }
}
