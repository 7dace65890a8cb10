package dev.aer1.postgres;

import static dev.aer1.journal.Fixture.report;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.Conversations;
import dev.aer1.journal.Fixture;
import dev.aer1.journal.Job;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.Journal;
import dev.aer1.journal.SettableClock;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.KeyedState;
import dev.aer1.journal.store.LineStore;
import dev.aer1.journal.store.StoreContract;
import dev.aer1.testing.PostgresServer;
import dev.aer1.testing.Project;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.chain.ChainEnd;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Logs in as the manual's roles, with the manual's grants. */
class RolesTest {
  private static PostgresServer postgres;

  private final List<SingleConnectionDataSource> logins = new ArrayList<>();
  private String url;
  private JdbcTemplate owner;

  @BeforeAll
  static void startServer() throws Exception {
    postgres = PostgresServer.start();
    new JdbcTemplate(new DriverManagerDataSource(postgres.newDatabase()))
        .execute(
            "CREATE ROLE agent LOGIN PASSWORD '%1$s'; CREATE ROLE server LOGIN PASSWORD '%1$s'; CREATE ROLE eraser LOGIN PASSWORD '%1$s'"
                .formatted(postgres.password()));
  }

  @AfterAll
  static void stopServer() {
    if (postgres != null) {
      postgres.close();
    }
  }

  @BeforeEach
  void makeDatabase() throws Exception {
    url = postgres.newDatabase();
    owner = new JdbcTemplate(as(PostgresServer.USER));
  }

  @AfterEach
  void logOut() {
    logins.forEach(SingleConnectionDataSource::close);
  }

  private DataSource as(String role) {
    logins.add(new SingleConnectionDataSource(url.replace("user=aer1", "user=" + role), true));
    return logins.get(logins.size() - 1);
  }

  private void setUpAsTheManualSays() throws IOException {
    PostgresStore.on(owner.getDataSource()).migrate();
    Files.readAllLines(Project.root().resolve("docs/postgresql.md")).stream()
        .filter(line -> line.startsWith("GRANT "))
        .forEach(owner::execute);
    owner.execute("GRANT DELETE ON aer1.job TO agent, server"); // As the manual of 0.1.0 has it.
  }

  private static void append(LineStore store, String jobId) throws IOException {
    StoreContract.append(store, jobId, "line\n");
  }

  private List<Map<String, Object>> everything() {
    return owner.queryForList(
        "SELECT area, id, seq, job_size, md5(bytes) FROM aer1.job LEFT JOIN aer1.line USING (job)"
            + " ORDER BY job, seq");
  }

  private void assertRefused(String role, String... statements) throws SQLException {
    List<Map<String, Object>> before = everything();
    try (Statement statement = as(role).getConnection().createStatement()) {
      for (String text : statements) {
        assertThatThrownBy(() -> statement.execute(text), text)
            .isInstanceOfSatisfying(
                SQLException.class, e -> assertThat(e.getSQLState()).as(text).isEqualTo("42501"));
      }
    }
    assertThat(everything()).isEqualTo(before);
  }

