package dev.aer1.adapter.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.Sha256;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds one message of a prompt in the specification's form, which is the same for all hosts. */
public final class MessageJson {
  private final String role;
  private final List<Json> parts = new ArrayList<>();
  private long size;

  /** Takes {@code system}, {@code user}, {@code assistant} or {@code tool}. */
  public MessageJson(String role) {
    this.role = role;
  }

  /** Adds a text, unless it is empty: hosts differ in how they say that there is none. */
  public MessageJson text(@Nullable String content) {
    if (content != null && !content.isEmpty()) {
      parts.add(with(part("text"), "content", content));
    }
    return this;
  }

  /** Adds a model's request for a tool. */
  public MessageJson toolCall(
      @Nullable String id, @Nullable String name, @Nullable String arguments) {
    parts.add(with(with(with(part("tool_call"), "id", id), "name", name), "arguments", arguments));
    return this;
  }

  /** Adds what a tool answered. */
  public MessageJson toolResponse(@Nullable String id, @Nullable String response) {
    parts.add(with(with(part("tool_call_response"), "id", id), "response", response));
    return this;
  }

  /** Adds an image or a file, given as bytes, as base64 text or as a URL. */
  public MessageJson media(@Nullable String mimeType, @Nullable Object data) {
    byte[] bytes = data instanceof byte[] raw ? raw : String.valueOf(data).getBytes(UTF_8);
    size += bytes.length;
    parts.add(with(with(part("media"), "mime_type", mimeType), "sha256", Sha256.hex(bytes)));
    return this;
  }

  JsonObject build() {
    return JsonObject.builder().put("parts", new JsonArray(parts)).put("role", role).build();
  }

  /** Returns how many characters and bytes the host's message holds. */
  long size() {
    return size;
  }

  private static JsonObject part(String type) {
    return JsonObject.builder().put("type", type).build();
  }

  private JsonObject with(JsonObject part, String name, @Nullable String text) {
    if (text == null) {
      return part;
    }
    size += text.length();
    return part.with(name, new JsonString(text));
  }
}
