package dev.aer1.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.journal.audit.Audit;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.VerifyingKey;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.CopyOnWriteArrayList;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a stand-in for Vault, which can misbehave. {@link RealVaultTest} has the real one. */
class VaultSignerTest {
  private static final String TOKEN = "opensesame";
  private static final Tool REFUND = Tool.of("refund", "1").sideEffects("payment");

  private final List<SigningKey> keys = new CopyOnWriteArrayList<>(List.of(SigningKey.generate()));
  private final MockWebServer server = new MockWebServer();
  private volatile MockResponse.Builder trouble;

  @BeforeEach
  void start() throws IOException {
    server.setDispatcher(
        new Dispatcher() {
          @Override
          public MockResponse dispatch(RecordedRequest request) {
            return (trouble != null ? trouble : new MockResponse.Builder().body(answer(request)))
                .build();
          }
        });
    server.start(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private String answer(RecordedRequest request) {
    Base64.Encoder base64 = Base64.getEncoder();
    if (request.getTarget().equals("/v1/transit/sign/receipts")) {
      JsonObject body = JsonReader.record(request.getBody().toByteArray());
      int asked = (int) body.integer("key_version").orElseThrow();
      int version = asked == 0 ? keys.size() : asked;
      byte[] signature =
          keys.get(version - 1).sign(Base64.getDecoder().decode(body.requiredString("input")));
      return "{\"data\":{\"signature\":\"vault:v%d:%s\"}}"
          .formatted(version, base64.encodeToString(signature));
    }
    StringJoiner versions =
        new StringJoiner(",", "{\"data\":{\"type\":\"ed25519\",\"keys\":{", "}}}");
    for (int i = 0; i < keys.size(); i++) {
      String key = base64.encodeToString(keys.get(i).publicKey().toBytes());
      versions.add("\"%d\":{\"public_key\":\"%s\"}".formatted(i + 1, key));
    }
    return versions.toString();
  }

  private VaultSigner.Builder signer() {
    return VaultSigner.at("http://127.0.0.1:" + server.getPort(), "receipts").token(TOKEN);
  }

  @Test
  void writersOnTwoVersionsShareAJobAndALedger(@TempDir Path folder) throws IOException {
    JournalStore store = JournalStore.files(folder);
    IssuerSecret secret = IssuerSecret.generate();
    try (VaultSigner pinned = signer().version(1).connect();
        VaultSigner newest = signer().connect();
        Journal one = Journal.builder().store(store).identity(pinned, secret).build();
        Journal other = Journal.builder().store(store).identity(newest, secret).build()) {
      Job job = one.job("shared");
      ReceiptingToolWrapper.of(job).call(REFUND, 1, () -> "ok");
      keys.add(SigningKey.generate());
      ReceiptingToolWrapper.of(other.job("shared")).call(REFUND, 2, () -> "ok");
      keys.add(SigningKey.generate());
      other.ledger().checkpoint();
      job.close();

      assertThat(one.publicKey()).isEqualTo(keys.get(0).publicKey());
      assertThat(other.publicKey()).isEqualTo(keys.get(2).publicKey());
      Audit audit = Audit.trusting(newest.versions().toArray(VerifyingKey[]::new));
      assertThat(audit.withCheckpoint(one.ledger().checkpoint()).run(store).verdict())
          .isEqualTo(Verdict.VERIFIED);
    }
  }

  @Test
  void anInterruptedToolStillGetsItsResultSigned() throws IOException {
    try (VaultSigner signer = signer().connect();
        Journal journal =
            Journal.builder()
                .store(JournalStore.memory())
                .identity(signer, IssuerSecret.generate())
                .build()) {
      ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(journal.job("j"));

      boolean signed =
          tools
              .record(
                  REFUND,
                  1,
                  call -> {
                    Thread.currentThread().interrupt();
                    return call;
                  })
              .value()
              .receipt()
              .isPresent();

      assertThat(Thread.interrupted()).isTrue();
      assertThat(signed).isTrue();
    }
  }

  @Test
  void aSlowOrStrangeAnswerFailsWithItsCauseAndWithoutTheToken() throws IOException {
    byte[] message = "hello".getBytes(UTF_8);
    try (VaultSigner signer = signer().timeout(Duration.ofSeconds(1)).connect()) {
      trouble = new MockResponse.Builder().code(503).body("{\"errors\":[\"no " + TOKEN + "\"]}");
      assertThatThrownBy(() -> signer.sign(message))
          .hasMessageEndingWith("answered 503 for transit/sign/receipts: no [REDACTED]");
      trouble = new MockResponse.Builder().body("<html>Please sign in</html>");
      assertThatThrownBy(() -> signer.sign(message)).hasMessageContaining("no Ed25519 signature");
      trouble = new MockResponse.Builder().headersDelay(2, SECONDS);
      assertThatThrownBy(() -> signer.sign(message)).hasMessageContaining("does not answer");

      trouble = null;
      assertThat(signer.publicKey().verify(message, signer.sign(message))).isTrue();
    }
  }

  @Test
  void aTokenIsSentOnlyOverTlsAndOnlyForTheNamedKey() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> VaultSigner.at("http://vault.example", "receipts"))
        .withMessageContaining("https://");
    for (String key : List.of("", "../sys/seal", "transit/a?b", "transit/")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> VaultSigner.at("https://vault.example", key));
    }
  }
}