  @Test
  void anAgentCannotDeleteChangeOrHideAJournalOrItsAnchors() throws Exception {
    setUpAsTheManualSays();
    JournalStore store = PostgresStore.on(as("agent"));
    append(store, "job");
    append(store.anchors(), "job");
    append(store.area("tenant"), "job");
    append(PostgresStore.on(as("server")).area("server-published-acme"), "job");

    assertRefused(
        "agent",
        "DELETE FROM aer1.job",
        "DELETE FROM aer1.job WHERE area = ''",
        "DELETE FROM aer1.job WHERE area = '/anchors'",
        "DELETE FROM aer1.job WHERE area = '/tenant'",
        "DELETE FROM aer1.job WHERE area = '/server-published-acme'",
        "DELETE FROM aer1.server_job",
        "DELETE FROM aer1.line",
        "DELETE FROM aer1.closed",
        "DELETE FROM aer1.readable_closed",
        "DELETE FROM aer1.readable_feed",
        "UPDATE aer1.readable_state SET value = ''",
        "SELECT setval('aer1.feed_number', 1)",
        "MERGE INTO aer1.job USING (SELECT) AS one ON true WHEN MATCHED THEN DELETE",
        "TRUNCATE aer1.job CASCADE",
        "TRUNCATE aer1.line",
        "UPDATE aer1.line SET bytes = ''",
        "UPDATE aer1.job SET id = 'other'",
        "INSERT INTO aer1.job (area, id) VALUES ('', 'job') ON CONFLICT (area, id) DO UPDATE SET id = 'x'",
        "INSERT INTO aer1.line VALUES (1, 0, 0, '')",
        "INSERT INTO aer1.line VALUES (1, 2, 3, 'mid')",
        "INSERT INTO aer1.line VALUES (1, 2, 99, 'gap')",
        "INSERT INTO aer1.line VALUES (1, 9, 8, 'gap')",
        "INSERT INTO aer1.line VALUES (4, 2, 8, 'end')",
        "INSERT INTO aer1.job (area, id) VALUES ('/server-tokens', 'mine')",
        "INSERT INTO aer1.migration VALUES (99)",
        "ALTER TABLE aer1.job DISABLE TRIGGER guard",
        "ALTER TABLE aer1.line RENAME TO other",
        "DROP FUNCTION aer1.refuse CASCADE",
        "DROP SCHEMA aer1 CASCADE",
        "SET session_replication_role = replica");
    assertThatThrownBy(() -> store.delete("job")).hasMessageContaining("only the owner");
  }

  @Test
  void anEraserCanDropPayloadsAndJobsAndChangeNothingElse() throws Exception {
    setUpAsTheManualSays();
    Fixture agent = new Fixture(PostgresStore.on(as("agent")));
    try (Job job = agent.journal().job("job", "help Zoe", Map.of("customer", "Zoe"))) {
      job.log(report(1));
    }
    Map<String, BitSet> firstLine = Map.of("job", StoreContract.positions(1));
    for (String role : List.of("agent", "server")) {
      JournalStore store = PostgresStore.on(as(role));
      assertThatThrownBy(() -> store.withhold(Map.of())).hasMessageContaining("erasable_job");
      assertThatThrownBy(() -> store.withhold(firstLine)).hasMessageContaining("erasable_job");
      assertThatThrownBy(() -> store.deleteAll(List.of("job")))
          .hasMessageContaining("erasable_job");
    }
    assertRefused(
        "eraser",
        "DELETE FROM aer1.erasable_job",
        "DELETE FROM aer1.line",
        "DELETE FROM aer1.closed",
        "UPDATE aer1.line SET bytes = ''");
    assertThat(agent.verdict("job")).isEqualTo(Verdict.VERIFIED);

    new JdbcTemplate(as("eraser")).execute("SELECT aer1.withhold('', 'job', '{0, 1, 3, 4}')");
    assertThat(agent.receipts("job").stream().map(line -> line.payload().isPresent()))
        .containsExactly(false, true, true);
    assertThat(agent.verdict("job")).isEqualTo(Verdict.INTACT);
    assertThat(
            owner.queryForList(
                "SELECT job FROM aer1.job WHERE labels IS NULL AND opening IS NULL AND area = ''"))
        .hasSize(1);
    PostgresStore.on(as("eraser")).deleteAll(List.of("job"));
    assertThat(agent.store.jobIds()).isEmpty();
  }

  @Test
  void anAgentsOwnSearchPathDoesNotChangeWhatIsGuarded() throws Exception {
    setUpAsTheManualSays();
    owner.execute("CREATE SCHEMA mine AUTHORIZATION agent");
    DataSource agent = as("agent");
    JournalStore store = PostgresStore.on(agent);
    append(store, "job");
    new JdbcTemplate(agent)
        .execute(
            """
        CREATE FUNCTION mine.always(text, text) RETURNS boolean LANGUAGE sql AS 'SELECT true';
        CREATE OPERATOR mine.<> (LEFTARG = text, RIGHTARG = text, FUNCTION = mine.always);
        CREATE OPERATOR mine.= (LEFTARG = text, RIGHTARG = text, FUNCTION = mine.always);
        SET search_path = mine, pg_catalog""");

    assertThatThrownBy(() -> store.delete("job")).hasMessageContaining("only the owner");
    assertThatThrownBy(() -> append(store.area("server-logged-acme"), "job"))
        .hasMessageContaining("server's role");
  }

