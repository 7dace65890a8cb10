package dev.aer1.mcp;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.Conversations;
import dev.aer1.journal.Job;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.ToolCall;
import dev.aer1.mcp.wire.CallPlace;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides which job a call belongs to, and who asked for it. */
record JobSelector(
    @Nullable Job onlyJob,
    @Nullable Conversations conversations,
    Function<McpCall, @Nullable String> conversation,
    Function<McpCall, @Nullable String> caller) {
  private static final int LONGEST_MODEL = 128;

  static JobSelector of(Job job) {
    return new JobSelector(job, null, call -> null, call -> null);
  }

  static JobSelector of(Conversations conversations) {
    return new JobSelector(null, conversations, call -> null, call -> null);
  }

  JobSelector withConversation(Function<McpCall, @Nullable String> id) {
    if (onlyJob != null) {
      throw new IllegalStateException(
          "all calls go to one job; use of(Conversations) for one per conversation");
    }
    return new JobSelector(null, conversations, id, caller);
  }

  JobSelector withCaller(Function<McpCall, @Nullable String> name) {
    return new JobSelector(onlyJob, conversations, conversation, name);
  }

  /** Reads what depends on this thread now, and leaves the rest to the thread that records. */
  Supplier<CallPlace> find(McpCall call) {
    String named = conversation.apply(call);
    String id = named == null || named.isBlank() ? call.sessionId() : named;
    String who = caller.apply(call);
    String model = modelOf(call);
    ToolCall parent = ToolCall.current().orElse(null);
    return () -> {
      CallPlace place = placeOf(id);
      ReceiptingToolWrapper tools = who == null ? place.tools() : place.tools().caller(who);
      tools = model == null ? tools : tools.attribute("gen_ai.request.model", model);
      return new CallPlace(parent == null ? tools : tools.within(parent), place.onEnd());
    };
  }

  /** The protocol has no member for the model that asks, but Codex names it. */
  private static @Nullable String modelOf(McpCall call) {
    return call.meta().get("x-codex-turn-metadata") instanceof Map<?, ?> turn
            && turn.get("model") instanceof String model
            && model.length() <= LONGEST_MODEL
        ? model
        : null;
  }

  private CallPlace placeOf(@Nullable String id) {
    if (conversations == null) {
      return CallPlace.in(requireNonNull(onlyJob));
    }
    if (id != null && !id.isBlank()) {
      return CallPlace.in(conversations.job(id, "MCP conversation", Map.of()));
    }
    Job job = conversations.newRequest("MCP request", Map.of());
    return new CallPlace(ReceiptingToolWrapper.of(job), () -> close(job));
  }

  private static void close(Job job) {
    try {
      job.close();
    } catch (RecordingException reportedAndRetried) {
      // The call's own result must still reach its caller.
    }
  }
}
