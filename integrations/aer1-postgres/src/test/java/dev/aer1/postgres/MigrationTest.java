package dev.aer1.postgres;

import static dev.aer1.journal.Fixture.report;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.aer1.journal.Conversations;
import dev.aer1.journal.Fixture;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.Threads;
import dev.aer1.journal.store.Catalog;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.testing.PostgresServer;
import dev.aer1.testing.Programs;
import dev.aer1.testing.Project;
import dev.aer1.verify.Identity;
import dev.aer1.verify.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Opens the database that 0.1.0 wrote, with the grants of that version's manual. */
@Timeout(300)
class MigrationTest {
  private static final Path OLD = Project.root().resolve("spec/stores/0.1.0");
  private static final String FIRST_CHAT = "c-2ec7880231af67f9a867e062c8f8c519";
  private static final String OPEN_CHAT = "c-977eb4b904f09036dc6cdb9748c28e9c";
  private static PostgresServer postgres;

  private final List<HikariDataSource> logins = new ArrayList<>();
  private String url;
  private JdbcTemplate admin;

  @BeforeAll
  static void startServer() throws Exception {
    postgres = PostgresServer.start();
    new JdbcTemplate(new DriverManagerDataSource(postgres.newDatabase()))
        .execute(
            "CREATE ROLE agent LOGIN PASSWORD '%s'; CREATE ROLE keeper"
                .formatted(postgres.password()));
  }

  @AfterAll
  static void stopServer() {
    if (postgres != null) {
      postgres.close();
    }
  }

  @BeforeEach
  void restoreTheOldDatabase() throws Exception {
    url = postgres.newDatabase();
    admin = new JdbcTemplate(as(PostgresServer.USER));
    admin.execute(Files.readString(OLD.resolve("postgres.sql")));
    admin.execute(
        """
        GRANT USAGE ON SCHEMA aer1 TO agent;
        GRANT SELECT ON aer1.migration TO agent;
        GRANT SELECT, INSERT ON aer1.job, aer1.line TO agent;
        GRANT DELETE ON aer1.job TO agent""");
  }

  @AfterEach
  void logOut() {
    logins.forEach(HikariDataSource::close);
  }

