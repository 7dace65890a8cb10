package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonReader;
import dev.aer1.model.Outcome;
import dev.aer1.testing.Programs;
import dev.aer1.testing.Programs.Result;
import dev.aer1.testing.Project;
import dev.aer1.verify.read.Call;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A program under {@code exec} or the gateway behaves as it would bare. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WrappedProcessIT extends OnADesk {
  /** Names each signal that it gets, and takes a while to clean up after the first. */
  private static final String TIDY =
      """
      for name in HUP INT TERM; do trap "echo $name >>signals" $name; done
      echo ready
      until [ -e signals ]; do sleep 0.05; done 2>/dev/null
      sleep 0.4; echo tidy >>signals; exit $1
      """;

  private final List<ProcessHandle> started = new ArrayList<>();
  private Process aer1;
  private BufferedReader out;

  @AfterEach
  void killWhatIsLeft() {
    started.forEach(ProcessHandle::destroyForcibly);
  }

  @ParameterizedTest
  @CsvSource({"launcher, exec, ''", "launcher, gateway, 7</dev/null", "jar, exec, 7</dev/null"})
  void theEnvironmentIsTheCallers(String entry, String command, String redirection)
      throws Exception {
    String script =
        """
        odd=(INPUT_DRY-RUN=true spring.profiles.active=$'a\\n b=' root=/r java=j aer1_jar=x IFS=:
          LANG=C BYTES=$'\\xff\\xc3\\xa9' EMPTY= "LONG=$(printf %%0120000d 0)")
        run() { env -u PWD -u SHLVL "${odd[@]}" "$@" env -0 %s | LC_ALL=C sort -z; }
        run >bare; run "$@" >wrapped; cmp bare wrapped && grep -ac DRY-RUN wrapped
        """;

    assertThat(bash(script.formatted(redirection), entry, command).out()).isEqualTo("1\n");
  }

  @ParameterizedTest
  @CsvSource({"launcher, exec", "jar, gateway"})
  void inheritedDescriptorsPassOnAndNoOthers(String entry, String command) throws Exception {
    desk.write("no-shebang", "cat \"$1\"; echo during >&3; ls /proc/self/fd | xargs; exit 7");
    String script =
        """
        chmod +x no-shebang; exec 3>file; echo before >&3
        "$@" ./no-shebang <(echo hi); echo $?
        echo after >&3; cat file
        "$@" ./absent; echo $?
        """;

    assertThat(bash(script, entry, command).out())
        .isEqualTo("hi\n0 1 2 3 4 63\n7\nbefore\nduring\nafter\n127\n");
  }

  @Test
  void theJvmsFilesAreNotMistakenForTheCallers() throws Exception {
    String script = "\"$@\" sh -c 'wc -c; echo written >&3' 3>out.jar <&-; cat out.jar";

    assertThat(bash(script, "launcher", "exec").out()).isEqualTo("0\nwritten\n");
  }

  @Test
  void theLauncherKeepsTheLimitOnOpenFilesAndArgumentsOutsideAscii() throws Exception {
    String script = "ulimit -Sn 512; LC_ALL=C \"$@\" sh -c 'ulimit -Sn; echo $0' $'\\xc3\\xa9'";

    assertThat(bash(script, "launcher", "exec").out()).isEqualTo("512\né\n");
  }

  @Test
  void outputsThatLeadToOnePlaceKeepTheirOrder() throws Exception {
    String script = "\"$@\" sh -c 'for i in 1 2 3; do echo o$i; echo e$i >&2; done' 2>&1";

    assertThat(bash(script, "jar", "exec").out()).isEqualTo("o1\ne1\no2\ne2\no3\ne3\n");
    assertThat(call().outputs())
        .contains(
            JsonReader.read(
                """
                {"exit_code": 0, "stdout": "o1\\ne1\\no2\\ne2\\no3\\ne3\\n", "stderr": "",
                 "stderr_in_stdout": true}
                """));
  }

  @Test
  void aBackgroundProcessWritesOnAfterExecHasExited() throws Exception {
    desk.write(
        "job",
        "(until [ -e go ]; do echo .; sleep 0.05; done; echo late; echo later >&2) & echo a");
    String script = "{ { \"$@\" sh job; touch go; } | grep -vxF . >out; } 2>&1 | cat; cat out";

    assertThat(bash(script, "jar", "exec").out()).isEqualTo("later\na\nlate\n");
    assertThat(call().payload().object("outputs").has("output_incomplete")).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "launcher, INT,  true,  3, CANCELLED",
    "jar,      INT,  false, 0, UNKNOWN",
    "jar,      TERM, true,  3, CANCELLED",
    "jar,      TERM, false, 3, CANCELLED"
  })
  void aCommandGetsASignalOnceAndDecidesHowItEnds(
      String entry, String signal, boolean toGroup, int exitCode, Outcome outcome)
      throws Exception {
    start(entry, "exec", "sh", "-c", TIDY, "sh", "" + exitCode);
    assertThat(out.readLine()).isEqualTo("ready");
    kill(signal, toGroup);

    assertThat(aer1.waitFor()).isEqualTo(exitCode);
    assertThat(read("signals")).isEqualTo(signal + "\ntidy\n");
    assertThat(call().outcome()).contains(outcome);
  }

  @Test
  void aServerGetsCtrlCOnce() throws Exception {
    start("jar", "gateway", "sh", "-c", TIDY, "sh", "0");
    assertThat(out.readLine()).isEqualTo("ready");
    kill("INT", true);

    assertThat(aer1.waitFor()).isEqualTo(130);
    assertThat(read("signals")).isEqualTo("INT\ntidy\n");
  }

  @Test
  void ctrlCAtATerminalCancelsTheCommandAndEndsTheScriptAroundIt() throws Exception {
    // timeout leaves our process group, so the terminal's signal does not reach it.
    desk.write("loop", "\"$@\" timeout 100 sh -c 'echo ready; exec sleep 100'; touch went-on");
    String line = "exec bash loop '" + String.join("' '", words("launcher", "exec")) + "'";
    begin(List.of(Programs.require("script"), "-qec", line, "/dev/null"));
    assertThat(out.readLine()).isEqualTo("ready");
    aer1.getOutputStream().write(3);
    aer1.getOutputStream().flush();

    assertThat(aer1.waitFor()).isEqualTo(130);
    assertThat(call().outcome()).contains(Outcome.CANCELLED);
    assertThat(desk.folder.resolve("went-on")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({"TERM, 'sleep 100 & echo $!; wait'", "KILL, 'echo $$; exec sleep 100'"})
  void theWorkEndsWithExec(String signal, String script) throws Exception {
    start("jar", "exec", "sh", "-c", script);
    ProcessHandle work = announced();
    kill(signal, false);

    awaitEnd(work);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aServerBehindAWrapperThatIgnoresSigtermEndsWithTheGateway(boolean thenKilled)
      throws Exception {
    desk.write("server", "trap 'echo TERM >signals' TERM; echo $$; while :; do sleep 0.05; done");
    start("jar", "gateway", "sh", "-c", "sh server; exit");
    ProcessHandle server = announced();
    kill("TERM", false);
    if (thenKilled) {
      while (!Files.exists(desk.folder.resolve("signals"))) {
        Thread.sleep(20);
      }
      kill("KILL", false);
    }

    awaitEnd(server);
  }

  @Test
  void aServerWhoseWrapperExitsFirstServesOnAndEndsWithTheGateway() throws Exception {
    desk.write(
        "server",
        """
        echo $$; read -r request; sleep 0.2
        echo '{"id":1,"result":{"content":[]}}'; exec sleep 100 </dev/null
        """);
    start("jar", "gateway", "sh", "-c", "exec 3<&0; sh server <&3 3<&- &");
    ProcessHandle server = announced();
    try (OutputStream in = aer1.getOutputStream()) {
      in.write(
          "{\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":\"t\"}}\n".getBytes(UTF_8));
      in.flush();
      assertThat(out.readLine()).contains("result");
    }

    assertThat(aer1.waitFor()).isZero();
    assertThat(call().outcome()).contains(Outcome.SUCCEEDED);
    awaitEnd(server);
  }

  private List<String> words(String entry, String command) {
    List<String> words =
        entry.equals("launcher")
            ? new ArrayList<>(List.of(Project.root().resolve("aer1").toString()))
            : Jar.command(desk).command();
    words.addAll(List.of(command, "--job", "a", "--"));
    return words;
  }

  private ProcessBuilder onDesk(List<String> words) {
    ProcessBuilder builder = Jar.on(desk, new ProcessBuilder(words));
    builder
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME",
                System.getProperty("java.home"),
                "AER1_JAVA_OPTS",
                "-Daer1.archive= -XX:TieredStopAtLevel=1"));
    return builder;
  }

  /** Runs a script in which {@code "$@"} is aer1, up to the program that it wraps. */
  private Result bash(String script, String entry, String command) throws Exception {
    List<String> words = new ArrayList<>(List.of(Programs.require("bash"), "-c", script, "bash"));
    words.addAll(words(entry, command));
    return Programs.run(onDesk(words));
  }

  /** Starts aer1 as the leader of a process group. */
  private void start(String entry, String command, String... program) throws IOException {
    List<String> words = new ArrayList<>(List.of(Programs.require("setsid")));
    words.addAll(words(entry, command));
    words.addAll(List.of(program));
    begin(words);
  }

  private void begin(List<String> words) throws IOException {
    // A build that runs in the background passes on an ignored SIGINT.
    List<String> all = new ArrayList<>(List.of("env", "--default-signal"));
    all.addAll(words);
    aer1 = onDesk(all).redirectError(desk.folder.resolve("err").toFile()).start();
    started.add(aer1.toHandle());
    out = aer1.inputReader(UTF_8);
  }

  private void kill(String signal, boolean toGroup) throws Exception {
    String kill = "kill -s " + signal + " -- " + (toGroup ? -aer1.pid() : aer1.pid());
    assertThat(Programs.run(new ProcessBuilder("sh", "-c", kill)).exitCode()).isZero();
  }

  private ProcessHandle announced() throws IOException {
    ProcessHandle process = ProcessHandle.of(Long.parseLong(out.readLine())).orElseThrow();
    started.add(process);
    return process;
  }

  /** An orphan that nothing reaps has no program. */
  private void awaitEnd(ProcessHandle process) throws InterruptedException {
    aer1.waitFor();
    Path program = Path.of("/proc/" + process.pid() + "/exe");
    for (int look = 0; look < 1000 && Files.exists(program); look++) {
      Thread.sleep(20);
    }
    assertThat(Files.exists(program)).as("still runs").isFalse();
  }

  private String read(String name) throws IOException {
    return Files.readString(desk.folder.resolve(name));
  }

  private Call call() throws IOException {
    return desk.calls("a").get(0);
  }
}
