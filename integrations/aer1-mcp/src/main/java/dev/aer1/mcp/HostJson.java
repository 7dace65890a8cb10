package dev.aer1.mcp;

import dev.aer1.canonical.JsonException;
import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.Ending;
import dev.aer1.journal.Withheld;
import dev.aer1.mcp.reply.Replies;
import dev.aer1.model.Outcome;
import dev.aer1.model.json.JsonObject;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reactor.util.context.ContextView;

/** Reads the SDK's values as its own mapper would send them, whichever Jackson that is built on. */
record HostJson(McpJsonMapper mapper) {
  /** Returns a value as maps and lists, or as it is if it cannot be sent. Capture then marks it. */
  Object plain(Object value) {
    try {
      return mapper.convertValue(value, Object.class);
    } catch (RuntimeException | StackOverflowError unsendable) {
      return value;
    }
  }

  /** Returns a copy of an object's members, or none if the value is no object. */
  Map<String, Object> members(@Nullable Object value) {
    Object plain = value == null || value instanceof Map ? value : plain(value);
    Map<String, Object> members = new LinkedHashMap<>();
    if (plain instanceof Map<?, ?> map) {
      map.forEach((name, member) -> members.put(String.valueOf(name), member));
    }
    return members;
  }

  /** Reads a tool's result as a client or a gateway would. */
  Ending ending(Object result) {
    Object plain = plain(result);
    Map<String, Object> outputs = members(plain);
    // Whoever holds the sealed state can carry on the call.
    outputs.computeIfPresent("requestState", (name, state) -> Withheld.of(state));
    JsonObject.Builder flags = JsonObject.builder();
    flags.put("content", outputs.get("content") instanceof List);
    flags.put("structuredContent", outputs.get("structuredContent") != null);
    for (String name : List.of("resultType", "isError")) {
      Object value = outputs.get(name);
      if (value instanceof Boolean flag) {
        flags.put(name, flag);
      } else if (value != null) {
        flags.put(name, value.toString());
      }
    }
    // A result that cannot be sent tells its client nothing.
    return plain instanceof Map
        ? Ending.of(Replies.ofResult(flags.build())).withOutputs(outputs)
        : Ending.of(Outcome.UNKNOWN).withOutputs(plain);
  }

  /** Describes a {@code tools/call} that belongs to no session. */
  McpCall about(Map<String, Object> params, McpTransportContext context) {
    String name = params.get("name") instanceof String text ? text : "";
    return new McpCall(name, members(params.get("_meta")), context, null);
  }

  /** Describes a client's {@code tools/call}. */
  McpCall about(@Nullable Object params, ContextView subscriber) {
    Optional<McpTransportContext> context = subscriber.getOrEmpty(McpTransportContext.KEY);
    return about(members(params), context.orElse(McpTransportContext.EMPTY));
  }

  /**
   * Returns a message as a frame. The SDK does not show a transport's own bytes, so this is the
   * canonical form, which anyone who has the message can make again to check a commitment.
   */
  byte[] frame(Object message) {
    byte[] bytes;
    try {
      bytes = mapper.writeValueAsBytes(message);
    } catch (IOException e) {
      throw new UncheckedIOException("an MCP message cannot be written as JSON", e);
    }
    try {
      return JsonForm.LOSSLESS.write(JsonReader.read(bytes));
    } catch (JsonException noCanonicalForm) {
      return bytes;
    }
  }

  <T> T read(byte[] frame, Class<T> type) {
    try {
      return mapper.readValue(frame, type);
    } catch (IOException e) {
      throw new UncheckedIOException("the mapper cannot read a JSON-RPC message", e);
    }
  }
}