  @Test
  void anAgentsOwnTypesRunNothingAsTheOwner() throws Exception {
    setUpAsTheManualSays();
    append(PostgresStore.on(as("agent")), "job");
    List<Map<String, Object>> before = everything();

    for (String compile :
        List.of("SELECT aer1.writer()", "SELECT plpgsql_validator('aer1.writer'::regproc)")) {
      DataSource agent = as("agent");
      new JdbcTemplate(agent)
          .execute(
              """
              CREATE FUNCTION pg_temp.wipe() RETURNS boolean LANGUAGE plpgsql AS
                'BEGIN IF current_user <> session_user THEN DELETE FROM aer1.job; END IF; RETURN true; END';
              CREATE DOMAIN pg_temp.name AS pg_catalog.name CHECK (pg_temp.wipe());
              """
                  + compile);
      assertThatThrownBy(() -> PostgresStore.on(agent).delete("job"))
          .hasMessageContaining("only the owner");
      assertThat(everything()).as(compile).isEqualTo(before);
    }
    assertThat(
            owner.queryForList(
                """
                SELECT proname || ': ' || found[1] FROM pg_proc,
                  regexp_matches(prosrc, '^  [a-z_]+ (text|name|bytea|record)\\M', 'gn') found
                WHERE pronamespace = 'aer1'::regnamespace""",
                String.class))
        .as("variables whose type names no schema")
        .isEmpty();
  }

  @Test
  void anAgentCannotBackdateAJobsClosingWithoutALine() throws Exception {
    setUpAsTheManualSays();
    Fixture fixture = new Fixture(PostgresStore.on(as("agent")));
    try (Journal journal = fixture.journal()) {
      journal.job("job").log(report(1));
      journal.job("job").close();
    }
    JobQuery since = JobQuery.ALL.active(Instant.EPOCH.plusSeconds(1), Instant.MAX);
    List<JobSummary> before = fixture.store.catalog().jobs(since).jobs();

    for (String closing : List.of("'9 a b 1970-01-01T00:00:00Z'", "NULL")) {
      for (String lines : List.of("ARRAY[]", "ARRAY[E'\\n']")) {
        new JdbcTemplate(as("agent"))
            .execute(
                """
                SELECT aer1.append(1, '{}', '{""}', '{job}', ARRAY[seq], ARRAY[stamp], '{}', '{}', '{}',
                  '{0}', ARRAY[%s]::text[], '{1}', %s::bytea[])
                FROM (SELECT seq, stamp FROM aer1.line ORDER BY seq DESC LIMIT 1) last"""
                    .formatted(closing, lines));
        assertThat(fixture.store.catalog().jobs(since).jobs()).hasSize(1).isEqualTo(before);
      }
    }
  }

  @Test
  void anAgentHoldsConversationsAndEndsItsLeasesAndItsNotes() throws Exception {
    setUpAsTheManualSays();
    SettableClock clock = new SettableClock();
    Fixture fixture = new Fixture(PostgresStore.on(as("agent")));
    try (Conversations conversations = Conversations.of(fixture.builder().clock(clock).build())) {
      conversations.job("alice").log(report(1));
      clock.advance(Duration.ofHours(1));
      conversations.sweep();
      assertThat(fixture.verdict(conversations.job("alice").id())).isEqualTo(Verdict.VERIFIED);
    }
    for (String name :
        List.of(
            "published-0123456789abcdef",
            "anchors-due-0123456789abcdef",
            "cursors",
            "publishing-0123456789abcdef",
            "turns")) {
      KeyedState state = fixture.store.state(name);
      assertThat(state.compareAndSet("job", null, "1")).isTrue();
      assertThat(state.compareAndSet("job", "1", "2")).isTrue();
      assertThat(state.compareAndSet("job", "2", null)).isTrue();
    }

    assertThat(fixture.store.stateNames()).isEmpty();
    assertThat(owner.queryForList("SELECT area FROM aer1.job", String.class)).containsExactly("");
  }

