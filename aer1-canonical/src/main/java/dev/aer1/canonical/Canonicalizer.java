package dev.aer1.canonical;

import dev.aer1.canonical.internal.Conversion;
import dev.aer1.canonical.internal.Refusal;
import dev.aer1.model.json.Json;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The JSON Canonicalization Scheme, RFC 8785. Thread-safe.
 *
 * <pre>{@code
 * byte[] canonical = Canonicalizer.ofText("{\"b\": 1.0, \"a\": []}"); // {"a":[],"b":1}
 * String hash = Sha256.tagged(canonical);
 * }</pre>
 *
 * <p>Each method returns UTF-8. A fraction is rounded to the nearest double, as the RFC says, and
 * nothing else is ever changed or dropped: a repeated name, half a surrogate pair, a number that is
 * not finite and an integer that a double would change each give a {@link JsonException} with the
 * path.
 *
 * <p>A UTF-8 byte-order mark is skipped. The whole value is held in memory. Java values are
 * converted as follows:
 *
 * <ul>
 *   <li>Record, bean: an object of its components, or of its getters and public fields. Jackson's
 *       annotations apply.
 *   <li>{@code Map}: an object. Keys are named as Jackson names them, and a null key is {@code
 *       "null"}.
 *   <li>{@code Collection}, array: an array in iteration order, so use a sorted set where the hash
 *       must be repeatable.
 *   <li>{@code Optional}: its content, or null.
 *   <li>{@code String}, {@code char[]}, {@code UUID}, {@code Path}, {@code File}, enum: a string. A
 *       path stays as it was given, with the platform's separator.
 *   <li>{@code float}: its own shortest digits: {@code 0.1f} is {@code 0.1}.
 *   <li>{@code java.time} types, {@code java.sql.Timestamp}: ISO 8601 text with every digit of the
 *       fraction. A {@code ZonedDateTime} keeps its zone's name.
 *   <li>{@code Throwable}: its class name as {@code type}, and its {@code message}.
 *   <li>A tree of ours, Jackson 2, Jackson 3, Gson or org.json: its content, also when it is nested
 *       in another value.
 * </ul>
 *
 * <p>These are {@code unserializable}:
 *
 * <ul>
 *   <li>{@code byte[]} and {@code ByteBuffer}. JSON has no binary type, so choose an encoding and
 *       pass a string.
 *   <li>Streams, iterators, an {@code Iterable} that is no {@code Collection}, futures, publishers
 *       and open resources. They are left untouched, unless a serializer that you attached to them
 *       reads them.
 *   <li>A value that contains itself, a getter that throws, a class with nothing to read, and a
 *       serializer that writes no whole value.
 * </ul>
 */
public final class Canonicalizer {
  private Canonicalizer() {}

  /**
   * Writes a value as JSON text. A mapper's {@code writeValueAsString} fits.
   *
   * @param <T> the type of the value
   * @param <X> what the serializer throws
   */
  @FunctionalInterface
  public interface Serializer<T, X extends Exception> {
    /** Returns the value's JSON text. */
    String serialize(T value) throws X;
  }

  /**
   * Canonicalizes JSON text.
   *
   * @throws JsonException if it is not strict JSON or has no canonical form
   */
  public static byte[] ofText(String json) {
    return write(reading -> JsonReader.read(json, reading));
  }

  /**
   * Canonicalizes JSON in UTF-8.
   *
   * @throws JsonException if it is not strict JSON or has no canonical form
   */
  public static byte[] ofBytes(byte[] json) {
    return write(reading -> JsonReader.read(json, 0, json.length, reading));
  }

  /** A tree keeps no positions, so the text is read again to say where a refused value lies. */
  private static byte[] write(Function<JsonReader.Reading, Json> text) {
    Json tree = text.apply(JsonReader.Tree.ANY);
    try {
      return JsonForm.RFC_8785.write(tree);
    } catch (JsonException refusal) {
      Json unused = text.apply(trees -> trees.refuseAt(refusal));
      throw refusal;
    }
  }

  /**
   * Canonicalizes a record, bean, collection, map, array, {@code Optional}, date, or JSON tree of
   * ours or of Jackson 2 or 3, nested in any way. A {@code String} is a JSON string here, not JSON
   * text. Jackson's annotations are honoured.
   *
   * @throws JsonException if the value has no canonical form, or holds binary data, a cycle, a
   *     getter that throws, or a stream, iterator or future, which is left untouched
   */
  public static byte[] ofValue(@Nullable Object value) {
    try {
      return JsonForm.RFC_8785.write(Conversion.of(value));
    } catch (Refusal refusal) {
      throw new JsonException(refusal);
    }
  }

  /**
   * Canonicalizes what the caller's own serializer makes of a value.
   *
   * @throws X whatever the serializer throws, unchanged
   * @throws JsonException if its text is not strict JSON or has no canonical form
   */
  public static <T, X extends Exception> byte[] ofValue(T value, Serializer<T, X> serializer)
      throws X {
    return ofText(serializer.serialize(value));
  }
}