  private DataSource as(String role) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url.replace("user=aer1", "user=" + role));
    pool.setMaximumPoolSize(1);
    logins.add(pool);
    return pool;
  }

  @Test
  void opensWholeWhenFourInstancesStartAtOnce() throws Exception {
    Threads.run(
        4,
        thread -> {
          PostgresStore.on(new DriverManagerDataSource(url)).migrate();
          return null;
        });

    assertWhole(PostgresStore.on(as("agent")));
  }

  @Test
  void tellsAnAgentWhoMustMigrateAndThenLetsItGoOnWithItsOldGrants(@TempDir Path keys)
      throws Exception {
    for (String name : List.of("agent.key", "agent.secret")) {
      Files.copy(OLD.resolve("keys").resolve(name), keys.resolve(name));
    }
    Fixture agent =
        new Fixture(PostgresStore.on(as("agent")), Identity.read(keys.resolve("agent.key")));
    assertThatThrownBy(agent.store::jobIds)
        .hasMessageContainingAll("is at version 1", "open the store once as its owner");

    PostgresStore.on(as(PostgresServer.USER)).migrate();
    agent.journal().job("open").log(report(1));
    agent.journal().job("open").close();
    try (Conversations conversations = Conversations.of(agent.journal())) {
      conversations.sweep();
    }

    assertThat(agent.verdict("open")).isEqualTo(Verdict.VERIFIED);
    assertThat(agent.verdict(OPEN_CHAT)).isEqualTo(Verdict.VERIFIED);
    assertThatThrownBy(() -> new JdbcTemplate(as("agent")).update("DELETE FROM aer1.job"))
        .rootCause()
        .hasMessageContaining("only the owner");
  }

  @Test
  void leavesWhatAnAdministratorMigratesToTheOwnerOfTheTables() throws Exception {
    for (String object :
        List.of("SCHEMA aer1", "TABLE aer1.migration", "TABLE aer1.job", "TABLE aer1.line")) {
      admin.execute("ALTER " + object + " OWNER TO keeper");
    }
    PostgresStore.on(as(PostgresServer.USER)).migrate();

    String owners =
        """
        SELECT relowner::regrole::text FROM pg_class WHERE relnamespace = 'aer1'::regnamespace
        UNION SELECT proowner::regrole::text FROM pg_proc WHERE pronamespace = 'aer1'::regnamespace""";
    assertThat(admin.queryForList(owners, String.class)).containsExactly("keeper");
  }

  /** A trigger holds the migration still: as it alters the tables, or as it fills the catalog. */
  @ParameterizedTest
  @CsvSource({
    "event_trigger, '', EVENT TRIGGER hold ON sql_drop",
    "trigger, RETURN NULL;, TRIGGER hold AFTER UPDATE ON aer1.job"
  })
  void isDoneByTheNextStartIfItIsKilled(String type, String end, String trigger) throws Exception {
    admin.execute(
        """
        CREATE FUNCTION public.hold() RETURNS %s LANGUAGE plpgsql
          AS 'BEGIN PERFORM pg_advisory_xact_lock(1); %s END';
        CREATE %s EXECUTE FUNCTION public.hold();
        SELECT pg_advisory_lock(1)"""
            .formatted(type, end, trigger));
    Process migration = Programs.java(Migrate.class, url).start();
    try {
      Threads.await(
          () -> !admin.queryForList("SELECT 1 FROM pg_locks WHERE NOT granted").isEmpty());
    } finally {
      migration.destroyForcibly().waitFor();
    }
    admin.execute("SELECT pg_advisory_unlock(1)");
    assertThat(admin.queryForList("SELECT version FROM aer1.migration", Integer.class))
        .containsExactly(1);

    assertWhole(PostgresStore.on(as(PostgresServer.USER)));
  }

  @Test
  void waitsForAWriteOfTheOldVersionAndKeepsIt() throws Exception {
    Connection old = as("agent").getConnection();
    old.setAutoCommit(false);
    PostgresStore store = PostgresStore.on(as(PostgresServer.USER));
    try (Statement statement = old.createStatement()) {
      statement.execute("SELECT max(version) FROM aer1.migration");
      Threads.run(
          2,
          thread -> {
            if (thread == 0) {
              return store.jobIds();
            }
            Threads.await(
                () -> !admin.queryForList("SELECT 1 FROM pg_locks WHERE NOT granted").isEmpty());
            return statement.execute(
                "INSERT INTO aer1.line VALUES (10, 2, 30, E'late\\n'); COMMIT");
          });
    }

    assertThat(store.state("leases-822b33ad87c148a0").get(OPEN_CHAT)).contains("late");
  }

  @Test
  void streamsMoreJobsThanFitInTheHeap() throws Exception {
    admin.execute(
        """
        INSERT INTO aer1.job (area, id) SELECT '/many', n FROM generate_series(1, 600) n;
        INSERT INTO aer1.line SELECT job, 1, 70000, convert_to(repeat('x', 69999) || E'\\n', 'UTF8')
        FROM aer1.job WHERE area = '/many'""");
    ProcessBuilder child = Programs.java(Migrate.class, url);
    child.command().add(1, "-Xmx24m");

    assertThat(Programs.run(child)).isEqualTo(new Programs.Result(0, "", ""));
    assertThat(PostgresStore.on(as("agent")).area("many").jobIds()).hasSize(600);
  }

  private static void assertWhole(JournalStore store) throws IOException {
    for (JournalStore area : List.of(store, store.area("server-published-billing"))) {
      List<JobSummary> fromLines = new ArrayList<>();
      for (String id : area.jobIds()) {
        fromLines.add(JobSummary.read(area, id).orElseThrow());
      }
      assertThat(area.catalog().jobs(JobQuery.ALL).jobs())
          .containsExactlyInAnyOrderElementsOf(fromLines);
      assertThat(area.catalog().changes("", 100).jobIds())
          .containsExactlyInAnyOrderElementsOf(area.jobIds());
    }
    Catalog catalog = store.catalog();
    JobSummary refund = JobSummary.read(store, "refund-4711").orElseThrow();
    assertThat(store.jobIds()).hasSize(6);
    assertThat(catalog.jobs(JobQuery.ALL.labelled(refund.labels())).jobs()).containsExactly(refund);
    assertThat(catalog.jobs(JobQuery.ALL.open()).jobs())
        .map(JobSummary::id)
        .containsExactlyInAnyOrder("open", OPEN_CHAT);
    assertThat(catalog.closed(FIRST_CHAT)).hasSize(2);
    assertThat(catalog.closed("Größe 3/4?")).hasSize(1);
    assertThat(store.anchors().jobIds()).containsExactly("refund-4711");

    assertThat(store.state("leases-822b33ad87c148a0").get(OPEN_CHAT))
        .contains("2025-01-01T00:30:00.309Z");
    assertThat(store.state("server-tokens").get("hidden").orElseThrow())
        .contains("\"hidden\":true");
    assertThat(store.state("server-jobs-billing").keys()).hasSize(7).contains("Größe 3/4?");
    assertThat(store.area("server-logged-hidden").stateNames())
        .containsExactly("anchors-due-20ba85050e39480f");
    assertThat(store.areaNames()).contains("server-link-lists").doesNotContain("server-tokens");
    assertThat(store.area("server-public-jobs").read("54").readAllBytes())
        .asString(UTF_8)
        .contains("Größe 3/4?");
  }

  static final class Migrate {
    private Migrate() {}

    public static void main(String[] arguments) throws IOException {
      PostgresStore.on(new DriverManagerDataSource(arguments[0])).migrate();
    }
  }
}
