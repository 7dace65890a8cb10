package dev.aer1.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.aer1.journal.store.FileStore;
import dev.aer1.journal.store.JobLines.Version;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.postgres.PostgresStore;
import dev.aer1.search.read.TextHash;
import dev.aer1.testing.PostgresServer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresIndexTest {
  private static final CallQuery ORDER = CallQuery.ALL.word("4711");
  private static final String INDEXED =
      "SELECT count(*) FROM aer1.search_call WHERE terms @> ARRAY["
          + TextHash.of("4711")
          + "]::bigint[]";

  private static PostgresServer server;
  private static String url;

  private HikariDataSource pool;
  private PostgresStore store;

  @BeforeAll
  static void startServer() throws Exception {
    server = PostgresServer.start();
    url = server.newDatabase();
  }

  @AfterAll
  static void stopServer() {
    if (server != null) {
      server.close();
    }
  }

  @BeforeEach
  void open() throws Exception {
    pool = pool("NONE");
    run("DROP SCHEMA IF EXISTS aer1 CASCADE");
    store = PostgresStore.on(pool);
  }

  @AfterEach
  void close() {
    pool.close();
  }

  @Test
  void filesAndPostgresGiveTheSameCallsWithAnIndexAndWithout(@TempDir Path folder)
      throws Exception {
    try (Shop shop = new Shop(store.area("tenant"))) {
      RandomCalls.checkAgainstAScan(shop, 7);
      FileStore files = JournalStore.files(folder);
      for (String jobId : shop.store.jobIds()) {
        try (InputStream lines = shop.store.read(jobId)) {
          Files.copy(lines, files.file(jobId));
        }
      }
      for (CallQuery query : new RandomCalls(8).queries()) {
        assertThat(Shop.json(shop.search.page(query)))
            .isEqualTo(Shop.json(Search.of(files).page(query)));
      }
      assertThat(number("SELECT count(*) FROM aer1.search_call"))
          .isEqualTo(shop.same(CallQuery.ALL).report().found());
      assertThat(Search.of(store).page(CallQuery.ALL).calls()).isEmpty();
    }
  }

  @Test
  void erasingAndDeletingPurgeTheIndexAtOnce() throws Exception {
    try (Shop shop = new Shop(store)) {
      shop.call("erased", "a", 4711);
      shop.call("erased", "b", 4711);
      shop.call("deleted", "c", 4711);
      shop.journal.job("erased").close();
      shop.journal.job("deleted").close();
      assertThat(shop.tools(ORDER)).containsExactly("c", "b", "a");
      assertThat(number(INDEXED)).isEqualTo(3);

      shop.erase("erased", 2, 3);
      store.delete("deleted");
      assertThat(number(INDEXED)).isZero();
      assertThat(shop.tools(ORDER)).containsExactly("b");
      assertThat(number("SELECT count(*) FROM aer1.search_series")).isEqualTo(1);

      run("TRUNCATE aer1.search_state CASCADE");
      assertThat(shop.tools(ORDER)).containsExactly("b");
      run("UPDATE aer1.search_call SET lines = 'garbled'");
      assertThat(shop.tools(ORDER)).containsExactly("b");
      assertThat(number(INDEXED + " AND lines <> 'garbled'")).isEqualTo(1);
    }
  }

  @Test
  void anIndexerThatReadBeforeAnErasureCannotCommitAfterIt() throws Exception {
    try (Shop shop = new Shop(store)) {
      shop.call("job", "a", 4711);
      shop.journal.job("job").close();
      AtomicBoolean armed = new AtomicBoolean(true);
      try (HikariDataSource racing =
          poolThatRuns(
              "index_calls",
              () -> {
                if (armed.getAndSet(false)) {
                  shop.erase("job", 2, 3);
                }
                return null;
              })) {
        assertThat(Search.of(PostgresStore.on(racing)).page(ORDER).calls()).isEmpty();
      }
      assertThat(armed).isFalse();
      assertThat(number(INDEXED)).isZero();
      assertThat(number("SELECT count(*) FROM aer1.search_call")).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT", "SELECT, INSERT"})
  void aReaderOrAnAgentFindsAllAndCannotWriteTheIndex(String rights) throws Exception {
    try (Shop shop = new Shop(store)) {
      shop.call("old", "a", 4711);
      shop.call("growing", "b", 4711);
      run(
          "DROP ROLE IF EXISTS guest; CREATE ROLE guest; GRANT USAGE ON SCHEMA aer1 TO guest; GRANT "
              + rights
              + " ON aer1.migration, aer1.job, aer1.line TO guest");
      try (HikariDataSource guests = pool("guest")) {
        PostgresStore seen = PostgresStore.on(guests);
        assertThat(Search.of(seen).page(ORDER).calls()).hasSize(2);
        assertThat(number(INDEXED)).isZero();

        assertThat(shop.tools(ORDER)).hasSize(2);
        shop.call("growing", "c", 4711);
        assertThat(Search.of(seen).page(ORDER).calls())
            .extracting(Shop::tool)
            .containsExactly("c", "b", "a");
        assertThat(Search.of(seen).count(ORDER, Duration.ofDays(1)))
            .extracting(CallCount::total)
            .containsExactly(3L);
        assertThatThrownBy(
                () ->
                    seen.tables()
                        .rows(
                            "SELECT {}.index_calls('', 0, 1, 1" + ", NULL".repeat(11) + ")",
                            row -> true))
            .hasMessageContaining("only the owner");
        seen.tables().rows("SELECT {}.drop_index('')", row -> true);
        assertThat(number(INDEXED)).isEqualTo(2);
      }
    }
  }

  @Test
  void aDamagedJobIsNamed() throws Exception {
    try (Shop shop = new Shop(store)) {
      shop.call("sound", "a", 4711);
      shop.call("cut", "b", 4711);
      shop.journal.job("cut").close();
      assertThat(shop.tools(ORDER)).hasSize(2);
      store.append("garbled", Version.EMPTY, List.of("{}\n".getBytes(UTF_8)));
      run(
          "DELETE FROM aer1.line WHERE seq = 2 AND job = (SELECT job FROM aer1.job WHERE id = 'cut')");

      assertThat(shop.tools(ORDER)).containsExactly("a");
      assertThat(shop.same(ORDER).report().damaged()).containsOnlyKeys("cut", "garbled");
    }
  }

  @Test
  void shortJobsAreReadManyAtATime() throws Exception {
    try (Shop shop = new Shop(store)) {
      for (int i = 0; i < 200; i++) {
        shop.call("job-" + (i < 100 ? i : i % 10), "a", 4711);
      }
      shop.call("long", "b", "4711 ".repeat(20_000));
      AtomicInteger queries = new AtomicInteger();
      try (HikariDataSource counted = poolThatRuns(".line", queries::incrementAndGet)) {
        PostgresStore seen = PostgresStore.on(counted);
        assertThat(Search.of(seen).page(ORDER).calls()).hasSize(201);
        assertThat(Search.withoutIndex(seen).page(ORDER).calls()).hasSize(201);
      }
      assertThat(queries.get()).as("for four readings of 101 jobs").isLessThan(40);

      Callable<?> failure =
          () -> {
            throw new SQLException("one of the rows is unreadable");
          };
      try (HikariDataSource failing = poolThatRuns("unnest(?) name", failure)) {
        CallPage oneByOne = Search.withoutIndex(PostgresStore.on(failing)).page(ORDER);
        assertThat(Shop.json(oneByOne)).isEqualTo(Shop.json(shop.same(ORDER)));
        assertThat(oneByOne.report().damaged()).isEmpty();
      }
    }
  }

  @Test
  void anIndexOfAnotherFormatIsNotBelievedAndIsMadeAnew() throws Exception {
    try (Shop shop = new Shop(store)) {
      shop.call("job", "a", 4711);
      assertThat(shop.tools(ORDER)).containsExactly("a");
      run("UPDATE aer1.search_call SET terms = '{}'");
      run("UPDATE aer1.search_state SET place = '9' || place");

      try (HikariDataSource readOnly = pool("NONE; SET default_transaction_read_only = on")) {
        assertThat(Search.of(PostgresStore.on(readOnly)).page(ORDER).calls()).hasSize(1);
      }
      assertThat(number(INDEXED)).isZero();
      assertThat(shop.tools(ORDER)).containsExactly("a");
      assertThat(number(INDEXED)).isEqualTo(1);
    }
  }

  /** Returns a pool that does something before it prepares a statement with some text. */
  private HikariDataSource poolThatRuns(String text, Callable<?> action) {
    return new HikariDataSource(pool) {
      @Override
      public Connection getConnection() throws SQLException {
        return before(super.getConnection(), text, action);
      }
    };
  }

  private static Connection before(Connection real, String text, Callable<?> action) {
    return (Connection)
        java.lang.reflect.Proxy.newProxyInstance(
            PostgresIndexTest.class.getClassLoader(),
            new Class<?>[] {Connection.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("prepareStatement")
                  && arguments[0].toString().contains(text)) {
                action.call();
              }
              return method.invoke(real, arguments);
            });
  }

  private static HikariDataSource pool(String role) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    pool.setUsername(PostgresServer.USER);
    pool.setPassword(server.password());
    pool.setMinimumIdle(0);
    pool.setConnectionInitSql("SET ROLE " + role);
    return pool;
  }

  private void run(String statements) throws SQLException {
    try (Connection connection = pool.getConnection();
        Statement sql = connection.createStatement()) {
      sql.execute(statements);
    }
  }

  private long number(String query) throws IOException {
    return store.tables().rows(query, row -> row.getLong(1)).get(0);
  }
}
