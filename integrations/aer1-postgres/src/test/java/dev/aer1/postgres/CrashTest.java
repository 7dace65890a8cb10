package dev.aer1.postgres;

import static dev.aer1.journal.Fixture.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.aer1.journal.Fixture;
import dev.aer1.journal.Job;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.Threads;
import dev.aer1.testing.PostgresServer;
import dev.aer1.verify.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

@Timeout(300)
class CrashTest {
  @Test
  void losesNothingWhenTheDatabaseCrashesInMidJobThoughItsCommitsAreSetToBeLazy() throws Exception {
    try (PostgresServer server = PostgresServer.start();
        HikariDataSource pool = new HikariDataSource()) {
      String url = server.newDatabase();
      JdbcTemplate admin = new JdbcTemplate(new DriverManagerDataSource(url));
      admin.execute("ALTER SYSTEM SET synchronous_commit = off");
      admin.execute("ALTER SYSTEM SET wal_writer_delay = '10s'");
      admin.execute("SELECT pg_reload_conf()");
      pool.setJdbcUrl(url);
      pool.setMaximumPoolSize(1);
      pool.setConnectionTimeout(1_000);

      Fixture fixture = new Fixture(PostgresStore.on(pool));
      Job job = fixture.journal().job("job");
      ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(job);

      tools.call(WRITE, 1, () -> "before");
      String result =
          tools.call(
              WRITE,
              2,
              () -> {
                server.crash();
                return "during";
              });
      assertThat(result).isEqualTo("during");
      assertThatThrownBy(() -> tools.call(WRITE, 3, () -> "never"))
          .hasFieldOrPropertyWithValue("reason", Reason.STORE_FAILED);

      server.resume();
      assertThat(lines(admin)).isGreaterThanOrEqualTo(4);
      Threads.await(() -> lines(admin) == 5);
      tools.call(WRITE, 4, () -> "after");
      job.close();

      assertThat(fixture.story("job")).hasSize(8).filteredOn("refund succeeded"::equals).hasSize(3);
      assertThat(fixture.verdict("job")).isEqualTo(Verdict.VERIFIED);
    }
  }

  private static int lines(JdbcTemplate admin) {
    return admin.queryForObject(
        "SELECT count(*) FROM aer1.line JOIN aer1.job USING (job) WHERE id = 'job'", Integer.class);
  }
}
