package dev.aer1.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.aer1.journal.ledger.LedgerContract;
import dev.aer1.journal.ledger.Ledgers;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.testing.PostgresServer;
import dev.aer1.testing.Programs;
import dev.aer1.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Writes as the manual's agent, who may only add. */
class PostgresLedgerTest extends LedgerContract {
  private static PostgresServer server;

  private HikariDataSource agent;

  public static void main(String[] arguments) throws IOException {
    SingleConnectionDataSource login = new SingleConnectionDataSource(arguments[0], true);
    writeUntilKilled(PostgresStore.on(login), Path.of(arguments[1]));
  }

  @BeforeAll
  static void startServer() throws Exception {
    server = PostgresServer.start();
    new JdbcTemplate(new DriverManagerDataSource(server.newDatabase()))
        .execute("CREATE ROLE agent LOGIN PASSWORD '%s'".formatted(server.password()));
  }

  @AfterAll
  static void stopServer() {
    if (server != null) {
      server.close();
    }
  }

  @AfterEach
  void logOut() {
    agent.close();
  }

  @Override
  protected JournalStore newStore() throws Exception {
    String url = server.newDatabase();
    DriverManagerDataSource owner = new DriverManagerDataSource(url);
    PostgresStore.on(owner).migrate();
    Files.readAllLines(Project.root().resolve("docs/postgresql.md")).stream()
        .filter(line -> line.startsWith("GRANT ") && line.contains(" TO agent"))
        .forEach(grant -> new JdbcTemplate(owner).execute(grant.replace(", server", "")));
    agent = new HikariDataSource();
    agent.setJdbcUrl(url.replace("user=aer1", "user=agent"));
    agent.setMaximumPoolSize(4);
    agent.setMinimumIdle(0);
    return PostgresStore.on(agent);
  }

  @Override
  protected ProcessBuilder writer(Path key) {
    return Programs.java(PostgresLedgerTest.class, agent.getJdbcUrl(), key.toString());
  }

  @Test
  void anAgentExtendsItAndCanNeitherChangeNorDeleteIt() throws IOException {
    Ledgers.logAndClose(fixture.builder(), Ledgers.ids("a-", 10));
    Ledgers.logAndClose(fixture.builder(), Ledgers.ids("b-", 10));
    String log = Ledgers.only(store).name();

    assertThatThrownBy(() -> store.ledgers().delete(log)).hasMessageContaining("owner");
    for (String statement :
        List.of(
            "DELETE FROM aer1.job WHERE area = '/ledger'",
            "DELETE FROM aer1.line",
            "UPDATE aer1.line SET bytes = ''",
            "DELETE FROM aer1.state")) {
      assertThatThrownBy(() -> new JdbcTemplate(agent).execute(statement))
          .rootCause()
          .hasMessageContaining("permission denied");
    }
    assertThat(Ledgers.entries(Ledgers.only(store))).hasSizeGreaterThanOrEqualTo(20);
    Ledgers.assertComplete(fixture, List.of());
  }
}
