package dev.aer1.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.testing.OpensslAuthority;
import dev.aer1.testing.PostgresServer;
import dev.aer1.testing.Programs;
import dev.aer1.testing.Project;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatabaseTest extends OnADesk {
  private static PostgresServer server;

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

  private static String inLibpqForm(String jdbc, String password) {
    return jdbc.replaceFirst("jdbc:postgresql://(.*)\\?.*", "postgres://aer1:" + password + "@$1");
  }

  @Test
  void writesListsExportsAndClosesAJobInTheDatabase() throws Exception {
    String url = server.newDatabase();
    assertThat(
            desk.pipe("{\"inputs\":1}", "log", "--database", url, "--job", "j", "--tool", "note")
                .exitCode())
        .isZero();
    desk.environment.remove("AER1_DIR");
    desk.environment.put("AER1_DATABASE", inLibpqForm(url, server.password()));
    desk.ok("close", "--job", "j");

    assertThat(desk.ok("list", "--json")).contains("\"job_id\":\"j\"", "\"closed\":true");
    String exported = desk.write("j.jsonl", desk.ok("export", "--as", "journal", "--job", "j"));
    assertThat(desk.ok("verify", "--trust", desk.pub(), "--json", exported))
        .contains("\"verdict\":\"verified\"");
    assertThat(desk.folder.resolve("jobs")).doesNotExist();
    assertThat(desk.ok("list", "--dir", desk.path("jobs"))).isEmpty();
  }

  @Test
  void erasesAndRetiresInTheDatabaseOnlyWithTheErasersRole() throws Exception {
    String url = server.newDatabase();
    Traces zoe = new Traces("zoe@example.com");
    desk.environment.remove("AER1_DIR");
    desk.environment.put("AER1_DATABASE", url);
    desk.ok("list");
    try (Connection connection = DriverManager.getConnection(url);
        Statement owner = connection.createStatement()) {
      for (String role : List.of("agent", "server", "eraser")) {
        owner.execute("CREATE ROLE %s LOGIN PASSWORD '%s'".formatted(role, server.password()));
      }
      for (String line : Files.readAllLines(Project.root().resolve("docs/postgresql.md"))) {
        owner.execute(line.startsWith("GRANT ") ? line : "");
      }
      desk.environment.put("AER1_DATABASE", url.replace("user=aer1", "user=agent"));
      for (String job : List.of("erased", "retired")) {
        String report = "{\"inputs\":\"" + zoe.text() + "\"}";
        desk.pipe(
            report, "log", "--job", job, "--tool", "mail", "--keep", "all", "--goal", zoe.text());
      }
      desk.ok("close", "--job", "retired");
      assertThat(desk.ok("find", zoe.text())).contains("erased", "retired");
      assertThat(zoe.areIn(everyRow(owner))).isTrue();

      assertThat(Desk.refusal(desk.run("erase", "--job", "erased", "--reason", "why", "--yes"), 2))
          .contains("erasable_job");
      assertThat(
              Desk.refusal(desk.run("retire", "--job", "retired", "--reason", "why", "--yes"), 2))
          .contains("erasable_job");
      RemovalTest.assertVerified(desk);
      desk.environment.put("AER1_DATABASE", url.replace("user=aer1", "user=eraser"));
      desk.ok("retire", "--before", "2999-01-01", "--reason", "why", "--yes");
      desk.ok("erase", "--job", "erased", "--reason", "why", "--yes");

      assertThat(zoe.areIn(everyRow(owner))).isFalse();
      assertThat(desk.run("find", zoe.text()).exitCode()).isOne();
      assertThat(desk.pipe("{\"inputs\":1}", "log", "--job", "retired", "--tool", "mail").err())
          .contains("closed");
      RemovalTest.assertVerified(desk);
    }
  }

  private static String everyRow(Statement owner) throws SQLException {
    owner.execute("SET bytea_output = escape");
    List<String> queries = new ArrayList<>();
    try (ResultSet tables =
        owner.executeQuery("SELECT tablename FROM pg_tables WHERE schemaname = 'aer1'")) {
      while (tables.next()) {
        queries.add("SELECT one::text FROM aer1." + tables.getString(1) + " one");
      }
    }
    StringBuilder all = new StringBuilder();
    try (ResultSet rows = owner.executeQuery(String.join(" UNION ALL ", queries))) {
      while (rows.next()) {
        all.append(rows.getString(1));
      }
    }
    return all.toString();
  }

  @Test
  void namesTheDatabaseAndTheCauseButNeverThePassword() throws Exception {
    String url = server.newDatabase();
    String wrong = Desk.refusal(desk.run("list", "--database", inLibpqForm(url, "hunter2")), 2);
    String missing = Desk.refusal(desk.run("list", "--database", url.replace("/test", "/none")), 2);
    String noJob = Desk.refusal(desk.run("show", "--database", url, "--job", "j"), 2);

    assertThat(wrong)
        .contains("password authentication failed", "on 127.0.0.1")
        .doesNotContain("hunter2");
    assertThat(missing).contains("does not exist").doesNotContain(server.password());
    assertThat(noJob).contains("no job j in the database test").doesNotContain(server.password());
  }

  private String refusal(String url) {
    return Desk.refusal(desk.run("list", "--database", url), 2);
  }

  @Test
  void honoursWhatLibpqsSettingsAskOfTls() throws Exception {
    String url = server.newDatabase();
    assertThat(refusal(url + "&channel_binding=require")).containsIgnoringCase("channel binding");
    desk.environment.put("PGSSLMODE", "verify-full");
    assertThat(refusal(url)).contains("does not support SSL");

    String certificate = server.offerTls().toString();
    assertThat(refusal(url + "&sslrootcert=system")).contains("SSL error");
    desk.environment.put("PGSSLROOTCERT", certificate);
    desk.ok("list", "--database", url + "&channel_binding=require");
    assertThat(refusal(url.replace("127.0.0.1", "localhost"))).contains("could not be verified");

    try (OpensslAuthority other =
        new OpensslAuthority(Files.createTempDirectory(desk.folder, ""))) {
      assertThat(refusal(url + "&sslmode=require&sslrootcert=" + other.file("root.pem")))
          .contains("SSL error");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "target_session_attrs=read-only, Could not find a server",
    "target_session_attrs=read-write&options=-c%20default_transaction_read_only%3Don, Could not find a server",
    "require_auth=md5, not allowed",
    "gssencmode=require, GSS",
    "channel_binding=requir, channelBinding",
    "sslcrl=revoked.pem, sslcrl cannot be honoured"
  })
  void connectsToNoServerThatASettingRulesOut(String setting, String complaint) throws Exception {
    assertThat(refusal(server.newDatabase() + "&" + setting)).contains(complaint);
  }

  @Test
  void recordsThroughPgBouncerFromOneConnectionAfterAnother() throws Exception {
    String url = server.newDatabaseBehindPgBouncer();
    for (int i = 0; i < 5; i++) {
      Programs.Result logged =
          desk.pipe("{\"inputs\":1}", "log", "--database", url, "--job", "j", "--tool", "t");
      assertThat(logged.exitCode()).as(logged.err()).isZero();
    }

    assertThat(desk.ok("list", "--database", url, "--json")).contains("\"entries\":6");
  }

  @Test
  void takesThePasswordFromPgpassword() throws Exception {
    desk.environment.put("PGPASSWORD", server.password());
    String url = server.newDatabase().replaceFirst("&password=.*", "");

    assertThat(desk.run("list", "--database", url).err())
        .contains("no jobs to list in the database");
  }
}
