package dev.aer1.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.testing.Programs;
import dev.aer1.testing.Programs.Result;
import dev.aer1.testing.Project;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LauncherIT extends OnADesk {
  private static final Path LAUNCHER = Project.root().resolve("aer1");

  @Test
  void itWorksThroughRelativeLinksFromAnotherFolderAndWithNoLocale() throws Exception {
    Files.createSymbolicLink(desk.folder.resolve("first"), LAUNCHER);
    Files.createSymbolicLink(
        Files.createDirectory(desk.folder.resolve("a b")).resolve("aer1"), Path.of("../first"));
    ProcessBuilder shell = script("'a b/aer1' exec --job a echo \"$(printf '\\303\\251')\" '*'");
    shell.environment().keySet().removeIf(name -> name.equals("LANG") || name.startsWith("LC_"));

    assertThat(Programs.run(shell)).isEqualTo(new Result(0, "é *\n", ""));
  }

  @Test
  void aBuildTakesNeitherStandardInputNorStandardOutput() throws Exception {
    Result result = unbuilt("echo 1.0 | ./aer1 canonicalize; echo 2.0 | ./aer1 canonicalize");

    assertThat(result.out()).isEqualTo("12");
    assertThat(result.err()).containsOnlyOnce("noise");
  }

  @Test
  void firstRunsAtOnceShareOneBuildAndNoneTakesAHalfWrittenJar() throws Exception {
    Result result =
        unbuilt(
            """
            for run in 1 2; do echo 1.0 | ./aer1 canonicalize & done
            until [ -e aer1-cli/target/aer1.jar ]; do sleep 1; done
            echo 1.0 | ./aer1 canonicalize
            wait
            """);

    assertThat(result.out()).isEqualTo("111");
    assertThat(result.err()).containsOnlyOnce("noise");
  }

  @Test
  void whatAKilledBuildLeftIsBuiltAgain() throws Exception {
    Result result =
        unbuilt(
            """
            mkdir -p aer1-cli/target
            sh -c 'echo half >aer1-cli/target/aer1.jar; echo $$ >aer1-cli/target/aer1.jar.lock'
            echo 1.0 | ./aer1 canonicalize
            """);

    assertThat(result.out()).isEqualTo("1");
    assertThat(desk.folder.resolve("aer1-cli/target/aer1.jar.lock")).doesNotExist();
  }

  @Test
  @Tag("soak")
  void aMissingCutOrStaleArchiveIsMadeAgainUnseenAndThenUsed() throws Exception {
    Result result =
        besideACopyOfTheJar(
            """
            run; run
            head -c 5000000 "$archive" >half; mv half "$archive"; run; run
            touch -t 200101010000 aer1-cli/target/aer1.jar; run; run
            """);

    assertThat(result).isEqualTo(new Result(0, "1 jar\n1 archive\n".repeat(3), ""));
    assertThat(desk.folder.resolve("aer1-cli/target/aer1.jsa.d")).isEmptyDirectory();
  }

  @Test
  void anArchiveThatCannotBeMadeIsNoFailure() throws Exception {
    Result result = besideACopyOfTheJar("touch \"$archive.d\"; run; run");

    assertThat(result).isEqualTo(new Result(0, "1 jar\n".repeat(2), ""));
  }

  /** Runs a script whose {@code run} prints a command's output, and where its code came from. */
  private Result besideACopyOfTheJar(String text) throws Exception {
    Files.copy(LAUNCHER, desk.folder.resolve("aer1"), StandardCopyOption.COPY_ATTRIBUTES);
    Path target = Files.createDirectories(desk.folder.resolve("aer1-cli/target"));
    Files.copy(Jar.FILE, target.resolve("aer1.jar"));
    String prelude =
        """
        set -e
        export AER1_JAVA_OPTS=-Xlog:class+load:file=classes
        archive=aer1-cli/target/aer1.jsa
        run() {
          echo 1.0 | ./aer1 canonicalize
          if grep -q 'cli.Main source: shared' classes; then echo ' archive'; else echo ' jar'; fi
        }
        """;
    return Programs.run(script(prelude + text));
  }

  /** Runs a script in a checkout without a jar, whose Maven takes a while to write one. */
  private Result unbuilt(String text) throws Exception {
    Files.copy(LAUNCHER, desk.folder.resolve("aer1"), StandardCopyOption.COPY_ATTRIBUTES);
    String maven =
        desk.write(
            "mvn",
            """
            #!/bin/sh
            cat; echo noise; mkdir -p aer1-cli/target
            (set -C; echo half >aer1-cli/target/aer1.jar)
            sleep 2; ln -sf "$JAR" aer1-cli/target/aer1.jar
            """);
    assertThat(new File(maven).setExecutable(true)).isTrue();
    ProcessBuilder shell = script("export PATH=\"$PWD:$PATH\"\n" + text);
    shell.environment().put("JAR", Jar.FILE.toString());
    return Programs.run(shell);
  }

  private ProcessBuilder script(String text) {
    ProcessBuilder builder = Jar.on(desk, new ProcessBuilder(Programs.require("sh"), "-c", text));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("AER1_JAVA_OPTS", "-Daer1.archive=");
    return builder;
  }
}
