package dev.aer1.cli;

import static dev.aer1.cli.Desk.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.Sha256;
import dev.aer1.model.Outcome;
import dev.aer1.testing.Programs;
import dev.aer1.testing.Programs.Result;
import java.io.File;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(300)
class JarIT extends OnADesk {
  @Test
  void withNoSettingsAJobIsRecordedUnderTheHomeKeyAndVerifies() throws Exception {
    desk.environment.clear();
    String file = "home/receipts/a.jsonl";

    assertThat(run("piped", "exec", "--job", "a", "--", Programs.require("cat")))
        .isEqualTo(new Result(0, "piped", ""));
    assertThat(run("{\"inputs\":1,\"outputs\":2}", "log", "--job", "a", "--tool", "t").err())
        .isEmpty();
    assertThat(run("", "close", "--job", "a").exitCode()).isZero();

    Result verified = run("", "verify", "--trust", "home/default.pub", file);
    assertThat(verified.exitCode()).isZero();
    assertThat(verified.out()).startsWith("[verified]").contains("5 entries");
    assertThat(run("", "verify", file).exitCode()).isEqualTo(3);
    assertThat(run("", "verify", "--trust", desk.pub(), file).exitCode()).isEqualTo(1);
  }

  @Test
  void theJarHasItsVersionAndNoSignatureFiles() throws Exception {
    assertThat(run("", "--version").out()).matches("aer1 \\d+\\.\\d+\\.\\d+.*\n");
    try (JarFile jar = new JarFile(Jar.FILE.toFile())) {
      assertThat(jar.stream())
          .noneMatch(entry -> entry.getName().matches("META-INF/.*\\.(SF|DSA|RSA|EC)"));
    }
  }

  @Test
  void theJarHasTheLicenceOfEachLibraryInIt() throws Exception {
    try (FileSystem jar = FileSystems.newFileSystem(Jar.FILE);
        Stream<Path> files = Files.walk(jar.getPath(""))) {
      List<String> packages = new ArrayList<>(List.of("dev/aer1"));
      for (String row :
          Files.readString(jar.getPath("META-INF/THIRD-PARTY.txt")).lines().skip(3).toList()) {
        String[] cells = row.split(" {2,}", -1);
        packages.add(cells[0]);
        assertThat(Files.readString(jar.getPath("META-INF", cells[2])))
            .containsIgnoringCase("copyright");
      }
      assertThat(files.map(Path::toString).filter(name -> name.endsWith(".class")))
          .isNotEmpty()
          .allMatch(name -> packages.stream().anyMatch(listed -> name.startsWith(listed + "/")));
    }
  }

  @Test
  void textIsUtf8WhateverThePlatformsCharset() throws Exception {
    ProcessBuilder log =
        Jar.withJvmOption(
            "-Dfile.encoding=ISO-8859-1",
            desk,
            "log",
            "--job",
            "a",
            "--tool",
            "t",
            "--keep",
            "all");
    Programs.run(log, "{\"inputs\":\"語é\"}".getBytes(UTF_8));

    assertThat(
            Programs.run(
                    Jar.withJvmOption("-Dfile.encoding=ISO-8859-1", desk, "show", "--job", "a"))
                .out())
        .contains("\"語é\"", "┌");
  }

  @Test
  void runningOutOfMemoryIsAMessage() throws Exception {
    byte[] json = ("[" + "[0],".repeat(5_000_000) + "0]").getBytes(UTF_8);

    assertThat(refusal(Programs.run(Jar.withJvmOption("-Xmx16m", desk, "canonicalize"), json), 2))
        .contains("out of memory", "-Xmx");
  }

  @Test
  void binaryOutputLargerThanTheHeapPassesUnchanged() throws Exception {
    byte[] bytes = new byte[48 << 20];
    new Random(1).nextBytes(bytes);
    File in = Files.write(desk.folder.resolve("in"), bytes).toFile();
    Process process =
        Jar.withJvmOption("-Xmx32m", desk, "exec", "--job", "a", Programs.require("cat"))
            .redirectInput(in)
            .start();

    assertThat(Sha256.hex(process.getInputStream().readAllBytes())).isEqualTo(Sha256.hex(bytes));
    assertThat(process.waitFor()).isZero();
  }

  @Test
  void aReaderThatLeavesEndsAnEndlessCommand() throws Exception {
    Process process = Jar.command(desk, "exec", "--job", "a", Programs.require("yes")).start();
    process.getInputStream().readNBytes(10);
    process.getInputStream().close();

    assertThat(process.waitFor()).isNotZero();
    assertThat(desk.calls("a").get(0).payload().object("outputs").has("output_incomplete"))
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource({"false, 143, CANCELLED", "true, 137, UNKNOWN"})
  void outputComesAtOnceAndStoppingAer1IsRecordedHonestly(
      boolean forcibly, int exitCode, Outcome outcome) throws Exception {
    Process process =
        Jar.command(
                desk,
                "exec",
                "--job",
                "a",
                Programs.require("sh"),
                "-c",
                "printf ready; exec sleep 600")
            .start();
    assertThat(process.getInputStream().readNBytes(5)).asString(UTF_8).isEqualTo("ready");
    List<ProcessHandle> children = process.descendants().toList();
    try {
      assertThat(forcibly ? process.toHandle().destroyForcibly() : process.toHandle().destroy())
          .isTrue();

      assertThat(process.waitFor()).isEqualTo(exitCode);
      assertThat(desk.calls("a").get(0).outcome()).contains(outcome);
      desk.ok("close", "--job", "a");
      desk.ok("verify", "--trust", desk.pub(), desk.job("a"));
    } finally {
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private Result run(String input, String... arguments) throws Exception {
    return Programs.run(Jar.command(desk, arguments), input.getBytes(UTF_8));
  }
}
