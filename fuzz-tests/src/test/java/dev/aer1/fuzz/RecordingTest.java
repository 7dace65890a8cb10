package dev.aer1.fuzz;

import static dev.aer1.fuzz.Samples.unlessRefused;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.aer1.canonical.JsonReader;
import dev.aer1.cli.hook.HookEvent;
import dev.aer1.journal.Declarations;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.Keep;
import dev.aer1.journal.LoggedCall;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Redaction;
import dev.aer1.journal.Tool;
import dev.aer1.journal.Wire;
import dev.aer1.mcp.wire.Admission;
import dev.aer1.mcp.wire.McpObserver;
import dev.aer1.mcp.wire.McpSession;
import dev.aer1.model.Outcome;
import dev.aer1.verify.Identity;
import dev.aer1.verify.read.Call;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What agents and tools send to a recorder. Whatever it is, the job must verify afterwards. */
class RecordingTest {
  private static final Identity IDENTITY = Identity.generate();
  private static final String TOKEN = "ghp_" + "aB3dE6gH9".repeat(4);

  static Stream<Arguments> hooks() {
    String claude = Samples.text("hook.json");
    return Samples.seeds(
        claude,
        claude.replace("PostToolUse\"", "PostToolUseFailure\",\"error\":\"x\",\"agent_id\":\"a\""),
        claude.replace(
            "\"session_id\"",
            "\"cursor_version\":\"3\",\"tool_output\":\"{}\",\"conversation_id\""));
  }

  @MethodSource("hooks")
  @FuzzTest
  void aHooksPayloadIsRefusedOrLogged(byte[] input) throws Exception {
    Optional<HookEvent> event =
        unlessRefused(() -> HookEvent.read(input))
            .filter(read -> read.kind() == HookEvent.Kind.CALL);
    Optional<LoggedCall> report =
        event.isEmpty() ? Optional.empty() : unlessRefused(() -> event.get().report(Keep.NOTHING));
    if (report.isPresent()) {
      try (Journal journal = Samples.journal(IDENTITY)) {
        Job job = journal.conversation(event.get().conversation());
        job.log(report.get());
        assertThat(Samples.verifiedCalls(journal, job)).hasSize(1);
      }
    }
  }

  /** A line is a frame: the server's if it begins with {@code <}, else the client's. */
  static Stream<Arguments> sessions() {
    String call =
        "{'jsonrpc':'2.0','id':1,'method':'tools/call','params':{'name':'pay','arguments':{'a':1}}}";
    return Samples.seeds(
        Stream.of(
                call + "\n<{'id':1,'result':{'content':[],'isError':true}}",
                "[" + call + "]\n<[{'id':1,'error':{'code':-32602,'message':'no'}}]",
                call + "\n{'method':'notifications/cancelled','params':{'requestId':1}}",
                call
                    + "\n<{'id':1,'result':{'task':{'taskId':'t','status':'working'}}}"
                    + "\n{'id':2,'method':'tasks/result','params':{'taskId':'t'}}\n<{'id':2,'result':{}}")
            .map(session -> session.replace('\'', '"'))
            .toArray(String[]::new));
  }

  @MethodSource("sessions")
  @FuzzTest
  void noToolCallPassesAnMcpSessionUnrecorded(byte[] input) throws Exception {
    try (Journal journal = Samples.journal(IDENTITY)) {
      Job job = journal.start("fuzz");
      int forwardedCalls = 0;
      try (McpObserver observer = McpObserver.of("billing", Declarations.NONE);
          McpSession session = observer.session(job)) {
        for (String line : new String(input, ISO_8859_1).split("\n", 20)) {
          if (line.startsWith("<")) {
            session.fromServer(line.substring(1).getBytes(ISO_8859_1));
            continue;
          }
          byte[] frame = line.getBytes(ISO_8859_1);
          Admission admission = session.fromClient(frame);
          admission.reply().ifPresent(JsonReader::read);
          forwardedCalls += admission.isForwarded() && isToolCall(frame) ? 1 : 0;
        }
      }
      assertThat(Samples.verifiedCalls(journal, job)).hasSizeGreaterThanOrEqualTo(forwardedCalls);
    }
  }

  private static boolean isToolCall(byte[] frame) throws Exception {
    return unlessRefused(() -> JsonReader.record(frame))
        .flatMap(message -> message.string("method"))
        .equals(Optional.of("tools/call"));
  }

  static Stream<Arguments> texts() {
    return Samples.seeds(
        "{\"password\":\"a\\\"b\",\"args\":[\"curl\",\"-u\",\"bo:x\"],\"n\":1e999,\"s\":\"\\ud800\"}",
        "mysql -px && echo a1 | docker login --password-stdin\ntoken: |\n  x\n<secret>y</secret>",
        "https://bo:pw@a.example/?sig=1&key=2 Bearer abc eyJa.b.c -----BEGIN PRIVATE KEY-----\nAA",
        "- name: API_KEY\n  value: x\nvariable \"token\" { default = \"x\" } db.setPassword(\"x\")");
  }

  @MethodSource("texts")
  @FuzzTest
  void noTextHidesASecretFromTheRedactor(byte[] input) {
    // The fuzzer's own copies may lie inside a word, where a prefix does not count.
    String text = new String(input, UTF_8).replace(TOKEN, "ghp_other");

    assertThat(Redaction.standard().apply(text + " " + TOKEN + " " + text)).doesNotContain(TOKEN);
    assertThat(Redaction.standard().applyToCommand(List.of((text + " " + TOKEN).split(" ", -1))))
        .doesNotContain(TOKEN);
  }

  @MethodSource("texts")
  @FuzzTest
  void anyValueIsCapturedWithoutFailingItsCall(byte[] input) throws IOException {
    String text = new String(input, UTF_8);
    try (Journal journal = Samples.journal(IDENTITY)) {
      Job job = journal.start(text);
      ReceiptingToolWrapper.of(job)
          .call(Tool.of("t" + text).readOnly(), Map.of(text, text), () -> Wire.of(input));

      assertThat(Samples.verifiedCalls(journal, job))
          .map(Call::outcome)
          .containsExactly(Optional.of(Outcome.SUCCEEDED));
    }
  }
}
