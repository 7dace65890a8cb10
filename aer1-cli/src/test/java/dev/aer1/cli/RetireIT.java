package dev.aer1.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.Identity;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Retires a large store from the jar, with a small heap. {@code -Daer1.jobs} sets its size. */
@Tag("soak")
@Timeout(value = 1, unit = TimeUnit.HOURS)
class RetireIT extends OnADesk {
  private static final int JOBS = Integer.getInteger("aer1.jobs", 100_000);

  @Test
  void retiresEveryJobInBoundedMemoryThoughItIsKilledAtEachStep() throws Exception {
    Files.createDirectory(desk.folder.resolve("jobs"));
    Identity identity = Identity.read(desk.folder.resolve("acme.key"));
    for (int i = 0; i < JOBS; i++) {
      try (Journal journal =
          Journal.builder()
              .store(JournalStore.memory())
              .identity(identity)
              .issuer("acme")
              .build()) {
        try (Job job = journal.job("job-" + i)) {
          AtAServer.call(job, "paid");
        }
        try (InputStream lines = journal.read("job-" + i)) {
          Files.copy(lines, Path.of(desk.job("job-" + i)));
        }
      }
    }
    String kept = desk.write("kept", desk.ok("checkpoint"));
    ProcessBuilder retire =
        Jar.withJvmOption(
                "-Xmx96m",
                desk,
                "retire",
                "--before",
                "2999-01-01",
                "--archive",
                "archive",
                "--reason",
                "old",
                "--yes")
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);

    // While it archives, and while it deletes.
    for (String sign : List.of("archive/job-0.jsonl", "jobs/.removed")) {
      Process process = retire.start();
      while (process.isAlive() && Files.notExists(desk.folder.resolve(sign))) {
        Thread.sleep(5);
      }
      assertThat(process.destroyForcibly().waitFor()).isNotIn(0, 2);
    }
    assertThat(retire.start().waitFor()).isZero();

    assertThat(JournalStore.files(desk.folder.resolve("jobs")).jobIds()).isEmpty();
    assertThat(
            desk.ok(
                "audit",
                "--trust",
                desk.pub(),
                "--checkpoint",
                kept,
                "--archive",
                desk.path("archive"),
                "--json"))
        .contains("\"verdict\":\"verified\"", "\"archived\":" + JOBS, "\"retired\":" + JOBS);
  }
}
