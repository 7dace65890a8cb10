package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Outcome;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.testing.Programs;
import dev.aer1.testing.Programs.Result;
import dev.aer1.verify.Commitments;
import dev.aer1.verify.Identity;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.Calls;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The hook as an agent runs it: the printed command, through a shell. */
class HookIT extends OnADesk {
  @ParameterizedTest
  @CsvSource({"claude,PostToolUse", "cursor,postToolUse"})
  void thePrintedCommandWorksFromAnyFolderAndEnvironment(String agent, String event)
      throws Exception {
    String folder = "it's $(here) & there";
    Result printed =
        Programs.run(
            Jar.command(
                desk, "hook", "--dir", folder, "--keep", "/error", "--print-config", agent));
    JsonObject entry =
        (JsonObject)
            ((JsonObject) JsonReader.read(printed.out())).object("hooks").array(event).get(0);
    JsonObject hook = entry.has("hooks") ? (JsonObject) entry.array("hooks").get(0) : entry;
    ProcessBuilder shell =
        new ProcessBuilder(Programs.require("sh"), "-c", hook.string("command").orElseThrow());
    shell.environment().clear();

    String failure =
        HookTest.payload(HookTest.CLAUDE, "PostToolUseFailure", HookTest.CALL + "'error':'no'");
    for (String payload : List.of(HookTest.call(HookTest.CLAUDE, "1"), failure)) {
      assertThat(Programs.run(shell, payload.getBytes(UTF_8))).isEqualTo(new Result(0, "", ""));
    }
    Desk.refusal(Programs.run(shell), 1);
    String moved = shell.command().get(2).replaceFirst("/bin/java", "/moved/java");
    assertThat(Programs.run(shell.command(shell.command().get(0), "-c", moved)).exitCode())
        .isEqualTo(1);
    assertThat(desk.folder.resolve("home/cache")).isDirectoryContaining("glob:**.jsa");

    JournalStore store = JournalStore.files(desk.folder.resolve(folder));
    try (Stream<Call> calls = Calls.read(store.read(store.jobIds().get(0)))) {
      assertThat(
              calls
                  .filter(call -> !call.isJournalEntry())
                  .map(call -> tuple(call.outcome().orElseThrow(), call.error())))
          .containsExactly(
              tuple(Outcome.SUCCEEDED, Optional.empty()),
              tuple(Outcome.FAILED, Optional.of(new JsonString("no"))));
    }
  }

  @Test
  void commitsToTheSameTextWhateverThePlatformsCharsetAndHoweverItArrives() throws Exception {
    Process hook =
        Jar.withJvmOption("-Dfile.encoding=ISO-8859-1", desk, "hook", "--job", "job").start();
    try (OutputStream in = hook.getOutputStream()) {
      for (byte b : HookTest.call(HookTest.CLAUDE, "1").getBytes(UTF_8)) {
        in.write(b);
        in.flush();
        Thread.sleep(b < 0 ? 300 : 0);
      }
    }
    assertThat(hook.waitFor()).isZero();

    Call call = desk.calls("job").get(0);
    byte[] salt =
        Identity.read(desk.folder.resolve("acme.key"))
            .secret()
            .salt(call.receipt().id(), "/outputs");
    assertThat(call.payload().object("capture").object("/outputs").string("commitment"))
        .contains(Commitments.of(salt, "\"private 語\"".getBytes(UTF_8)));
  }
}
