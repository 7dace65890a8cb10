package dev.aer1.canonical;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.PackageVersion;
import dev.aer1.canonical.internal.Library;
import dev.aer1.canonical.internal.Refusal;
import dev.aer1.canonical.internal.Trail;
import dev.aer1.model.Limits;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds values from the tokens of Jackson's parser, and puts its complaints in our words. */
final class JsonTrees {
  static final String TOO_LARGE = "a record is larger than " + (Limits.RECORD_BYTES >> 20) + " MiB";

  /**
   * Only ever given characters: on bytes, Jackson guesses the encoding and accepts malformed UTF-8.
   * Its own limits and its table of names are off, since both refuse some valid JSON.
   */
  static final JsonFactory PARSERS = parsers();

  private final JsonParser parser;
  private int valuesLeft;

  JsonTrees(JsonParser parser) {
    this.parser = parser;
  }

  private static JsonFactory parsers() {
    Library.JACKSON_CORE.require();
    StreamReadConstraints.Builder limits =
        StreamReadConstraints.builder()
            .maxNestingDepth(Integer.MAX_VALUE)
            .maxNumberLength(Integer.MAX_VALUE)
            .maxStringLength(Integer.MAX_VALUE);
    if (PackageVersion.VERSION.getMinorVersion() >= 16) { // These two limits came with 2.16.
      limits.maxDocumentLength(-1).maxNameLength(Integer.MAX_VALUE);
    }
    return new JsonFactoryBuilder()
        .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
        .streamReadConstraints(limits.build())
        .build();
  }

  /** Reads the value that starts at the parser's current token. */
  Json read(int maxValues) throws IOException {
    valuesLeft = maxValues;
    return value(parser.currentToken(), 0);
  }

  private Json value(JsonToken token, int depth) throws IOException {
    if (--valuesLeft < 0) {
      throw refusal("limit", "a record has more than " + Limits.RECORD_VALUES + " values");
    }
    if (depth == Limits.DEPTH && token.isStructStart()) {
      throw refusal("limit", Refusal.TOO_DEEP);
    }
    return switch (token) {
      case VALUE_STRING -> new JsonString(parser.getText());
      case START_OBJECT -> object(depth + 1);
      case START_ARRAY -> array(depth + 1);
      default -> scalar(token);
    };
  }

  private Json scalar(JsonToken token) throws IOException {
    return switch (token) {
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new JsonNumber(parser.getText());
      case VALUE_TRUE -> JsonLiteral.TRUE;
      case VALUE_FALSE -> JsonLiteral.FALSE;
      case VALUE_NULL -> JsonLiteral.NULL;
      default -> throw refusal("json_syntax", "not JSON: a value is missing");
    };
  }

  private JsonObject object(int depth) throws IOException {
    JsonObject.Builder members = JsonObject.builder();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      members.put(name, value(parser.nextToken(), depth));
    }
    String repeated = members.repeatedName();
    if (repeated != null) {
      throw refusal("duplicate_member", Refusal.REPEATED_NAME, Trail.pointer(path(), repeated));
    }
    return members.build();
  }

  private JsonArray array(int depth) throws IOException {
    List<Json> items = new ArrayList<>();
    for (JsonToken token; (token = parser.nextToken()) != JsonToken.END_ARRAY; ) {
      items.add(value(token, depth));
    }
    return new JsonArray(items);
  }

  /** Goes to the value that a writer refused, and throws the refusal with its line and column. */
  Json refuseAt(JsonException refused) throws IOException {
    for (JsonToken token = parser.currentToken(); token != null; token = parser.nextToken()) {
      if (token != JsonToken.FIELD_NAME && path().equals(refused.path())) {
        break;
      }
    }
    throw refusal(refused.rule(), refused.problem(), refused.path());
  }

  /** Jackson's messages quote the input, so neither they nor the exception are passed on. */
  JsonException refusal(JsonProcessingException complaint, Utf8Reader.@Nullable Fault fault) {
    JsonLocation stop = parser.currentLocation();
    JsonLocation place = complaint.getLocation() == null ? stop : complaint.getLocation();
    if (fault != null && stop.getCharOffset() >= fault.offset()) {
      return refusal(fault.rule(), fault.problem(), path(), place);
    }
    if (isAboutSurrogates(complaint)) {
      return refusal("unicode", "a member name has half a surrogate pair", path(), place);
    }
    return refusal("json_syntax", "not JSON: " + syntaxProblem(complaint), path(), place);
  }

  /** Some versions of Jackson refuse an escape of half a pair in a name, which JSON allows. */
  static boolean isAboutSurrogates(JsonProcessingException complaint) {
    String message = complaint.getOriginalMessage();
    return message.contains(" surrogate ") && message.contains(" name");
  }

  private static String syntaxProblem(JsonProcessingException complaint) {
    String message = complaint.getOriginalMessage();
    if (message.startsWith("Unexpected end-of-input")) {
      return "the text ends too early";
    } else if (message.startsWith("Illegal unquoted character")) {
      return "a string has an unescaped line break or control character";
    } else if (message.startsWith("Non-standard token")) {
      return "NaN and Infinity are not allowed";
    } else if (message.startsWith("Unrecognized token")) {
      return "a word lacks its double quotes";
    } else if (message.contains("character escape")) {
      return "a string has an invalid escape";
    } else if (message.contains("numeric value")) {
      return "a number is malformed";
    } else if (message.contains("comment")) {
      return "comments are not allowed";
    } else if (message.startsWith("Unexpected character ('`'")) {
      return "remove the Markdown code fence";
    } else if (message.matches("Unexpected character \\('[]}]'.*(double-quote|expected a).*")) {
      return "a trailing comma or a missing value";
    }
    return "unexpected character";
  }

  JsonException refusal(String rule, String problem) {
    return refusal(rule, problem, path());
  }

  JsonException refusal(String rule, String problem, String path) {
    return refusal(rule, problem, path, parser.currentLocation());
  }

  private static JsonException refusal(
      String rule, String problem, String path, JsonLocation place) {
    return new JsonException(
        rule, problem, path, place.getLineNr(), Math.max(place.getColumnNr(), 1));
  }

  private String path() {
    return parser.getParsingContext().pathAsPointer().toString();
  }
}
