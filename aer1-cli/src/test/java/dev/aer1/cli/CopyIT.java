package dev.aer1.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.testing.PostgresServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class CopyIT extends OnADesk {
  private static final int JOBS = 150;

  @Test
  void aCopyThatIsKilledOnItsWayInAndOutOfADatabaseIsFinishedByTheNext() throws Exception {
    try (PostgresServer server = PostgresServer.start()) {
      try (Journal journal = desk.journal()) {
        for (int i = 0; i < JOBS; i++) {
          try (Job job = journal.job("job-" + i)) {
            AtAServer.call(job, "lorem ipsum ".repeat(100));
          }
        }
      }
      String url = server.newDatabase();
      String back = desk.path("back");
      desk.ok("list", "--database", url);

      killAndFinish(desk.path("jobs"), url, () -> hasJobs(url));
      killAndFinish(url, back, () -> !JournalStore.files(Path.of(back)).jobIds().isEmpty());

      for (int i = 0; i < JOBS; i++) {
        assertThat(Path.of(back, "job-" + i + ".jsonl"))
            .hasSameBinaryContentAs(Path.of(desk.job("job-" + i)));
      }
      assertThat(desk.ok("list", "--dir", back)).isEqualTo(desk.ok("list"));
    }
  }

  private static boolean hasJobs(String url) throws Exception {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      return statement.executeQuery("SELECT 1 FROM aer1.job LIMIT 1").next();
    }
  }

  private void killAndFinish(String from, String to, Callable<Boolean> begun) throws Exception {
    Process copy = Jar.command(desk, "copy", from, to).start();
    try {
      while (copy.isAlive() && !begun.call()) {
        Thread.sleep(5);
      }
    } finally {
      copy.destroyForcibly().waitFor();
    }
    assertThat(begun.call()).isTrue();
    assertThat(desk.ok("copy", from, to)).contains("0 conflicts");
  }
}
