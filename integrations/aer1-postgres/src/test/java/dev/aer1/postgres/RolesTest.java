package dev.aer1.postgres;

import static dev.aer1.journal.Fixture.report;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.Conversations;
import dev.aer1.journal.Fixture;
import dev.aer1.journal.Job;
import dev.aer1.journal.SettableClock;
import dev.aer1.journal.Threads;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.testing.PostgresServer;
import dev.aer1.testing.Programs;
import dev.aer1.testing.Project;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.VerifyingKey;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
  private static final Path OLD = Path.of("src/test/resources/0.1.0");
  private static PostgresServer postgres;

  private final List<SingleConnectionDataSource> logins = new ArrayList<>();
  private String url;
  private JdbcTemplate owner;

  @BeforeAll
  static void startServer() throws Exception {
    postgres = PostgresServer.start();
    new JdbcTemplate(new DriverManagerDataSource(postgres.newDatabase()))
        .execute(
            "CREATE ROLE agent LOGIN PASSWORD '%1$s'; CREATE ROLE server LOGIN PASSWORD '%1$s'"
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
  }

  private void restoreTheOldDatabase() throws IOException {
    owner.execute(Files.readString(OLD.resolve("database.sql")));
  }

  private static void append(JournalStore store, String jobId) throws IOException {
    store.withLock(
        jobId,
        job -> {
          job.append(List.of("line\n".getBytes(UTF_8)));
          return true;
        });
  }

  private List<Map<String, Object>> everything() {
    return owner.queryForList(
        "SELECT area, id, seq, end_offset, md5(bytes) FROM aer1.job LEFT JOIN aer1.line USING (job)"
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
    append(store.area("anchors"), "job");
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
        "DROP FUNCTION aer1.guard CASCADE",
        "DROP SCHEMA aer1 CASCADE",
        "SET session_replication_role = replica");
    assertThatThrownBy(() -> store.delete("job")).hasMessageContaining("only the owner");
  }

  @Test
  void anAgentsOwnSearchPathDoesNotChangeWhatIsGuarded() throws Exception {
    setUpAsTheManualSays();
    owner.execute("CREATE SCHEMA mine AUTHORIZATION agent");
    append(PostgresStore.on(as("agent")), "job");

    assertRefused(
        "agent",
        """
        CREATE FUNCTION mine.never(text, text) RETURNS boolean LANGUAGE sql AS 'SELECT false';
        CREATE OPERATOR mine.!~ (LEFTARG = text, RIGHTARG = text, FUNCTION = mine.never);
        SET search_path = mine, pg_catalog;
        DELETE FROM aer1.job""");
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
    JournalStore due = fixture.store.area("anchors-due-0123456789abcdef");
    append(due, "job");
    due.delete("job");

    assertThat(owner.queryForList("SELECT area FROM aer1.job", String.class)).containsExactly("");
  }

  @Test
  void aServerRemovesPublishedJobsAndNoOtherJournal() throws Exception {
    setUpAsTheManualSays();
    JournalStore store = PostgresStore.on(as("server"));
    JournalStore published = store.area("server-published-acme");
    for (JournalStore area : List.of(published, published.area("anchors"))) {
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
  }

  @Test
  void anOldDatabaseWorksWithItsOldGrantsBeforeAndAfterItsOwnersUpgradeIt() throws Exception {
    restoreTheOldDatabase();
    Fixture agent = new Fixture(PostgresStore.on(as("agent")));
    try (Job job = agent.journal().job("new")) {
      job.log(report("before"));
      DataSource owners = new DriverManagerDataSource(url);
      Threads.run(
          4,
          thread -> {
            PostgresStore.on(owners).migrate();
            return null;
          });
      job.log(report("after"));
    }

    assertThat(agent.verdict("new")).isEqualTo(Verdict.VERIFIED);
    assertTheOldJobIsWholeAndGuarded();
  }

  @Test
  void anUpgradeThatIsKilledHalfWayIsDoneByTheNextStart() throws Exception {
    restoreTheOldDatabase();
    // The upgrade's last statement waits for this lock.
    Connection blocker = as(PostgresServer.USER).getConnection();
    blocker.setAutoCommit(false);
    try (Statement statement = blocker.createStatement()) {
      statement.execute("LOCK aer1.line IN ROW EXCLUSIVE MODE");
    }
    Process upgrade = Programs.java(Upgrade.class, url).start();
    try {
      Threads.await(
          () -> !owner.queryForList("SELECT 1 FROM pg_locks WHERE NOT granted").isEmpty());
    } finally {
      upgrade.destroyForcibly().waitFor();
    }
    blocker.rollback();
    assertThat(owner.queryForList("SELECT 1 FROM pg_trigger WHERE tgname = 'guard'")).isEmpty();

    PostgresStore.on(as(PostgresServer.USER)).migrate();
    assertTheOldJobIsWholeAndGuarded();
  }

  private void assertTheOldJobIsWholeAndGuarded() throws Exception {
    assertRefused("agent", "DELETE FROM aer1.job");
    try (InputStream job = PostgresStore.on(as("agent")).read("old")) {
      Verifier verifier = Verifier.trusting(VerifyingKey.read(OLD.resolve("issuer.pub")));
      assertThat(verifier.verify(job).verdict()).isEqualTo(Verdict.VERIFIED);
    }
    assertThat(owner.queryForList("SELECT version FROM aer1.migration", Integer.class))
        .containsExactly(1);
  }

  static final class Upgrade {
    private Upgrade() {}

    public static void main(String[] arguments) throws IOException {
      PostgresStore.on(new DriverManagerDataSource(arguments[0])).migrate();
    }
  }
}
