package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.shell.Terminal;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.util.Map;

/**
 * Runs the short commands on a throwaway key in the current folder, so that the JVM can list the
 * classes for a {@link ClassArchive}.
 */
final class TrainingRun {
  private static final Map<String, String> VARIABLES = Map.of("AER1_KEY", "a.key", "AER1_DIR", ".");
  private static final String EVENT =
      """
      {"session_id": "a", "hook_event_name": "%s", "tool_name": "a", "tool_use_id": "%<s",
       "tool_input": {"a": [1, 0.5, true, null]}, "tool_response": "é", "error": "a",
       "duration_ms": 1}
      """;
  private static final String REQUEST =
      """
      {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "a"}}
      """;

  private TrainingRun() {}

  public static void main(String[] arguments) {
    run("", "keygen", "a");
    for (String name :
        new String[] {
          "PreToolUse", "PostToolUse", "PostToolUseFailure", "AfterTool", "SessionEnd"
        }) {
      run(EVENT.formatted(name), "hook");
    }
    run("{\"outputs\": {\"a\": \"token=a\"}}", "log", "--job=a", "--tool=a", "--keep=all");
    run("", "exec", "--job=a", "--", ClassArchive.java(), "-version");
    run(REQUEST, "gateway", "--", ClassArchive.java(), "-version");
    run("", "close", "--job=a");
    // A conversation in nine has the ledger's index written, and the next one reads it.
    for (int i = 0; i < 10; i++) {
      run(EVENT.formatted("PostToolUse"), "hook", "--job", "b" + i);
    }
    run("", "checkpoint");
    run("", "list");
    run("", "find", "a");
    run("", "find", "a", "--format=jsonl");
    run("", "verify", "--trust=a.pub", "a.jsonl");
    run("", "show", "--trust=a.pub", "a.jsonl");
    run("", "export", "--as=timeline", "a.jsonl");
    run("", "report", "a.jsonl");
    run(EVENT, "canonicalize");
    Main.main(new String[] {"--version"});
  }

  private static void run(String input, String... arguments) {
    OutputStream nowhere = OutputStream.nullOutputStream();
    ByteArrayInputStream in = new ByteArrayInputStream(input.getBytes(UTF_8));
    if (Main.run(new Shell(in, nowhere, System.err, VARIABLES, Terminal::detect), arguments) != 0) {
      throw new IllegalStateException("the rehearsal of " + arguments[0] + " failed");
    }
  }
}
