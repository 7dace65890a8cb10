package dev.aer1.postgres;

import static dev.aer1.journal.Fixture.WRITE;
import static dev.aer1.journal.Fixture.report;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.zaxxer.hikari.HikariDataSource;
import dev.aer1.journal.Conversations;
import dev.aer1.journal.Fixture;
import dev.aer1.journal.Job;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.SettableClock;
import dev.aer1.journal.Threads;
import dev.aer1.journal.store.Catalog;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JobLines.Version;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.StoreContract;
import dev.aer1.testing.PostgresServer;
import dev.aer1.testing.Programs;
import dev.aer1.verify.Verdict;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.support.TransactionTemplate;

class PostgresStoreTest extends StoreContract {
  private static final List<byte[]> LINE = List.of("line\n".getBytes(UTF_8));
  private static PostgresServer server;

  private final List<HikariDataSource> pools = new ArrayList<>();
  private String url;
  private JdbcTemplate admin;
  private PostgresStore store;

  @BeforeAll
  static void startServer() throws Exception {
    server = PostgresServer.start();
  }

  @AfterAll
  static void stopServer() {
    if (server != null) {
      server.close();
    }
  }

  @AfterEach
  void closePools() {
    pools.forEach(HikariDataSource::close);
  }

  @Override
  protected JournalStore emptyStore() throws Exception {
    url = server.newDatabase();
    admin = new JdbcTemplate(new DriverManagerDataSource(url));
    store = PostgresStore.on(pool(url, 4));
    return store;
  }

  @Override
  protected JournalStore reopen(JournalStore same) {
    return PostgresStore.on(pool(url, 4));
  }

