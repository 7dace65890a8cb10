package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.cli.gateway.Gateway;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.model.Outcome;
import dev.aer1.testing.Programs;
import dev.aer1.verify.Identity;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.Disclosure;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The packaged gateway, with this test as both the client and the server. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StdioGatewayIT extends OnADesk {
  private Process gateway;
  private Socket server;
  private InputStream atServer;

  private void start(String... options) throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      ProcessBuilder builder = Jar.withJvmOption("-Dfile.encoding=ISO-8859-1", desk, "gateway");
      builder.command().addAll(List.of(options));
      builder.command().addAll(Programs.java(Puppet.class, "" + socket.getLocalPort()).command());
      gateway = builder.redirectError(desk.folder.resolve("err").toFile()).start();
      server = socket.accept();
      atServer = new BufferedInputStream(server.getInputStream());
    }
  }

  @AfterEach
  void stop() throws Exception {
    if (gateway != null) {
      server.close();
      gateway.destroyForcibly().waitFor();
    }
  }

  private static String json(String text) {
    return text.replace('\'', '"');
  }

  private static String call(Object id, String tool) {
    return json("{'id':" + id + ",'method':'tools/call','params':{'name':'" + tool + "'}}");
  }

  private static String reply(Object id, String members) {
    return json("{'id':" + id + ",'result':{" + members + "}}");
  }

  private static void write(OutputStream to, String text) throws IOException {
    to.write(text.getBytes(UTF_8));
    to.flush();
  }

  private static void expect(InputStream from, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    assertThat(Arrays.mismatch(from.readNBytes(bytes.length), bytes))
        .as("first difference")
        .isEqualTo(-1);
  }

  private void clientSends(String... lines) throws IOException {
    write(gateway.getOutputStream(), String.join("\n", lines) + "\n");
    expect(atServer, String.join("\n", lines) + "\n");
  }

  private void serverSends(String... lines) throws IOException {
    write(server.getOutputStream(), String.join("\n", lines) + "\n");
    expect(gateway.getInputStream(), String.join("\n", lines) + "\n");
  }

  private String lineAtClient() throws IOException {
    StringBuilder line = new StringBuilder();
    InputStream in = gateway.getInputStream();
    for (int next = in.read(); next > '\n'; next = in.read()) {
      line.append((char) next);
    }
    return line.toString();
  }

  private void serverExits() throws Exception {
    server.shutdownOutput();
    assertThat(gateway.getInputStream().readAllBytes()).isEmpty();
    assertThat(gateway.waitFor()).isEqualTo(Puppet.EXIT_CODE);
  }

  private String job() throws IOException {
    return desk.journal().store().jobIds().get(0);
  }

  private List<String> outcomes() throws IOException {
    return desk.calls(job()).stream()
        .map(
            c ->
                c.tool().name()
                    + " "
                    + c.outcome().orElseThrow().word()
                    + (c.isLate() ? " late" : ""))
        .toList();
  }

  private boolean commits(Call call, String pointer, String text) throws IOException {
    return Disclosure.of(
            Identity.read(desk.folder.resolve("acme.key")).secret(), call.receipt(), pointer)
        .matches(call.receipt(), text.getBytes(UTF_8));
  }

  @Test
  void commitsToTheExactBytesWhateverTheCharsetAndHoweverTheyArrive() throws Exception {
    start("--name", "dictionary");
    String request = " " + call(1, "語") + "\t";
    for (byte b : (request + "\r\n").getBytes(UTF_8)) {
      gateway.getOutputStream().write(b);
      gateway.getOutputStream().flush();
      Thread.sleep(b < 0 ? 50 : 0);
    }
    expect(atServer, request + "\r\n");
    assertThat(outcomes()).containsExactly("語 unknown");
    String answer = reply(1, "'isError': true, 'text':'private 語', 'n':1.0e0");
    serverSends("not JSON", "", answer);
    assertThat(outcomes()).containsExactly("語 failed");
    serverExits();

    Call call = desk.calls(job()).get(0);
    assertThat(call.provenance().badge()).isEqualTo("OBSERVED VIA GATEWAY");
    assertThat(call.executor()).contains("dictionary");
    assertThat(call.payload().toString()).doesNotContain("private");
    assertThat(commits(call, "/inputs", request)).isTrue();
    assertThat(commits(call, "/outputs", answer)).isTrue();
    assertThat(Files.readString(desk.folder.resolve("err"))).contains(job(), "server's own note");
    desk.ok("verify", "--trust", desk.pub(), desk.job(job()));
  }

  @Test
  void recordsEachCallOfABatchAndPairsIdsByDirectionTypeAndValue() throws Exception {
    start();
    clientSends(
        "["
            + call(1, "number")
            + ","
            + call("'1'", "text")
            + json(",{'method':'notifications/x'}]"),
        json("{'method':'tools/call','params':{'name':'no id'}}"),
        call(9007199254740993L, "odd"),
        call(9007199254740992L, "even"));
    serverSends(json("{'id':1,'method':'roots/list'}"));
    clientSends(reply(1, "'isError':true"));
    serverSends(
        reply(9007199254740992L, "'isError':true"),
        reply(9007199254740993L, "'content':[]"),
        reply("'1'", "'isError':true"),
        reply(1, "'content':[]"),
        reply(1, "'isError':true"));
    serverExits();

    assertThat(outcomes())
        .containsExactlyInAnyOrder(
            "number succeeded", "text failed", "no id unknown", "odd succeeded", "even failed");
  }

  @Test
  void recordsCancellationsALateAnswerAndTheCallsOfAServerThatDies() throws Exception {
    start();
    String cancel = json("{'method':'notifications/cancelled','params':{'requestId':%d}}");
    clientSends(call(1, "a"), cancel.formatted(1), call(2, "b"), cancel.formatted(2));
    serverSends(reply(1, "'content':[]"));
    clientSends(IntStream.range(3, 8).mapToObj(id -> call(id, "open")).toArray(String[]::new));
    serverExits();

    assertThat(outcomes()).hasSize(8).contains("a cancelled", "b cancelled", "a succeeded late");
    assertThat(desk.calls(job()))
        .filteredOn(call -> call.outcome().orElseThrow() == Outcome.UNKNOWN)
        .hasSize(5)
        .allMatch(call -> call.receipts().size() == 2);
    desk.ok("verify", "--trust", desk.pub(), desk.job(job()));
  }

  @Test
  void relaysALongLastReplyWholeAfterTheInputHasEndedAndTheServerExits() throws Exception {
    start();
    clientSends(call(1, "read"));
    gateway.getOutputStream().close();
    assertThat(atServer.read()).isEqualTo(-1);
    String answer = reply(1, "'content':['" + "x".repeat(8 << 20) + "']");
    write(server.getOutputStream(), answer);
    server.shutdownOutput();

    expect(gateway.getInputStream(), answer);
    assertThat(gateway.waitFor()).isEqualTo(Puppet.EXIT_CODE);
    assertThat(commits(desk.calls(job()).get(0), "/outputs", answer)).isTrue();
  }

  @Test
  void refusesARequestPastTheLimitAndPassesSuchAReplyOnUnread() throws Exception {
    start();
    String padding = " ".repeat(Gateway.FRAME_BYTES);
    write(gateway.getOutputStream(), json("{'method':'tools/call'," + padding + "'id':'last'}\n"));
    assertThat(lineAtClient()).contains(json("'id':'last'"), "too large");
    write(gateway.getOutputStream(), padding + " " + call(1, "hidden") + "\n");
    assertThat(lineAtClient()).contains("too large");

    clientSends(call(2, "long"), call(3, "short"));
    serverSends(reply(2, padding));
    serverSends(reply(3, "'content':[]"));
    serverExits();
    assertThat(outcomes()).containsExactlyInAnyOrder("long unknown", "short succeeded");
  }

  @Test
  void aSignalEndsOpenCallsAsUnknownClosesTheJobAndStopsTheServer() throws Exception {
    start();
    clientSends(call(1, "slow"));
    gateway.toHandle().destroy();
    gateway.waitFor();

    assertThat(atServer.read()).isEqualTo(-1);
    assertThat(outcomes()).containsExactly("slow unknown");
    desk.ok("verify", "--trust", desk.pub(), desk.job(job()));
  }

  @Test
  void refusesACallWhoseStartCannotBeRecordedAndRelaysTheRest() throws Exception {
    desk.sampleJob();
    start("--job", "sample");
    write(gateway.getOutputStream(), call(1, "refund") + "\n");
    assertThat(lineAtClient()).contains("-32603", json("'id':1"));
    clientSends(json("{'id':2,'method':'ping'}"));
    serverExits();
    assertThat(Files.readString(desk.folder.resolve("err"))).contains("closed");
  }

  @Test
  void keepsTheCredentialsForReceiptsFromTheServer() throws Exception {
    ProcessBuilder builder =
        Jar.command(desk, "gateway", "--dir", "receipts", Programs.require("sh"), "-c", "env");
    builder
        .environment()
        .putAll(Map.of("AER1_TOKEN", "secret-1", "AER1_DATABASE", "secret-2", "OWN", "kept"));
    assertThat(Programs.run(builder).out()).contains("OWN=kept").doesNotContain("=secret-");
  }

  @Test
  void namesAFaultInTheCommandAndNeverRepeatsAUrl() throws Exception {
    assertThat(Desk.refusal(desk.run("gateway", "no-such-program"), 127)).contains("not found");
    for (String arguments :
        List.of("", " http://h/?private", " --url ftp://private", " --url http://a:private@h")) {
      assertThat(Desk.refusal(desk.run(("gateway" + arguments).split(" ", -1)), 125))
          .contains("--url")
          .doesNotContain("private");
    }
  }

  @Test
  void theWrapperAGatewayAndTwentyHooksWriteOneJobAtOnce() throws Exception {
    start("--job", "shared");
    List<Process> hooks = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      Process hook = Jar.command(desk, "hook", "--job", "shared").start();
      hooks.add(hook);
      try (OutputStream in = hook.getOutputStream()) {
        write(in, HookTest.call(HookTest.CLAUDE, "call-" + i));
      }
    }
    long rounds = 0;
    try (Journal journal = desk.journal();
        Job job = journal.job("shared")) {
      do {
        clientSends(call(++rounds, "remote"));
        ReceiptingToolWrapper.of(job).call(Tool.of("local"), rounds, () -> "done");
        serverSends(reply(rounds, "'content':[]"));
        Thread.sleep(10);
      } while (hooks.stream().anyMatch(Process::isAlive));
      serverExits();
    }

    assertThat(hooks).allMatch(hook -> hook.exitValue() == 0);
    assertThat(outcomes()).containsOnly("remote succeeded", "local succeeded", "Shell succeeded");
    assertThat(
            desk.calls("shared").stream()
                .collect(
                    Collectors.groupingBy(
                        call -> call.provenance().badge(), Collectors.counting())))
        .isEqualTo(
            Map.of(
                "EXECUTED BY ACME",
                rounds,
                "OBSERVED VIA GATEWAY",
                rounds,
                "LOGGED BY AGENT",
                20L));
    desk.ok("verify", "--trust", desk.pub(), desk.job("shared"));
  }
}
