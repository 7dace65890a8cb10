package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.contract.OutcomeContract;
import dev.aer1.testing.Programs;
import dev.aer1.verify.read.Call;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Nested;

class OutcomesTest extends OnADesk {
  private static final String JOB = "work";

  @Nested
  class Exec implements OutcomeContract.Gatekeeper {
    @Override
    public List<Call> calls() throws IOException {
      return desk.calls(JOB);
    }

    @Override
    public void succeed() {
      desk.ok(arguments("true"));
    }

    @Override
    public void fail() {
      assertThat(desk.run(arguments("exit 3")).exitCode()).isEqualTo(3);
    }

    @Override
    public void cancel() throws Exception {
      Process exec = start();
      // Unlike Process.destroy, this leaves the pipes open.
      exec.toHandle().destroy();
      exec.waitFor();
    }

    @Override
    public AutoCloseable begin() throws IOException {
      Process exec = start();
      return () -> {
        exec.getOutputStream().close();
        assertThat(exec.waitFor()).isZero();
      };
    }

    @Override
    public boolean runsWhileTheStoreIsDown() throws IOException {
      String folder = desk.environment.put("AER1_DIR", desk.write("no-folder", ""));
      String out = desk.run(arguments("echo ran")).out();
      desk.environment.put("AER1_DIR", folder);
      return !out.isEmpty();
    }

    /** Returns once a command runs, which ends with its input. */
    private Process start() throws IOException {
      Process exec =
          Jar.on(desk, Programs.java(Main.class, arguments("echo running; exec cat"))).start();
      assertThat(exec.inputReader(UTF_8).readLine()).isEqualTo("running");
      return exec;
    }

    private String[] arguments(String script) {
      return new String[] {
        "exec", "--job", JOB, "--tool", "refund", "--", Programs.require("sh"), "-c", script
      };
    }
  }

  /** A hook only hears of a call, so it can refuse none. */
  @Nested
  class Hook implements OutcomeContract {
    @Override
    public List<Call> calls() throws IOException {
      return desk.calls(JOB);
    }

    @Override
    public void succeed() throws Exception {
      begin().close();
    }

    @Override
    public void fail() {
      send("PreToolUse", "");
      send("PostToolUseFailure", ",\"error\":\"card declined\"");
    }

    @Override
    public void cancel() {
      send("PreToolUse", "");
      send("PostToolUseFailure", ",\"error\":\"interrupted\",\"is_interrupt\":true");
    }

    @Override
    public AutoCloseable begin() {
      send("PreToolUse", "");
      return () -> send("PostToolUse", ",\"tool_response\":\"paid\"");
    }

    private void send(String event, String more) {
      String payload =
          """
          {"session_id":"s","transcript_path":"/home/a/.claude/projects/p/s.jsonl","cwd":"/home/a",
           "permission_mode":"default","hook_event_name":"%s",
           "tool_name":"refund","tool_input":{},"tool_use_id":"toolu_01"%s}
          """
              .formatted(event, more);
      assertThat(desk.pipe(payload, "hook", "--job", JOB).exitCode()).isZero();
    }
  }
}
