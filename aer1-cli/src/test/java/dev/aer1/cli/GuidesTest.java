package dev.aer1.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.store.JournalStore;
import dev.aer1.server.JournalServer;
import dev.aer1.testing.PostgresServer;
import dev.aer1.testing.Programs;
import dev.aer1.testing.Programs.Result;
import dev.aer1.verify.Identity;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * The guides that start from nothing. Those to disputes and erasure are run with their commands.
 */
@Timeout(120)
class GuidesTest extends OnADesk {
  @Test
  void theFirstReceiptsAreFoundAndVerified() throws Exception {
    desk.environment.clear();

    Guide.named("first-receipts", desk)
        .with("~/.aer1", "home")
        .on("java", this::runProgram)
        .follow();

    String id = JournalStore.files(desk.folder.resolve("receipts")).jobIds().get(0);
    String changed =
        desk.edited(desk.path("receipts/" + id + ".jsonl"), job -> job.replace("refund", "rebate"));
    assertThat(desk.run("verify", "--trust", desk.path("home/default.pub"), changed).out())
        .contains("[failed]", "line 2");
  }

  @Test
  void aCodingAgentsCallEndsInAVerifiedReport() throws Exception {
    // Printing the settings writes a cache into the user's home, so that is left to HookIT.
    Guide.named("coding-agent", desk)
        .with("hook --print-config", "hook --help --print-config")
        .with("~/.aer1/default.pub", "acme.pub")
        .follow();

    assertThat(desk.ok("verify", "--trust", desk.pub(), desk.path("demo.html")))
        .contains("[verified]");
  }

  @Test
  void anAuditPassesBeforeAndAfterARetirement() throws Exception {
    startWithoutAKey();

    Guide.named("audit", desk).follow();
  }

  @Test
  void productionIsVerifiedByAWitnessUnderARoleThatOnlyAppends() throws Exception {
    startWithoutAKey();
    try (PostgresServer postgres = PostgresServer.start();
        JournalServer witness =
            JournalServer.builder()
                .store(JournalStore.files(desk.folder.resolve("witness")))
                .identity(Identity.generate())
                .port(0)
                .start()) {
      String url = postgres.newDatabase();
      try (Connection connection = DriverManager.getConnection(url);
          Statement owner = connection.createStatement()) {
        Guide.named("production", desk)
            .with("postgresql://owner@db.example/receipts", url)
            .with("postgresql://billing@db.example/receipts", url.replace("=aer1", "=billing"))
            .with("LOGIN", "LOGIN PASSWORD '" + postgres.password() + "'")
            .with("https://witness.example", witness.baseUrl().toString())
            .on("sql", statements -> String.valueOf(owner.execute(statements)))
            .follow();
      }
    }
  }

  private void startWithoutAKey() throws IOException {
    desk.environment.clear();
    for (String file : List.of("acme.key", "acme.secret", "acme.pub")) {
      Files.delete(desk.folder.resolve(file));
    }
  }

  private String runProgram(String source) throws Exception {
    String file = desk.write("Shop.java", source);
    Result result =
        Programs.run(
            Jar.on(desk, Programs.java("-cp", System.getProperty("java.class.path"), file)));
    assertThat(result).isEqualTo(new Result(0, "", ""));
    return result.out();
  }
}
