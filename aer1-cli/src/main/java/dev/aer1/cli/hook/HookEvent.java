package dev.aer1.cli.hook;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.Ending;
import dev.aer1.journal.Keep;
import dev.aer1.journal.LoggedCall;
import dev.aer1.journal.Tool;
import dev.aer1.journal.Wire;
import dev.aer1.model.FormatException;
import dev.aer1.model.Outcome;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One payload of a hook. Only named members are read, so the user's e-mail address, folders and
 * transcript never reach a receipt.
 */
public final class HookEvent {
  /** What an event asks of the journal. */
  public enum Kind {
    /** The start or the result of a call. */
    CALL,
    END,
    OTHER
  }

  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};

  /** No id, or a counter such as {@code Bash:0}, which calls that overlap may share. */
  private static final Pattern REUSED_ID = Pattern.compile("|(.*[\\W_])?\\d{1,4}");

  private final JsonObject payload;
  private final @Nullable Agent agent;
  private final String name;
  private final String conversation;

  private HookEvent(JsonObject payload) {
    this.payload = payload;
    this.agent = Agent.thatSent(payload);
    this.name = payload.requiredText("hook_event_name").toLowerCase(Locale.ROOT);
    this.conversation =
        payload.requiredText(payload.has("conversation_id") ? "conversation_id" : "session_id");
  }

  /**
   * Reads a payload.
   *
   * @throws FormatException if it is not a hook's
   */
  public static HookEvent read(byte[] bytes) {
    // On Windows, the agent and the PowerShell that it starts may each add a mark.
    int start = 0;
    while (start + 3 <= bytes.length
        && Arrays.equals(bytes, start, start + 3, BYTE_ORDER_MARK, 0, 3)) {
      start += 3;
    }
    if (JsonReader.read(bytes, start, bytes.length - start) instanceof JsonObject payload) {
      return new HookEvent(payload);
    }
    throw new FormatException("hook", "a hook's payload is a JSON object");
  }

  /** Returns the name of the agent that sent it, if the payload shows that. */
  public Optional<String> program() {
    return agent == null ? Optional.empty() : Optional.of(agent.program());
  }

  /** Returns the agent's id of the conversation. */
  public String conversation() {
    return conversation;
  }

  /** Returns what is to be done. */
  public Kind kind() {
    return switch (name) {
      case "pretooluse",
          "beforetool",
          "posttooluse",
          "posttoolusefailure",
          "permissiondenied",
          "aftertool" ->
          Kind.CALL;
      case "sessionend" -> Kind.END;
      default -> Kind.OTHER;
    };
  }

  /** Tells whether the agent blocks the call unless the hook prints JSON, as Cursor does. */
  public boolean needsAnswer() {
    return agent == Agent.CURSOR && isStart();
  }

  /** Returns the report of an event of kind {@link Kind#CALL}: a start or a result. */
  public LoggedCall report(Keep keep) {
    Tool plain = Tool.of(payload.requiredText("tool_name")).keep(keep);
    Tool tool = agent == null ? plain : plain.scope(agent.program());
    Json inputs = payload.get("tool_input");
    String useId = payload.string("tool_use_id").orElse("");
    Optional<String> subagent = payload.string("agent_id");
    String callId =
        String.join(
            "\0",
            conversation,
            subagent.orElse(""),
            tool.id().name(),
            useId,
            REUSED_ID.matcher(useId).matches() ? subject() : "");
    LoggedCall call =
        isStart()
            ? LoggedCall.start(tool, inputs, callId)
            : LoggedCall.of(tool, inputs, ending()).completes(callId);
    // Without an id, two equal events may well be two calls that run side by side.
    if (!useId.isEmpty()) {
      call =
          call.key(JsonForm.LOSSLESS.text(payload.with("hook_event_name", new JsonString(name))));
    }
    if (agent != null) {
      call = call.executor(agent.program());
    }
    String model = payload.string("model").orElse("");
    if (!model.isBlank()) {
      call = call.attribute("gen_ai.request.model", model);
    }
    if (subagent.isPresent()) {
      call = call.caller(subagent.get());
    }
    if (payload.get(agent == Agent.CURSOR ? "duration" : "duration_ms")
        instanceof JsonNumber millis) {
      double nanos = Double.parseDouble(millis.text()) * 1e6;
      // A senseless claim is not worth the receipt.
      call = nanos >= 0 && nanos < 1e18 ? call.duration(Duration.ofNanos((long) nanos)) : call;
    }
    return call;
  }

  private boolean isStart() {
    return name.equals("pretooluse") || name.equals("beforetool");
  }

  /**
   * Tells calls apart where their ids do not. A file's path alone does, as the user may amend an
   * edit before it runs.
   */
  private String subject() {
    JsonObject inputs = payload.object("tool_input");
    Optional<String> file = inputs.string("file_path");
    return file.isPresent() ? file.get() : JsonForm.LOSSLESS.text(inputs);
  }

  private Ending ending() {
    return switch (name) {
      case "permissiondenied" -> withError(Outcome.REFUSED, "reason");
      case "posttoolusefailure" ->
          withError(failure(), payload.has("error") ? "error" : "error_message");
      default -> {
        Json outputs = result();
        if (agent == Agent.CURSOR && outputs instanceof JsonString text) {
          yield Ending.of(Evidence.of(agent, payload, parsed(text)))
              .withOutputs(Wire.of(text.value()));
        }
        yield Ending.of(Evidence.of(agent, payload, outputs)).withOutputs(outputs);
      }
    };
  }

  private @Nullable Json result() {
    if (payload.has("tool_output")) {
      return payload.get("tool_output");
    }
    return payload.get(payload.has("tool_response") ? "tool_response" : "tool_result");
  }

  private Ending withError(Outcome outcome, String member) {
    Optional<String> text = payload.string(member);
    return text.isPresent() ? Ending.of(outcome).withError(text.get()) : Ending.of(outcome);
  }

  private Outcome failure() {
    if (payload.get("is_interrupt") == JsonLiteral.TRUE) {
      return Outcome.CANCELLED;
    }
    return payload.string("failure_type").orElse("").equals("permission_denied")
        ? Outcome.REFUSED
        : Outcome.FAILED;
  }

  private static Json parsed(JsonString text) {
    try {
      return JsonReader.read(text.value());
    } catch (FormatException plainText) {
      return text;
    }
  }
}
