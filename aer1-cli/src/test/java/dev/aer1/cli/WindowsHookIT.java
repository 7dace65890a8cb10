package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.cli.hook.Agent;
import dev.aer1.cli.hook.HookInstallation;
import dev.aer1.testing.Programs;
import dev.aer1.testing.Programs.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The command that is printed on Windows, in the shells that agents use there. */
@Tag("agents")
@EnabledOnOs({OS.LINUX, OS.MAC})
class WindowsHookIT extends OnADesk {
  private static final String JOB = "it's a job, (1) & more";

  private String command(Agent agent, String java) {
    return HookInstallation.forWindows(
        agent,
        List.of(
            java,
            "-XX:TieredStopAtLevel=1",
            "-Da.b=c",
            "-jar",
            Jar.FILE.toString(),
            "hook",
            "--job",
            JOB,
            "--keep",
            "/outputs,/error"));
  }

  private Result run(String shell, String script, String input) throws Exception {
    ProcessBuilder builder =
        Jar.on(desk, new ProcessBuilder(Programs.require(shell), "-c", script));
    builder.environment().put("POWERSHELL_TELEMETRY_OPTOUT", "1");
    builder.environment().put("POWERSHELL_UPDATECHECK", "Off");
    return Programs.run(builder, input.getBytes(UTF_8));
  }

  @Test
  void recordsFromPowerShellFromCursorsPipelineAndFromBash() throws Exception {
    Path folder = Files.createDirectory(desk.folder.resolve("Program Files (x86)"));
    String java =
        Files.createSymbolicLink(folder.resolve("java"), Path.of(ClassArchive.java())).toString();
    String payload =
        desk.write("payload.json", "\uFEFF\uFEFF" + HookTest.call(HookTest.CURSOR, "1"));
    String cursor =
        "$OutputEncoding = [Text.Encoding]::UTF8; Get-Content -Raw '%s' | & { $input | %s }";

    assertThat(
            List.of(
                run("pwsh", cursor.formatted(payload, command(Agent.CURSOR, java)), ""),
                run("pwsh", command(Agent.GEMINI, java), HookTest.call(HookTest.GEMINI, "2")),
                run("bash", command(Agent.CLAUDE, java), HookTest.call(HookTest.CLAUDE, "3"))))
        .containsOnly(new Result(0, "", ""));
    assertThat(desk.run("show", "--job", JOB).out())
        .contains("3 calls")
        .containsSubsequence("private 語", "private 語", "private 語");
  }

  @Test
  void noFailureGivesGeminiACodeThatBlocksTheTool() throws Exception {
    Path crashing = Path.of(desk.write("crashing", "#!/bin/sh\nexit 134\n"));
    assertThat(crashing.toFile().setExecutable(true)).isTrue();
    String geminis = "; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }";

    for (String java : List.of(crashing.toString(), desk.path("moved"))) {
      assertThat(run("pwsh", command(Agent.GEMINI, java) + geminis, "").exitCode()).isEqualTo(1);
    }
  }
}
