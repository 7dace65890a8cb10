package dev.aer1.journal.redact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.Keep;
import dev.aer1.journal.Wire;
import dev.aer1.journal.capture.Capture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KnownSecretsTest {
  private static final Capture CAPTURE = new Capture(Rules.STANDARD, null);

  @Test
  void aSecretFoundInAJobIsHiddenWhenItComesBackInThatJobAlone() {
    Capture job = CAPTURE.forJob();
    stored(job, Map.of("password", "marma lade&1"));

    assertThat(stored(job, "a marma lade&1 b marma+lade%261"))
        .isEqualTo("\"a [REDACTED] b [REDACTED]\"");
    assertThat(stored(CAPTURE.forJob(), "a marma lade&1")).isEqualTo("\"a marma lade&1\"");
  }

  @Test
  void aSecretIsHiddenBeforeThePlaceThatGivesItAway() {
    assertThat(stored(CAPTURE, List.of("typed marmalade", Map.of("secret", List.of("marmalade")))))
        .doesNotContain("marmalade");
  }

  @Test
  void aSecretIsLearntFromContentThatIsNotKept() {
    Capture job = CAPTURE.forJob();
    job.value("/inputs", Wire.of("{\"run\":\"deploy --token marmalade\"}"), Keep.NOTHING);

    assertThat(stored(job, "rejected marmalade")).isEqualTo("\"rejected [REDACTED]\"");
  }

  @Test
  void aShortPlainWordIsNotHiddenElsewhere() {
    assertThat(Rules.STANDARD.apply("POSTGRES_PASSWORD=postgres postgres:16"))
        .isEqualTo("POSTGRES_PASSWORD=[REDACTED] postgres:16");
  }

  @Test
  void whatOnlyStoodAmongSecretsDoesNotBlotOutEvidence() {
    Capture job = CAPTURE.forJob();
    stored(job, Map.of("kind", "Secret", "data", Map.of("host", "db.acme.io", "at", "2027-01-04")));
    stored(job, Map.of("ssn", "219099999"));

    assertThat(stored(job, "db.acme.io 2027-01-04 order 77219099999 219099999"))
        .isEqualTo("\"db.acme.io 2027-01-04 order 77219099999 [REDACTED]\"");
  }

  @Test
  void theEnvironmentGivesItsSecretsAndNotItsPathsOrFlags() {
    Map<String, String> variables =
        Map.of(
            "DB_PASSWORD_PROD", "marmalade",
            "DATABASE_URL", "postgres://app:tangerine7@db/shop",
            "PWD", "/home/alice/shop-2027",
            "OLDPWD", "C:\\Users\\alice2027",
            "TLS_PRIVATE_KEY", "/etc/tls/server.pem",
            "TOKEN_FILE", "deploy-2027-token",
            "USE_PASSWORD", "true");
    Redactor redactor = new Redactor(Rules.STANDARD, Redactor.secretsOf(variables));
    String harmless = " /home/alice/shop-2027 C:\\Users\\alice2027 /etc/tls/server.pem true";

    assertThat(redactor.apply("marmalade tangerine7" + harmless))
        .isEqualTo("[REDACTED] [REDACTED]" + harmless);
  }

  @Test
  void aJobForgetsItsOldestSecrets() {
    Redactor redactor = new Redactor(Rules.STANDARD);
    for (int i = 0; i <= KnownSecrets.MOST; i++) {
      redactor.apply("password=plum" + i + "jam");
    }

    assertThat(redactor.apply("plum0jam plum500jam")).isEqualTo("plum0jam [REDACTED]");
  }

  private static String stored(Capture capture, Object value) {
    return JsonForm.RFC_8785.text(capture.value("/outputs", value, Keep.ALL).stored());
  }
}
