package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonReader;
import dev.aer1.model.json.JsonObject;
import dev.aer1.testing.Programs.Result;
import dev.aer1.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Audits a copy of the store that 0.2.0 wrote, offline. Its README says what is in it. */
class ReleasedLedgerTest extends OnADesk {
  private static final Path DATA = Project.root().resolve("spec/stores/0.2.0");
  private static final String KEPT = DATA.resolve("checkpoint").toString();
  private static final String POLICY = DATA.resolve("policy").toString();
  private static final String COSIGNED = "2027-01-04T23:08:25Z";

  @BeforeEach
  void copyTheStore() throws IOException {
    Path folder = DATA.resolve("folder");
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.toList()) {
        Files.copy(file, desk.folder.resolve("jobs").resolve(folder.relativize(file)));
      }
    }
    desk.environment.put("AER1_KEY", DATA.resolve("keys/agent.key").toString());
  }

  private Result audit(String... more) {
    Stream<String> command =
        Stream.of("audit", "--trust", DATA.resolve("keys/agent.pub").toString());
    return desk.run(Stream.concat(command, Stream.of(more)).toArray(String[]::new));
  }

  @Test
  void itIsVerifiedAgainstItsCheckpointWithItsRemovalsAndTheirReasons() {
    String out =
        audit("--checkpoint", KEPT, "--archive", DATA.resolve("archive").toString(), "--json")
            .out();

    JsonObject report = JsonReader.record(out.getBytes(UTF_8));
    assertThat(report.string("verdict")).as(out).contains("verified");
    assertThat(
            Stream.of(
                    "jobs",
                    "open",
                    "adopted",
                    "erased",
                    "retired",
                    "archived",
                    "removed_since_evidence")
                .map(count -> report.integer(count).orElseThrow()))
        .containsExactly(4L, 1L, 1L, 1L, 1L, 1L, 0L);
    assertThat(out).containsSubsequence("Request 17", "Past its retention");
  }

  @Test
  void itsCosignatureVouchesForThePeriodBeforeIt() {
    assertThat(audit("--policy", POLICY, "--until", COSIGNED).out())
        .startsWith("[verified] 4 jobs")
        .contains("confirmed by stored cosignatures");
    assertThat(audit("--policy", POLICY).out()).startsWith("[intact]");
  }

  @Test
  void aJobThatIsDeletedFromItIsMissed() throws IOException {
    Files.delete(Path.of(desk.job("closed")));

    assertThat(audit("--checkpoint", KEPT).out()).startsWith("[failed] 3 jobs, 1 missing");
  }

  @Test
  void aWriterExtendsItsLedgerAndNeverUsesTheRetiredIdAgain() throws IOException {
    desk.ok("close", "--job", "open");
    desk.log("new", "refund");
    Result again = desk.pipe("{\"inputs\": 1}", "log", "--job", "retired", "--tool", "refund");
    String later = desk.write("later", desk.ok("checkpoint"));

    assertThat(again.exitCode()).isNotZero();
    assertThat(audit("--checkpoint", KEPT, "--checkpoint", later).out())
        .startsWith("[verified] 5 jobs")
        .containsOnlyOnce("  ledger  ");
  }
}
