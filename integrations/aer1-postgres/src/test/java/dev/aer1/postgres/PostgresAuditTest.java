package dev.aer1.postgres;

import com.zaxxer.hikari.HikariDataSource;
import dev.aer1.journal.audit.Audit;
import dev.aer1.journal.audit.AuditContract;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.testing.PostgresServer;
import dev.aer1.testing.Project;
import dev.aer1.verify.audit.AuditReport;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.springframework.jdbc.core.JdbcTemplate;

class PostgresAuditTest extends AuditContract {
  private static final AtomicInteger SCHEMAS = new AtomicInteger();
  private static PostgresServer server;
  private static HikariDataSource owner;
  private static HikariDataSource auditor;

  private final String schema = "store" + SCHEMAS.incrementAndGet();

  @BeforeAll
  static void startServer() throws Exception {
    server = PostgresServer.start();
    String url = server.newDatabase();
    owner = pool(url);
    new JdbcTemplate(owner)
        .execute(
            "CREATE ROLE auditor LOGIN PASSWORD '%s'; ALTER ROLE auditor SET default_transaction_read_only = on"
                .formatted(server.password()));
    auditor = pool(url.replace("user=aer1", "user=auditor"));
  }

  @AfterAll
  static void stopServer() {
    if (server != null) {
      auditor.close();
      owner.close();
      server.close();
    }
  }

  private static HikariDataSource pool(String url) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    pool.setMinimumIdle(0);
    return pool;
  }

  @Override
  protected JournalStore emptyStore() {
    return PostgresStore.on(owner, schema, Duration.ofSeconds(30));
  }

  /** The role gets the grants that the manual gives it. */
  @Override
  protected AuditReport auditReadOnly(Audit audit, JournalStore store) throws IOException {
    Files.readAllLines(Project.root().resolve("docs/guides/audit.md")).stream()
        .filter(line -> line.startsWith("GRANT "))
        .forEach(grant -> new JdbcTemplate(owner).execute(grant.replace("aer1", schema)));
    return audit.run(PostgresStore.on(auditor, schema, Duration.ofSeconds(30)));
  }

  @Override
  protected void doctorCatalog(JournalStore store) {
    new JdbcTemplate(owner)
        .execute(
            """
            UPDATE {}.job SET started_at = 0, opening = NULL, closed_at = NULL, closing = NULL;
            UPDATE {}.closed SET id = id || '-ghost', seq = 9;
            DELETE FROM {}.feed"""
                .replace("{}", schema));
  }
}
