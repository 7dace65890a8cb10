package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.testing.Programs;
import dev.aer1.testing.Programs.Result;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The limits that the manual states, through the jar and in the heaps that it names. */
@Tag("soak")
class LimitsIT extends OnADesk {
  private static final int MIB = 1 << 20;

  private static byte[] hookPayload(int bytes) {
    String small = HookTest.call(HookTest.CLAUDE, "call-1");
    int filler = bytes - small.getBytes(UTF_8).length;
    return small.replace("語", "語" + "x".repeat(filler)).getBytes(UTF_8);
  }

  @ParameterizedTest
  @CsvSource({
    "hook, 1, 64, -Xmx128m",
    "canonicalize, 2, 64, -Xmx128m",
    "report -, 2, 192, -Xmx256m",
    "verify --commitment - JOB, 2, 8, -Xmx128m",
    "verify -, 2, 8, -Xmx128m"
  })
  void inputPastALimitIsRefusedByThatLimitInASmallHeap(
      String command, int exitCode, int mebibytes, String heap) throws Exception {
    String[] arguments = command.split(" ");
    arguments[arguments.length - 1] =
        arguments[arguments.length - 1].replace("JOB", desk.sampleJob());

    Result result =
        Programs.run(
            Jar.withJvmOption(heap, desk, arguments),
            hookPayload(Math.max(64, mebibytes) * MIB + 1));

    assertThat(result.out() + result.err()).contains(mebibytes + " MiB").doesNotContain("memory");
    assertThat(result.exitCode()).isEqualTo(exitCode);
  }

  @ParameterizedTest
  @CsvSource({"8, -Xmx128m", "64, -Xmx1g"})
  void aLargePayloadIsLoggedInTheHeapThatTheManualNames(int mebibytes, String heap)
      throws Exception {
    Result result =
        Programs.run(Jar.withJvmOption(heap, desk, "hook"), hookPayload(mebibytes * MIB));

    assertThat(result).isEqualTo(new Result(0, "", ""));
    assertThat(desk.calls(desk.journal().jobs().get(0).id())).hasSize(1);
  }
}