  private HikariDataSource pool(String address, int size) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(address);
    pool.setMaximumPoolSize(size);
    pool.setMinimumIdle(0);
    pools.add(pool);
    return pool;
  }

  private String withSetting(String setting) {
    return url + "&options=" + URLEncoder.encode("-c " + setting, UTF_8);
  }

  private long number(String query) {
    return admin.queryForObject(query, Long.class);
  }

  @Test
  void holdsEachSignedLineAsItIsInARowOfItsSequenceNumber() throws Exception {
    Fixture fixture = new Fixture(store);
    try (Job job = fixture.journal().job("job")) {
      job.log(report("é \0"));
    }
    ByteArrayOutputStream rows = new ByteArrayOutputStream();
    admin
        .queryForList("SELECT bytes FROM aer1.line ORDER BY seq", byte[].class)
        .forEach(rows::writeBytes);

    assertThat(rows.toByteArray()).isEqualTo(fixture.bytes("job"));
    assertThat(admin.queryForList("SELECT seq FROM aer1.line ORDER BY seq", Long.class))
        .containsExactly(1L, 2L, 3L);
  }

  @Test
  void keepsReceiptsWhenTheApplicationRollsBackAndCommitsNoneOfItsWork() throws Exception {
    DataSource pool = pool(url, 2);
    DataSource aware = new TransactionAwareDataSourceProxy(pool);
    Fixture fixture = new Fixture(PostgresStore.on(aware));
    ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(fixture.journal().job("job"));
    admin.execute("CREATE TABLE refund (amount int)");

    new TransactionTemplate(new DataSourceTransactionManager(pool))
        .executeWithoutResult(
            transaction -> {
              new JdbcTemplate(aware).update("INSERT INTO refund VALUES (4)");
              tools.call(
                  WRITE, 5, () -> new JdbcTemplate(aware).update("INSERT INTO refund VALUES (5)"));
              transaction.setRollbackOnly();
            });

    assertThat(number("SELECT count(*) FROM refund")).isZero();
    assertThat(fixture.story("job"))
        .containsExactly("journal.open", "refund start", "refund succeeded");
  }

  @Test
  void refusesAConnectionThatHoldsUncommittedWork() throws Exception {
    admin.execute("CREATE TABLE refund (amount int)");
    try (SingleConnectionDataSource single = new SingleConnectionDataSource(url, true)) {
      single.setAutoCommit(false);
      JdbcTemplate application = new JdbcTemplate(single);
      application.update("INSERT INTO refund VALUES (5)");

      assertThatThrownBy(() -> append(PostgresStore.on(single), "job", "line\n"))
          .hasMessageContaining("middle of a transaction");
      assertThat(number("SELECT count(*) FROM refund")).isZero();
      assertThat(application.queryForObject("SELECT count(*) FROM refund", Long.class)).isOne();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "&autosave=always",
        "&preferQueryMode=simple",
        "&readOnlyMode=always&reWriteBatchedInserts=true"
      })
  void writesOneChainThroughConnectionsWithContrarySettings(String driverSetting) throws Exception {
    HikariDataSource pool =
        pool(withSetting("search_path=nowhere -c bytea_output=escape") + driverSetting, 3);
    pool.setAutoCommit(false);
    pool.setReadOnly(true);
    pool.setTransactionIsolation("TRANSACTION_SERIALIZABLE");
    Fixture fixture = new Fixture(PostgresStore.on(pool));
    Threads.run(
        3,
        thread -> {
          Job job = fixture.journal().job("job");
          IntStream.range(0, 10).forEach(i -> job.log(report(i)));
          return null;
        });
    fixture.journal().resume("job").close();

    assertThat(fixture.story("job")).hasSize(32);
    assertThat(fixture.verdict("job")).isEqualTo(Verdict.VERIFIED);
  }

  @Test
  void givesAConnectionBackAsItCameAlsoAfterAFailure() throws Exception {
    try (SingleConnectionDataSource single =
        new SingleConnectionDataSource(withSetting("synchronous_commit=off"), true)) {
      PostgresStore shared = PostgresStore.on(single);
      append(shared, "job", "kept\n");
      admin.execute("ALTER TABLE aer1.line ADD CHECK (seq < 2)");
      assertThatThrownBy(() -> append(shared, "job", "lost\n")).hasMessageContaining("check");
      shared.releaseThreads(); // The caller is told before the connection is given back.

      Connection connection = single.getConnection();
      assertThat(connection.getAutoCommit()).isTrue();
      assertThat(connection.getNetworkTimeout()).isZero();
      assertThat(new JdbcTemplate(single).queryForObject("SHOW synchronous_commit", String.class))
          .isEqualTo("off");
      assertThat(number("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'")).isZero();
      assertThat(text(store, "job")).isEqualTo("kept\n");
    }
  }

  /** Returns a transaction that has run a statement, and then stalls. */
  private Connection stalledAfter(String statement) throws SQLException {
    Connection peer = pool(url, 1).getConnection();
    peer.setAutoCommit(false);
    try (Statement running = peer.createStatement()) {
      running.execute(statement);
    }
    return peer;
  }

  /** Returns what a peer sends to start a job with one line. */
  private static String startOf(String id) {
    return """
        SELECT aer1.append(7, '{}', '{""}', '{%s}', '{0}', '{0}', '{0}', NULL, NULL, NULL, NULL,
          '{1}', ARRAY[E'peer\\n'::bytea])"""
        .formatted(id);
  }

  /** Returns a data source that has each connection pass through a step of the test's. */
  private static DataSource through(DataSource real, UnaryOperator<Connection> step) {
    return new DelegatingDataSource(real) {
      @Override
      public Connection getConnection() throws SQLException {
        return step.apply(super.getConnection());
      }
    };
  }

  @Test
  void givesEachWriteOfASharedCommitItsOwnOutcome() throws Exception {
    append(store, "taken", "first\n");
    admin.execute("ALTER TABLE aer1.job ADD CHECK (id <> 'refused')");
    AtomicReference<CountDownLatch> open = new AtomicReference<>(new CountDownLatch(0));
    PostgresStore gated =
        PostgresStore.on(
            through(
                pool(url, 4),
                connection -> {
                  Deadline.after(Duration.ofMinutes(1))
                      .await(nanos -> open.get().await(nanos, NANOSECONDS));
                  return connection;
                }));
    gated.migrate();

    for (String odd : List.of("taken", "refused")) {
      long commits = number("SELECT count(*) FROM aer1.feed");
      open.set(new CountDownLatch(1));
      Map<String, FutureTask<Boolean>> appends = new HashMap<>();
      for (int i = 0; i < 30; i++) {
        String id = i == 20 ? odd : odd + i;
        appends.put(id, new FutureTask<>(() -> gated.append(id, Version.EMPTY, LINE).isPresent()));
        Thread writer = new Thread(appends.get(id));
        writer.start();
        Threads.await(() -> writer.getState() == Thread.State.TIMED_WAITING);
      }
      open.get().countDown();

      FutureTask<Boolean> oddOne = appends.remove(odd);
      for (FutureTask<Boolean> append : appends.values()) {
        assertThat(append.get()).isTrue();
      }
      if (odd.equals("taken")) {
        assertThat(oddOne.get()).isFalse();
        assertThat(number("SELECT count(*) FROM aer1.feed") - commits).isLessThan(8);
      } else {
        assertThatThrownBy(oddOne::get).hasMessageContaining("check");
      }
    }
    assertThat(store.jobIds()).hasSize(59);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void givesUpOnAJobThatAPeerHoldsWhileReadersAndOtherJobsGoOn(boolean byItsRow) throws Exception {
    JournalStore impatient = PostgresStore.on(pool(url, 2), "aer1", Duration.ofMillis(300));
    store.migrate();
    String holding =
        byItsRow ? "INSERT INTO aer1.job (area, id) VALUES ('', 'job')" : startOf("job");
    try (Connection peer = stalledAfter(holding)) {
      AtomicBoolean waiting = new AtomicBoolean(true);
      Threads.run(
          3,
          thread -> {
            if (thread == 0) {
              Throwable thrown = catchThrowable(() -> append(impatient, "job", "mine\n"));
              waiting.set(false);
              assertThat(thrown).hasMessageContaining("held the lock");
            }
            do {
              append(impatient, "other " + thread, "line\n");
              assertThat(impatient.open("job").isEmpty()).isTrue();
            } while (waiting.get());
            return null;
          });
      peer.rollback();
    }
    append(impatient, "job", "mine\n");

    assertThat(text(store, "job")).isEqualTo("mine\n");
  }

  @Test
  void tellsOfACommitThatComesLateAndMeanwhileOfThoseAfterIt() throws Exception {
    Catalog catalog = store.catalog();
    String cursor = catalog.changes("", 10).cursor();
    try (Connection application = stalledAfter("SELECT txid_current()");
        Connection late = stalledAfter(startOf("late"));
        Connection never = stalledAfter(startOf("never"))) {
      append(store, "early", "line\n");
      Catalog.Changes first = catalog.changes(cursor, 10);
      assertThat(first.jobIds()).containsExactly("early");
      Catalog.Changes none = catalog.changes(first.cursor(), 10);
      assertThat(none.jobIds()).isEmpty();
      String newcomer = catalog.changes("", 10).cursor();

      late.commit();
      never.rollback();
      Catalog.Changes second = catalog.changes(none.cursor(), 10);
      assertThat(second.jobIds()).containsExactly("late");
      assertThat(second.cursor()).doesNotContain(",");
      assertThat(catalog.changes(newcomer, 10).jobIds()).contains("late");
      assertThat(catalog.changes(second.cursor(), 10).jobIds()).isEmpty();
      application.rollback();
    }
  }

  @Test
  void keepsACursorThroughADumpAndStartsOverFromOneThatIsAheadOfIt() throws Exception {
    append(store, "a", "line\n");
    Catalog catalog = store.catalog();
    String before = catalog.changes("", 10).cursor();
    JournalStore restored = PostgresStore.on(pool(server.restoredFromDump(url), 2));
    append(store, "lost", "line\n");
    String ahead = catalog.changes(before, 10).cursor();
    append(restored, "b", "line\n");

    assertThat(restored.catalog().changes(before, 10).jobIds()).containsExactly("b");
    assertThat(restored.catalog().changes(ahead, 10).jobIds()).containsExactly("a", "b");
  }

  @Test
  void findsAChangeBehindManyOfOneJobAndOfOtherAreas() throws Exception {
    String cursor = store.catalog().changes("", 1).cursor();
    for (int i = 0; i < 60; i++) {
      append(i % 2 == 0 ? store : store.area("other"), "busy", "line\n");
    }
    append(store, "job", "line\n");

    assertThat(store.catalog().changes(cursor, 2).jobIds()).containsExactly("busy", "job");
  }

  @Test
  void letsNoAppendLandOnceAnEmptyOneHasFoundItMissing() throws Exception {
    try (Relay relay = new Relay(url)) {
      JournalStore remote = PostgresStore.on(new DriverManagerDataSource(relay.url()));
      Version first = remote.append("job", Version.EMPTY, LINE).orElseThrow();
      relay.holdBack("delayed");
      assertThatThrownBy(() -> remote.append("job", first, List.of("delayed\n".getBytes(UTF_8))))
          .isInstanceOf(IOException.class);

      assertThat(remote.append("job", first, List.of())).contains(first);
      assertThat(relay.deliver()).contains("CONFLICT", "COMMIT");
      assertThat(text(store, "job")).isEqualTo("line\n");
    }
  }

  @Test
  void sendsAWriteWithItsCommitInOneRoundTrip() throws Exception {
    try (Relay relay = new Relay(url);
        SingleConnectionDataSource single = new SingleConnectionDataSource(relay.url(), true)) {
      JournalStore remote = PostgresStore.on(single);
      Version version = remote.append("job", Version.EMPTY, LINE).orElseThrow();
      int before = relay.roundTrips();
      for (int i = 0; i < 10; i++) {
        version = remote.append("job", version, LINE).orElseThrow();
      }

      assertThat(relay.roundTrips() - before).isEqualTo(10);
    }
  }

  @Test
  void noticesALastLineThatWasLostAndReplaced() throws Exception {
    Version first = store.append("job", Version.EMPTY, LINE).orElseThrow();
    Version lost = store.append("job", first, LINE).orElseThrow();
    admin.update("DELETE FROM aer1.line WHERE seq = 2");
    append(reopen(store), "job", "else\n");

    assertThat(store.append("job", lost, LINE)).isEmpty();
  }

  @Test
  void listsAJobWithDamagedRowsAsUnreadable() throws Exception {
    new Fixture(store).journal().start("goal").close();
    String closed = store.jobIds().get(0);
    append(store, closed, "junk\n");
    append(store, "junk", "junk\n");
    new Fixture(store).journal().job("moved").log(report(1));
    admin.update("UPDATE aer1.job SET started_at = 0 WHERE id = 'moved'");

    assertThat(store.catalog().jobs(JobQuery.ALL).unreadable())
        .containsOnlyKeys(closed, "junk", "moved");
  }

  @Test
  void servesManyCallersOnFewThreadsAndEndsThemWhenItIsAsked() throws Exception {
    Set<Thread> used = ConcurrentHashMap.newKeySet();
    PostgresStore watched =
        PostgresStore.on(
            through(
                pool(url, 4),
                connection -> {
                  used.add(Thread.currentThread());
                  return connection;
                }));
    Threads.run(
        100,
        thread -> {
          append(watched, "job " + thread, "line\n");
          return null;
        });
    watched.releaseThreads();

    // Sixteen workers, and on a slow machine a few that ping.
    assertThat(used).hasSizeBetween(1, 20).noneMatch(Thread::isAlive);
    assertThat(watched.jobIds()).hasSize(100);
  }

  @Test
  void servesConversationsThroughASingleConnection() throws Exception {
    SettableClock clock = new SettableClock();
    Fixture fixture = new Fixture(PostgresStore.on(pool(url, 1)));
    try (Conversations conversations = Conversations.of(fixture.builder().clock(clock).build())) {
      conversations.job("alice").log(report(1));
      clock.advance(Duration.ofHours(1));
      conversations.sweep();

      assertThat(fixture.verdict(conversations.job("alice").id())).isEqualTo(Verdict.VERIFIED);
    }
  }

  @Test
  void migratesOnceWhenManyStartTogether() throws Exception {
    DataSource source = new DriverManagerDataSource(url);
    Threads.run(
        8,
        thread -> {
          append(PostgresStore.on(source), "job", "line\n");
          return null;
        });

    assertThat(number("SELECT count(*) FROM aer1.migration")).isEqualTo(2);
    assertThat(text(store, "job")).isEqualTo("line\n".repeat(8));
  }

  @Test
  void refusesANewerSchemaAlsoOneThatAppearsWhileItRuns() throws Exception {
    append(store, "job", "first\n");
    admin.update("INSERT INTO aer1.migration (version) VALUES (3)");

    assertThatThrownBy(() -> reopen(store).jobIds()).hasMessageContaining("is at version 3");
    assertThatThrownBy(() -> append(store, "job", "second\n")).hasMessageContaining("upgrade");
    assertThat(number("SELECT count(*) FROM aer1.line")).isOne();
  }

  @Test
  void makesItsTablesInASchemaThatItsRoleOwns() throws Exception {
    admin.execute("CREATE ROLE keeper; CREATE SCHEMA own AUTHORIZATION keeper");
    DataSource keeper = pool(withSetting("role=keeper"), 1);
    JournalStore own = PostgresStore.on(keeper, "own", Duration.ofMinutes(1));
    append(own, "job", "line\n");
    assertThat(text(own, "job")).isEqualTo("line\n");
    own.delete("job");

    assertThat(number("SELECT count(*) FROM own.line")).isZero();
    assertThatThrownBy(() -> PostgresStore.on(keeper, "a\"b", Duration.ofMinutes(1)))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void writesOneChainThroughPgBouncerWithAPoolThatKnowsNothingOfIt(boolean autoCommit)
      throws Exception {
    HikariDataSource pool = pool(server.newDatabaseBehindPgBouncer(), 8);
    pool.setAutoCommit(autoCommit);
    Fixture fixture = new Fixture(PostgresStore.on(pool));
    Threads.run(
        8,
        thread -> {
          Job job = fixture.journal().job("job");
          IntStream.range(0, 10).forEach(i -> job.log(report(i)));
          return null;
        });
    fixture.journal().resume("job").close();

    assertThat(fixture.story("job")).hasSize(82);
    assertThat(fixture.verdict("job")).isEqualTo(Verdict.VERIFIED);
    try (Connection connection = pool.getConnection()) {
      assertThat(connection.unwrap(PGConnection.class).getPrepareThreshold()).isEqualTo(5);
    }
  }

  @Test
  void keepsPreparedStatementsOnADirectConnection() throws Exception {
    try (SingleConnectionDataSource single = new SingleConnectionDataSource(url, true)) {
      JournalStore direct = PostgresStore.on(single);
      for (int i = 0; i < 8; i++) {
        append(direct, "job", "line\n");
      }

      assertThat(
              new JdbcTemplate(single)
                  .queryForList("SELECT statement FROM pg_prepared_statements", String.class))
          .anyMatch(statement -> statement.contains(".append("));
    }
  }

  @Test
  void failsAReadOfRowsThatWereRemovedOrReplaced() throws Exception {
    append(store, "job", "first\n", "second\n", "third\n");
    try (InputStream early = store.read("job")) {
      store.delete("job");
      append(store, "job", "FIRST\n", "SECOND\n", "THIRD\n");
      assertThatThrownBy(early::readAllBytes).hasMessageContaining("deleted or changed");
    }
    admin.update("DELETE FROM aer1.line WHERE seq = 2");
    assertThatThrownBy(() -> text(store, "job")).hasMessageContaining("deleted or changed");
  }

  @Test
  void appendsToALongJobWithoutReadingIt() throws Exception {
    fill(50_000, 10);
    try (SingleConnectionDataSource single = new SingleConnectionDataSource(url, true)) {
      JournalStore fresh = PostgresStore.on(single);
      for (int i = 0; i < 20; i++) {
        try (JobLines job = fresh.open("long")) {
          assertThat(job.last()).hasSize(10);
        }
        append(fresh, "long", "one more.\n");
      }
    }
    String statistics = " FROM pg_stat_user_tables WHERE relname = 'line'";
    Threads.await(() -> number("SELECT n_tup_ins" + statistics) == 50_020);

    assertThat(number("SELECT seq_tup_read + idx_tup_fetch" + statistics)).isLessThan(50_000);
  }

  @Test
  void streamsAJobThatIsLargerThanTheHeap() throws Exception {
    fill(1_000, 64_000);
    ProcessBuilder child = Programs.java(CountBytes.class, url);
    child.command().add(1, "-Xmx24m");

    assertThat(Programs.run(child)).isEqualTo(new Programs.Result(0, "64000000", ""));
  }

  private void fill(int lines, int length) throws IOException {
    store.migrate();
    admin.execute(
        """
        INSERT INTO aer1.job (area, id) VALUES ('', 'long');
        INSERT INTO aer1.line SELECT 1, n, n * %2$s, convert_to(repeat('x', %2$s - 1) || E'\\n', 'UTF8')
        FROM generate_series(1, %1$s) n"""
            .formatted(lines, length));
  }

  static final class CountBytes {
    private CountBytes() {}

    public static void main(String[] arguments) throws IOException {
      try (InputStream in =
          PostgresStore.on(new DriverManagerDataSource(arguments[0])).read("long")) {
        System.out.print(in.transferTo(OutputStream.nullOutputStream()));
      }
    }
  }
}
