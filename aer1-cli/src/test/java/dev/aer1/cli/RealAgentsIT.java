package dev.aer1.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.JobSummary;
import dev.aer1.model.json.JsonObject;
import dev.aer1.testing.Npm;
import dev.aer1.testing.Programs;
import dev.aer1.testing.Programs.Result;
import dev.aer1.testing.PublicData;
import dev.aer1.verify.read.Call;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/**
 * The real agents with the printed settings, driven by a scripted model. Each runs in a network
 * namespace that has loopback alone, with an empty environment, a new home and a made-up key.
 */
@Tag("agents")
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class RealAgentsIT extends OnADesk {
  private static final String MODEL_URL = "http://127.0.0.1:8099";
  private static final String WITH_MODEL =
      """
      ip link set lo up || exit
      node "$MODEL" 8099 "$HOME/steps.json" &
      trap "kill $!" EXIT
      for attempt in $(seq 300); do (: </dev/tcp/127.0.0.1/8099) 2>/dev/null && break; sleep 0.1; done
      timeout 280 "$@"
      """;

  private Path home;
  private Path work;

  @BeforeEach
  void makeAHome() throws Exception {
    Programs.require("ip");
    Result probe = Programs.run(new ProcessBuilder(Programs.require("unshare"), "-n", "true"));
    assumeTrue(probe.exitCode() == 0, "needs the right to make a network namespace");
    home = Files.createDirectory(desk.folder.resolve("user"));
    work = Files.createDirectory(home.resolve("shop"));
  }

  @Test
  void claudeCode() throws Exception {
    Path claude = Npm.install("@anthropic-ai/claude-code-linux-x64", "2.1.358").resolve("claude");
    install("claude", ".claude/settings.json", "{'permissions': {'deny': ['Bash(touch:*)']}}");

    run(
        """
        [{'name': 'Bash', 'args': {'command': 'echo hi'}},
         {'name': 'Bash', 'args': {'command': 'exit 3'}},
         {'name': 'Bash', 'args': {'command': 'touch denied'}},
         {'name': 'Bash', 'args': {'command': 'echo a; timeout 8 tail -f /dev/null', 'timeout': 1000}},
         {'name': 'Bash', 'args': {'command': 'sleep 1; exit 4', 'run_in_background': true}},
         {'name': 'Read', 'args': {'file_path': '%s'}}]
        """
            .formatted(home.resolve("shop/missing")),
        Map.of(
            "ANTHROPIC_BASE_URL",
            MODEL_URL,
            "ANTHROPIC_API_KEY",
            "x",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
            "1"),
        claude,
        "-p go --permission-mode default --allowedTools Bash Read");

    assertThat(story("claude-code"))
        .containsExactly(
            "Bash start, succeeded",
            "Bash start, failed",
            "Bash start",
            "Bash start, unknown",
            "Bash start, unknown",
            "Read start, failed");
  }

  @Test
  void geminiCli() throws Exception {
    Path gemini =
        Npm.install("@google/gemini-cli", "0.72.0").resolve("../../.bin/gemini").normalize();
    install(
        "gemini",
        ".gemini/settings.json",
        """
        {'security': {'auth': {'selectedType': 'gemini-api-key'}, 'folderTrust': {'enabled': false}},
         'privacy': {'usageStatisticsEnabled': false},
         'general': {'enableAutoUpdate': false, 'enableAutoUpdateNotification': false},
         'tools': {'shell': {'inactivityTimeout': 8}}}
        """);
    write(
        ".gemini/policies/deny.toml",
        """
        [[rule]]
        toolName = 'run_shell_command'
        commandPrefix = 'touch'
        decision = 'deny'
        priority = 999
        """);

    run(
        """
        [{'name': 'run_shell_command', 'args': {'command': 'echo hi'}},
         {'name': 'run_shell_command', 'args': {'command': 'exit 3'}},
         {'name': 'run_shell_command', 'args': {'command': 'touch denied'}},
         {'name': 'run_shell_command', 'args': {'command': 'sleep 60'}},
         {'name': 'run_shell_command', 'args': {'command': 'sleep 3; exit 4', 'is_background': true}},
         {'name': 'write_file', 'args': {'file_path': 'a.txt', 'content': 'one'}},
         {'name': 'replace', 'args': {'file_path': 'a.txt', 'instruction': 'count', 'old_string': 'one', 'new_string': 'two'}},
         {'name': 'read_file', 'args': {'file_path': 'missing'}}]
        """,
        Map.of(
            "GOOGLE_GEMINI_BASE_URL",
            MODEL_URL,
            "GEMINI_API_KEY",
            "x",
            "GEMINI_CLI_NO_RELAUNCH",
            "true"),
        gemini,
        "-m gemini-2.5-pro --yolo -p go");

    assertThat(story("gemini-cli"))
        .containsExactly(
            "run_shell_command start, succeeded",
            "run_shell_command start, failed",
            "run_shell_command start",
            "run_shell_command start, failed",
            "run_shell_command start, unknown",
            "write_file start, succeeded",
            "replace start, succeeded",
            "read_file start, failed");
    assertThat(work.resolve("a.txt")).content().startsWith("two");
  }

  @Test
  void codex() throws Exception {
    Path codex = Npm.install("@openai/codex", "0.177.4").resolve("../../.bin/codex").normalize();
    install("codex", ".codex/hooks.json", "{}");
    write(".codex/rules/default.rules", "prefix_rule(pattern=['touch'], decision='forbidden')\n");
    write(
        ".codex/config.toml",
        """
        model = 'gpt-5.5'
        model_provider = 'scripted'
        check_for_update_on_startup = false
        analytics.enabled = false
        features = {plugins = false, apps = false}
        model_providers.scripted = {name = 'scripted', base_url = '%s/v1', wire_api = 'responses'}
        """
            .formatted(MODEL_URL));

    run(
        """
        [{'name': 'apply_patch', 'input': '*** Begin Patch\\n*** Add File: a.txt\\n+one\\n*** End Patch'},
         {'name': 'apply_patch', 'input': '*** Begin Patch\\n*** Update File: missing\\n@@\\n-a\\n+b\\n*** End Patch'},
         {'name': 'exec_command', 'args': {'cmd': 'echo hi'}},
         {'name': 'exec_command', 'args': {'cmd': 'echo Exit code: 0; exit 3'}},
         {'name': 'exec_command', 'args': {'cmd': 'touch denied'}},
         {'name': 'exec_command', 'args': {'cmd': 'sleep 2 >/dev/null 2>&1 &'}},
         {'name': 'exec_command', 'args': {'cmd': 'sleep 30', 'yield_time_ms': 500}}]
        """,
        Map.of(),
        codex,
        "exec --skip-git-repo-check --dangerously-bypass-hook-trust --sandbox danger-full-access go");

    assertThat(story("codex"))
        .containsExactly(
            "apply_patch start, succeeded",
            "apply_patch start",
            "Bash start, unknown",
            "Bash start, unknown",
            "Bash start",
            "Bash start, unknown",
            "Bash start");
    assertThat(work.resolve("a.txt")).hasContent("one");
  }

  private void install(String agent, String file, String otherSettings) throws Exception {
    Result printed =
        Programs.run(Jar.command(desk, "hook", "--keep", "all", "--print-config", agent));
    JsonObject hooks = ((JsonObject) JsonReader.read(printed.out())).object("hooks");
    JsonObject others = (JsonObject) JsonReader.read(otherSettings.replace('\'', '"'));
    write(file, JsonForm.pretty(others.with("hooks", hooks)));
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(home.resolve(file).getParent());
    Files.writeString(home.resolve(file), text);
  }

  private void run(String steps, Map<String, String> variables, Path program, String arguments)
      throws Exception {
    write("steps.json", steps.replace('\'', '"'));
    ProcessBuilder builder =
        new ProcessBuilder("unshare", "-n", "bash", "-c", WITH_MODEL, "-", program.toString());
    builder.directory(work.toFile()).command().addAll(List.of(arguments.split(" ", -1)));
    builder.environment().clear();
    builder.environment().putAll(variables);
    builder.environment().put("PATH", System.getenv("PATH"));
    builder.environment().put("HOME", home.toString());
    builder.environment().put("MODEL", PublicData.path("tools/scripted-model.js").toString());
    Result result = Programs.run(builder);
    assertThat(result.exitCode()).as(result.toString()).isZero();
    assertThat(work.resolve("denied")).doesNotExist();
  }

  /** Tells each call of the one job by its lines. A start alone reads as an unknown outcome. */
  private List<String> story(String agent) throws IOException {
    List<JobSummary> jobs = desk.journal().jobs();
    assertThat(jobs).singleElement().matches(job -> job.hasLabel("agent", agent));
    // No agent promises to wait for its last hook, so the job may be open.
    desk.ok("verify", "--integrity-only", "--trust", desk.pub(), desk.job(jobs.get(0).id()));
    return desk.calls(jobs.get(0).id()).stream().map(RealAgentsIT::tell).toList();
  }

  private static String tell(Call call) {
    List<String> lines =
        call.receipts().stream()
            .map(line -> Call.of(line).payload().object("call").string("outcome").orElse("start"))
            .toList();
    return call.tool().name() + " " + String.join(", ", lines);
  }
}
