package dev.aer1.mcp.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.Wire;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The messages in one frame, in outline.
 *
 * <p>Only the members that identify a message and its outcome are read, and the rest is skipped. So
 * no tree is built of a large result, and a NaN or a repeated name among a tool's own values, which
 * the strict reader refuses and real peers send, does not hide the call.
 */
final class Frame {
  private static final List<String> NAMES =
      List.of(
          "id",
          "method",
          "params",
          "result",
          "error",
          "code",
          "name",
          "requestId",
          "isError",
          "content",
          "structuredContent",
          "resultType",
          "task",
          "taskId",
          "status");
  private static final int OUTLINE_DEPTH = 3;
  private static final JsonFactory PARSERS =
      new JsonFactoryBuilder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(100_000)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private final List<Message> messages = new ArrayList<>();
  private final Charset charset;
  private final String text;
  private boolean batch;
  private boolean json = true;

  Frame(byte[] bytes) {
    String decoded = new String(bytes, UTF_8);
    boolean utf8 = decoded.indexOf('\ufffd') < 0 || Arrays.equals(decoded.getBytes(UTF_8), bytes);
    // Either way, a piece of the text encodes back to its exact bytes.
    this.charset = utf8 ? UTF_8 : ISO_8859_1;
    this.text = utf8 ? decoded : new String(bytes, ISO_8859_1);
    read(bytes);
  }

  /** Returns a frame that has only the outline of a longer one, or that is no JSON. */
  static Frame skim(InputStream in) {
    Map<String, Json> outline = new HashMap<>();
    JsonFactory bounded =
        PARSERS
            .rebuild()
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .streamReadConstraints(StreamReadConstraints.builder().maxStringLength(1 << 16).build())
            .build();
    try (JsonParser parser = bounded.createParser(new InputStreamReader(in, UTF_8))) {
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        readMembers(parser, 1, outline);
      }
    } catch (IOException notJson) {
      outline.putIfAbsent("id", Message.UNCLEAR);
    }
    return new Frame(
        outline.isEmpty() ? new byte[] {'?'} : JsonForm.LOSSLESS.write(object(outline)));
  }

  /** Returns the messages. Of a frame that is not JSON: one, with what came before the fault. */
  List<Message> messages() {
    return messages;
  }

  boolean isBatch() {
    return batch;
  }

  boolean isJson() {
    return json;
  }

  /** Tells whether every server would find just these messages in it. */
  boolean isWellFormed() {
    return json && charset.equals(UTF_8) && !hasLoneCarriageReturn();
  }

  /** Line readers in Java and Python end a line there, and would see other messages than we do. */
  private boolean hasLoneCarriageReturn() {
    String inner = text.strip();
    for (int at = inner.indexOf('\r'); at >= 0; at = inner.indexOf('\r', at + 1)) {
      if (inner.charAt(at + 1) != '\n') {
        return true;
      }
    }
    return false;
  }

  private void read(byte[] bytes) {
    char[] chars = text.toCharArray();
    if (text.startsWith("\ufeff")) {
      chars[0] = ' ';
    }
    Map<String, Json> outline = new HashMap<>();
    try (JsonParser parser = PARSERS.createParser(chars)) {
      JsonToken first = parser.nextToken();
      if (first == JsonToken.START_ARRAY) {
        readBatch(parser);
      } else if (first == JsonToken.START_OBJECT) {
        readMembers(parser, 1, outline);
        messages.add(message(outline, bytes));
      }
      json = parser.nextToken() == null;
    } catch (IOException notJson) {
      json = false;
    }
    if (!json) {
      batch = false;
      messages.clear();
      messages.add(message(outline, bytes));
    }
  }

  private void readBatch(JsonParser parser) throws IOException {
    batch = true;
    for (JsonToken token; (token = parser.nextToken()) != JsonToken.END_ARRAY; ) {
      if (!token.isStructStart()) {
        continue;
      }
      int from = (int) parser.currentTokenLocation().getCharOffset();
      Map<String, Json> outline = new HashMap<>();
      if (token == JsonToken.START_OBJECT) {
        readMembers(parser, 1, outline);
      } else {
        // A batch within a batch, which a lenient server might run.
        outline.put("method", value(parser, 1));
      }
      int to = (int) parser.currentLocation().getCharOffset();
      messages.add(message(outline, text.substring(from, to).getBytes(charset)));
    }
  }

  private static void readMembers(JsonParser parser, int depth, Map<String, Json> outline)
      throws IOException {
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      String known = knownName(name);
      // Peers differ on which of two members counts, and Go's decoder ignores the case of names.
      boolean clear =
          known != null && outline.put(known, Message.UNCLEAR) == null && known.equals(name);
      parser.nextToken();
      if (clear && (name.equals("content") || name.equals("structuredContent"))) {
        boolean given =
            parser.hasToken(JsonToken.START_ARRAY)
                || (parser.hasToken(JsonToken.START_OBJECT) && !name.equals("content"));
        outline.put(name, given ? JsonLiteral.TRUE : JsonLiteral.FALSE);
        parser.skipChildren();
      } else if (clear) {
        outline.put(name, value(parser, depth));
      } else {
        parser.skipChildren();
      }
    }
  }

  private static @Nullable String knownName(String name) {
    for (String known : NAMES) {
      if (known.equalsIgnoreCase(name)) {
        return known;
      }
    }
    return null;
  }

  private static Json value(JsonParser parser, int depth) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT && depth < OUTLINE_DEPTH) {
      Map<String, Json> members = new HashMap<>();
      readMembers(parser, depth + 1, members);
      return object(members);
    }
    parser.skipChildren();
    return switch (token) {
      case VALUE_STRING -> new JsonString(parser.getText());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
          parser.isNaN() ? Message.UNCLEAR : new JsonNumber(parser.getText());
      case VALUE_TRUE -> JsonLiteral.TRUE;
      case VALUE_FALSE -> JsonLiteral.FALSE;
      case VALUE_NULL -> JsonLiteral.NULL;
      default -> Message.UNCLEAR;
    };
  }

  private static Message message(Map<String, Json> outline, byte[] bytes) {
    return new Message(object(outline), Wire.of(bytes), bytes.length);
  }

  private static JsonObject object(Map<String, Json> members) {
    JsonObject.Builder object = JsonObject.builder();
    for (Map.Entry<String, Json> member : members.entrySet()) {
      object.put(member.getKey(), member.getValue());
    }
    return object.build();
  }
}
