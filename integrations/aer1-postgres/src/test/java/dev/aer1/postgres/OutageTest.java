package dev.aer1.postgres;

import static dev.aer1.journal.Fixture.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.aer1.journal.Fixture;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.Threads;
import dev.aer1.testing.PostgresServer;
import dev.aer1.verify.Verdict;
import java.io.IOException;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The pools have HikariCP's own time-outs, so a call that waited for them would name those. */
@Timeout(300)
class OutageTest {
  private static final String GAVE_UP = "PostgreSQL does not answer";

  @Test
  void givesUpOnASilentDatabaseAndLosesNothing() throws Exception {
    try (PostgresServer server = PostgresServer.start();
        Relay network = new Relay(server.newDatabase());
        HikariDataSource pool = pool(network.url())) {
      Fixture fixture = new Fixture(PostgresStore.on(pool));
      Journal journal = fixture.journal();
      assertThat(journal.health().resultsWaiting()).isZero();
      Job job = journal.job("job");
      ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(job);

      CompletableFuture<Void> mended = new CompletableFuture<>();
      tools.call(
          WRITE,
          1,
          () -> {
            network.silenceUntil(mended);
            return "during";
          });
      Threads.run(
          4,
          caller ->
              assertThatThrownBy(() -> tools.call(WRITE, 2, () -> "never"))
                  .hasStackTraceContaining(GAVE_UP));
      Threads.await(() -> !journal.health().canRecord());
      assertThat(journal.health().problem()).contains(Reason.STORE_FAILED);
      assertThat(journal.health().resultsWaiting()).isEqualTo(1);

      mended.complete(null);
      Threads.await(() -> journal.health().canRecord());
      tools.call(WRITE, 3, () -> "after");
      job.close();
      journal.close();

      assertThat(fixture.store.jobIds()).containsExactly("job");
      assertThat(fixture.story("job")).hasSize(6).filteredOn("refund succeeded"::equals).hasSize(2);
      assertThat(fixture.verdict("job")).isEqualTo(Verdict.VERIFIED);
    }
  }

  @Test
  @Tag("soak")
  void givesUpOnADatabaseThatWasNeverReached() throws Exception {
    try (PostgresServer server = PostgresServer.start();
        Relay network = new Relay(server.newDatabase());
        HikariDataSource pool = pool(network.url())) {
      CompletableFuture<Void> mended = new CompletableFuture<>();
      network.silenceUntil(mended);
      assertThatThrownBy(PostgresStore.on(pool)::probe)
          .isInstanceOf(IOException.class)
          .hasMessageContaining(GAVE_UP);
      mended.complete(null);
    }
  }

  @ParameterizedTest
  @CsvSource({"10, 1", "1, 1", "20, 16"})
  @Tag("soak")
  void waitsForSlowStatementsOfADatabaseThatAnswers(int connections, int callers) throws Exception {
    try (PostgresServer server = PostgresServer.start();
        HikariDataSource pool = pool(server.newDatabase())) {
      pool.setMaximumPoolSize(connections);
      Database database = new Database(pool, new Schema("aer1"), Duration.ofSeconds(1));
      database.migrate();
      Threads.run(
          callers,
          caller -> {
            List<String> answer = database.read(sql -> sql.texts("SELECT 'late' FROM pg_sleep(6)"));
            return assertThat(answer).containsExactly("late");
          });
    }
  }

  @Test
  @Tag("soak")
  void waitsForAPoolThatTheApplicationHasExhausted() throws Exception {
    try (PostgresServer server = PostgresServer.start();
        HikariDataSource pool = pool(server.newDatabase())) {
      pool.setMaximumPoolSize(1);
      Fixture fixture = new Fixture(PostgresStore.on(pool));
      try (Journal journal = fixture.journal();
          Job job = journal.job("job")) {
        CompletableFuture<String> call;
        try (Connection taken = pool.getConnection();
            Statement slow = taken.createStatement()) {
          call =
              CompletableFuture.supplyAsync(
                  () -> ReceiptingToolWrapper.of(job).call(WRITE, 1, () -> "ran"));
          slow.execute("SELECT pg_sleep(6)");
        }
        assertThat(call.join()).isEqualTo("ran");
      }
      assertThat(fixture.verdict("job")).isEqualTo(Verdict.VERIFIED);
    }
  }

  private static HikariDataSource pool(String url) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    return pool;
  }
}
