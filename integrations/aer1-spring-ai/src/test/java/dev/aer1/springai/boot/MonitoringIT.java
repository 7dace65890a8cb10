package dev.aer1.springai.boot;

import static io.opentelemetry.api.common.AttributeKey.stringKey;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aer1.adapter.Books;
import dev.aer1.journal.Conversations;
import dev.aer1.journal.Journal;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.springai.Shop;
import dev.aer1.testing.PostgresServer;
import dev.aer1.verify.Identity;
import io.micrometer.core.instrument.MeterRegistry;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.logs.SdkLoggerProvider;
import io.opentelemetry.sdk.logs.export.SimpleLogRecordProcessor;
import io.opentelemetry.sdk.testing.exporter.InMemoryLogRecordExporter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.context.ConfigurableApplicationContext;

@Tag("soak")
@Timeout(120)
class MonitoringIT {
  private final Identity identity = Identity.generate();
  private final InMemoryLogRecordExporter events = InMemoryLogRecordExporter.create();
  private final OpenTelemetrySdk openTelemetry =
      OpenTelemetrySdk.builder()
          .setLoggerProvider(
              SdkLoggerProvider.builder()
                  .addLogRecordProcessor(SimpleLogRecordProcessor.create(events))
                  .build())
          .build();

  record Plug(PostgresServer server) {
    @Tool
    String pull() throws Exception {
      server.crash();
      return "pulled";
    }
  }

  @Test
  void isDownWhilePostgresIsStoppedAndComesBackWithNothingLost() throws Exception {
    try (PostgresServer server = PostgresServer.start();
        var app = start(server.newDatabase())) {
      MeterRegistry meters = app.getBean(MeterRegistry.class);
      Shop shop = app.getBean(Shop.class);
      ChatClient client =
          app.getBean(ChatClient.Builder.class)
              .defaultTools(shop, new Plug(server))
              .defaultAdvisors(a -> a.param(ChatMemory.CONVERSATION_ID, "anna"))
              .build();
      client.prompt(Shop.REFUND).call().content();
      assertThat(catchThrowable(() -> client.prompt("invented {}").call().content())).isNotNull();
      Books.await(() -> health(app).startsWith("200"));

      assertThat(client.prompt("pull {}").call().content()).contains("pulled");
      Books.await(() -> health(app).startsWith("503"));
      assertThat(health(app))
          .contains("STORE_FAILED", "\"resultsWaiting\":1")
          .doesNotContain("127.0.0.1", server.password());
      assertThat(meters.get("aer1.up").gauge().value()).isZero();
      assertThat(meters.get("aer1.results.waiting").gauge().value()).isEqualTo(1);
      assertThat(catchThrowable(() -> client.prompt(Shop.REFUND).call().content())).isNotNull();
      assertThat(shop.done).hasSize(1);

      server.resume();
      Books.await(() -> health(app).matches("200.*\"resultsWaiting\":0.*"));
      client.prompt(Shop.REFUND).call().content();
      app.getBean(Conversations.class).job("anna").close();

      JournalStore store = app.getBean(Journal.class).store();
      Books.assertAllVerified(store, identity.key().publicKey());
      assertThat(events.getFinishedLogRecordItems())
          .hasSize(4)
          .map(event -> event.getAttributes().get(stringKey("aer1.receipt.id")))
          .containsExactlyInAnyOrderElementsOf(
              Books.calls(store).stream().map(call -> call.receipt().id()).toList());
      assertThat(meters.get("aer1.calls").counters())
          .map(c -> c.getId().getTag("tool") + " " + c.getId().getTag("outcome") + " " + c.count())
          .containsExactlyInAnyOrder(
              "refund succeeded 2.0", "pull succeeded 1.0", "(other) refused 1.0");
      assertThat(meters.get("aer1.refusals").tag("reason", "store_failed").counter().count())
          .isEqualTo(1);
      assertThat(meters.get("aer1.writes").timer().count()).isGreaterThanOrEqualTo(5);
      assertThat(meters.get("aer1.lag").tag("part", "ledger").timeGauge().value()).isNotNaN();
    }
  }

  private ConfigurableApplicationContext start(String url) {
    return Application.start(
        true,
        Map.of("identity", identity, "openTelemetry", openTelemetry),
        "aer1.postgres.url=" + url,
        "management.endpoint.health.show-details=always");
  }

  /** Returns the status code and the body. */
  private static String health(ConfigurableApplicationContext app) {
    String port = app.getEnvironment().getProperty("local.server.port");
    try {
      HttpURLConnection http =
          (HttpURLConnection)
              URI.create("http://127.0.0.1:" + port + "/actuator/health").toURL().openConnection();
      int status = http.getResponseCode();
      try (InputStream body = status == 200 ? http.getInputStream() : http.getErrorStream()) {
        return status + " " + new String(body.readAllBytes(), UTF_8);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
