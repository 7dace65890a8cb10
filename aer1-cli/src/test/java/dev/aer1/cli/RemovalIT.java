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
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Removes from the jar, which is killed meanwhile. {@code -Daer1.jobs} sets how many it retires.
 */
@Tag("soak")
@Timeout(value = 1, unit = TimeUnit.HOURS)
class RemovalIT extends OnADesk {
  private static final int JOBS = Integer.getInteger("aer1.jobs", 100_000);

  @Test
  void erasesAllThatWasFoundThoughItIsKilledAtEachStep() throws Exception {
    Traces zoe = new Traces("zoe@example.com");
    try (Journal journal = desk.journal()) {
      for (int i = 0; i < 300; i++) {
        Job job = journal.job("job-" + i);
        AtAServer.call(job, zoe.text());
        AtAServer.call(job, "max");
      }
    }
    String found = desk.write("found", desk.ok("find", zoe.text(), "--format", "jsonl"));
    Path ledgers = desk.folder.resolve("jobs/.areas/ledger.d");
    ProcessBuilder erase =
        Jar.command(desk, "erase", found, "--reason", "why", "--yes")
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);

    // While it closes, while it enters, and while it withholds.
    killWhen(erase, () -> !desk.ok("list").equals(desk.ok("list", "--open")));
    killWhen(erase, () -> hasFile(ledgers, "erased-"));
    killWhen(erase, () -> hasFile(desk.folder.resolve("jobs/.removed"), ""));
    assertThat(zoe.in(desk.folder.resolve("jobs"))).isNotEmpty();
    assertThat(erase.start().waitFor()).isZero();

    assertThat(zoe.in(desk.folder.resolve("jobs"))).isEmpty();
    assertThat(desk.ok("find", "max", "--format", "jsonl")).hasLineCount(300);
    assertThat(desk.run("show", "--job", "job-299").out()).contains("payload erased");
    RemovalTest.assertVerified(desk);
  }

  private static boolean hasFile(Path folder, String prefix) {
    String[] names = folder.toFile().list((parent, name) -> name.startsWith(prefix));
    return names != null && names.length > 0;
  }

  private static void killWhen(ProcessBuilder command, Callable<Boolean> sign) throws Exception {
    Process process = command.start();
    while (process.isAlive() && !sign.call()) {
      Thread.sleep(5);
    }
    assertThat(process.destroyForcibly().waitFor()).isNotIn(0, 2);
  }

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
      killWhen(retire, () -> Files.exists(desk.folder.resolve(sign)));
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
