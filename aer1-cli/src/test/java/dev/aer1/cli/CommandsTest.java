package dev.aer1.cli;

import static dev.aer1.cli.Desk.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.cli.shell.Input;
import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.shell.Terminal;
import dev.aer1.testing.Programs.Result;
import dev.aer1.testing.Project;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest extends OnADesk {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "keygen",
        "exec",
        "log",
        "close",
        "list",
        "find",
        "show",
        "verify",
        "export",
        "disclose",
        "canonicalize"
      })
  void everyCommandHasHelpAndIsInTheOverviewAndTheManual(String command) throws IOException {
    assertThat(desk.ok(command, "--help")).contains("Usage: aer1 " + command);
    assertThat(desk.ok("--help")).contains("  " + command + " ");
    assertThat(Project.root().resolve("docs/command-line.md"))
        .content(UTF_8)
        .contains("`" + command + "`");
  }

  @Test
  void aMistakeInTheArgumentsGetsOneLineThatSaysWhatToDo() {
    assertThat(refusal(desk.run("verfy"), 2))
        .contains("no command 'verfy'", "did you mean 'verify'");
    assertThat(refusal(desk.run("verify"), 2)).contains("INPUT", "aer1 verify --help");
    assertThat(refusal(desk.run("verify", "--trsut", "x"), 2)).contains("--trust");
    assertThat(refusal(desk.run("exec"), 125)).contains("COMMAND");
    assertThat(refusal(desk.run("close", "--job", ""), 2)).contains("--job is empty");
    assertThat(desk.run().exitCode()).isEqualTo(2);
  }

  @Test
  void canonicalizePrintsTheExactBytesOrThePlaceOfTheFault() throws IOException {
    Result result = desk.pipe("\uFEFF{\"é\": 1.0,\r\n \"a\": [1e21]}", "canonicalize");

    assertThat(result).isEqualTo(new Result(0, "{\"a\":[1e+21],\"é\":1}", ""));
    assertThat(
            refusal(
                desk.run("canonicalize", desk.write("big.json", "{\"id\":9007199254740993}")), 2))
        .contains("big.json", "/id");
    assertThat(refusal(desk.run("canonicalize", desk.path("absent")), 2))
        .contains("absent: no such file");
    assertThat(refusal(desk.run("canonicalize", desk.path("")), 2)).contains("is a folder");
    assertThat(refusal(desk.pipe(" ".repeat(Input.MAX_BYTES + 1), "canonicalize"), 2))
        .contains("64 MiB");
  }

  @ParameterizedTest
  @CsvSource({
    "Broken pipe, 141, ''",
    "No space left on device, 2, 'aer1: cannot write the output: No space left on device'"
  })
  void outputThatCannotBeWrittenIsNeverASuccess(String cause, int exitCode, String message) {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException(cause);
          }

          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            write(0);
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Shell shell =
        new Shell(
            new ByteArrayInputStream(new byte[] {'1'}), full, err, Map.of(), () -> Terminal.NONE);

    assertThat(Main.run(shell, "canonicalize")).isEqualTo(exitCode);
    assertThat(err.toString(UTF_8).strip()).isEqualTo(message);
  }
}