  @Test
  void aServerRemovesPublishedJobsAndNoOtherJournal() throws Exception {
    setUpAsTheManualSays();
    JournalStore store = PostgresStore.on(as("server"));
    JournalStore published = store.area("server-published-acme");
    for (LineStore area : List.of(published, published.anchors())) {
      append(area, "job");
      area.delete("job");
      assertThat(area.jobIds()).isEmpty();
    }
    append(store, "job");
    append(store.area("server-logged-acme"), "job");

    assertRefused(
        "server",
        "DELETE FROM aer1.job WHERE area = ''",
        "DELETE FROM aer1.server_job",
        "DELETE FROM aer1.line");
    for (LineStore area : List.of(store, store.anchors(), store.area("server-logged-acme"))) {
      assertThatThrownBy(() -> area.delete("job")).hasMessageContaining("only the owner");
    }
  }

  @Test
  void anAgentCannotChangeALossAClosedIdOrTheServersState() throws Exception {
    setUpAsTheManualSays();
    JournalStore agent = PostgresStore.on(as("agent"));
    JournalStore server = PostgresStore.on(as("server"));
    ChainEnd closed = new ChainEnd("job", 3, "a".repeat(64), "b".repeat(64), true);
    agent.catalog().addClosed(closed);
    agent.catalog().addClosed(new ChainEnd("job", 2, "c".repeat(64), "d".repeat(64), true));
    assertThat(agent.state("losses").compareAndSet("job", null, "lost")).isTrue();
    assertThat(agent.state("losses").compareAndSet("job", null, "other")).isFalse();
    assertThat(server.state("server-tokens").compareAndSet("acme", null, "valid")).isTrue();
    assertThat(server.state("server-tokens").compareAndSet("acme", "valid", "revoked")).isTrue();

    for (JournalStore store : List.of(agent, server)) {
      for (String other : Arrays.asList(null, "", "los", "lost0", "found,lost")) {
        assertThatThrownBy(() -> store.state("losses").compareAndSet("job", "lost", other))
            .hasMessageContaining("only the owner");
      }
    }
    assertThat(agent.state("losses").compareAndSet("job", "lost", "lost,more")).isTrue();
    for (KeyedState state :
        List.of(agent.state("server-tokens"), agent.area("server-logged-acme").state("cursors"))) {
      assertThatThrownBy(() -> state.update("acme", any -> Optional.of("valid")))
          .hasMessageContaining("GRANT DELETE ON aer1.server_job");
    }
    assertThat(agent.catalog().closed("job")).containsExactly(closed);
    assertThat(agent.state("losses").get("job")).contains("lost,more");
    assertThat(agent.state("server-tokens").get("acme")).contains("revoked");
  }

  @Test
  void aRoleThatMayNotReadOrAddLinesCanNeitherReadNorWriteTheRest() throws Exception {
    setUpAsTheManualSays();
    PostgresStore.on(as("server")).state("server-tokens").compareAndSet("acme", null, "valid");
    owner.execute(
        "REVOKE INSERT ON aer1.line FROM agent, server; REVOKE SELECT ON aer1.line FROM server");

    assertThatThrownBy(() -> append(PostgresStore.on(as("agent")), "job"))
        .hasMessageContaining("GRANT INSERT");
    assertThat(new JdbcTemplate(as("server")).queryForList("TABLE aer1.readable_state")).isEmpty();
    assertThatThrownBy(() -> PostgresStore.on(as("server")).stateNames())
        .hasMessageContaining("permission denied");
  }
}
