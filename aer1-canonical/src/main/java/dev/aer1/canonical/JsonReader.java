package dev.aer1.canonical;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.aer1.canonical.internal.Library;
import dev.aer1.model.Limits;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads one JSON value, strictly and without changing it. Thread-safe.
 *
 * <p>It refuses malformed UTF-8, a repeated member name, text after the value, and nesting past
 * {@link Limits#DEPTH}, each with a {@link JsonException}. It skips a byte-order mark. Numbers keep
 * their literals, and an escape of half a surrogate pair is kept as that half.
 */
public final class JsonReader {
  private static final Spares<char[]> SPARES = new Spares<>();

  private JsonReader() {}

  /** What is made of the value that a parser has reached. */
  interface Reading {
    Json of(JsonTrees trees) throws IOException;
  }

  // These are no lambdas, as linking one slows a process's start.
  enum Tree implements Reading {
    ANY(Integer.MAX_VALUE),
    RECORD(Limits.RECORD_VALUES);

    private final int maxValues;

    Tree(int maxValues) {
      this.maxValues = maxValues;
    }

    @Override
    public Json of(JsonTrees trees) throws IOException {
      return trees.read(maxValues);
    }
  }

  /** Reads text. */
  public static Json read(String text) {
    return read(text, Tree.ANY);
  }

  static Json read(String text, Reading reading) {
    int start = text.startsWith("\ufeff") ? 1 : 0;
    int size = text.length() - start;
    char[] chars = buffer(size);
    text.getChars(start, text.length(), chars, 0);
    if (HexEscapes.NEEDED) {
      new HexEscapes().expose(chars, 0, size);
    }
    return parse(chars, size, reading, null);
  }

  private static char[] buffer(int length) {
    char[] spare = SPARES.take();
    return spare != null && spare.length >= length ? spare : new char[length];
  }

  /** Reads UTF-8. */
  public static Json read(byte[] bytes) {
    return read(bytes, 0, bytes.length);
  }

  /** Reads a range of UTF-8. */
  public static Json read(byte[] bytes, int offset, int length) {
    return read(bytes, offset, length, Tree.ANY);
  }

  /** Reads an object within {@link Limits#RECORD_BYTES} and {@link Limits#RECORD_VALUES}. */
  public static JsonObject record(byte[] bytes) {
    return record(bytes, 0, bytes.length);
  }

  /** Reads a range as {@link #record(byte[])} does. */
  public static JsonObject record(byte[] bytes, int offset, int length) {
    if (length > Limits.RECORD_BYTES) {
      throw new JsonException("limit", JsonTrees.TOO_LARGE, "");
    }
    if (read(bytes, offset, length, Tree.RECORD) instanceof JsonObject object) {
      return object;
    }
    throw new JsonException("json_syntax", "a record must be a JSON object", "");
  }

  static Json read(byte[] bytes, int offset, int length, Reading reading) {
    Utf8Reader reader = new Utf8Reader(bytes, offset, length);
    char[] text = buffer(length);
    int size = 0;
    try {
      for (int count; size < length && (count = reader.read(text, size, length - size)) > 0; ) {
        size += count;
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot happen in memory", e);
    }
    return parse(text, size, reading, reader.fault());
  }

  private static Json parse(
      char[] text, int size, Reading reading, Utf8Reader.@Nullable Fault fault) {
    Library.JACKSON_CORE.require();
    try (JsonParser parser = JsonTrees.PARSERS.createParser(text, 0, size)) {
      JsonTrees trees = new JsonTrees(parser);
      try {
        if (parser.nextToken() == null) {
          throw trees.refusal("json_syntax", "not JSON: the text is empty");
        }
        Json value = reading.of(trees);
        if (hasMore(parser)) {
          throw trees.refusal("json_syntax", "not JSON: more text follows the value", "");
        }
        SPARES.leave(text, text.length);
        return value;
      } catch (JsonProcessingException e) {
        int shorter = JsonTrees.isAboutSurrogates(e) ? unescapeSurrogates(text, size) : size;
        if (shorter < size && fault == null) {
          return parse(text, shorter, reading, null);
        }
        throw trees.refusal(e, fault);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot happen in memory", e);
    }
  }

  /** Puts each surrogate in the place of its escape, which means the same. Returns the new size. */
  private static int unescapeSurrogates(char[] text, int size) {
    String plain =
        Pattern.compile("\\\\(?:u([dD][89a-fA-F]\\p{XDigit}{2})|\\\\)")
            .matcher(new String(text, 0, size))
            .replaceAll(
                escape ->
                    escape.group(1) == null
                        ? "$0"
                        : String.valueOf((char) Integer.parseInt(escape.group(1), 16)));
    plain.getChars(0, plain.length(), text, 0);
    return plain.length();
  }

  private static boolean hasMore(JsonParser parser) throws IOException {
    try {
      return parser.nextToken() != null;
    } catch (JsonProcessingException notEvenJson) {
      return true;
    }
  }
}
