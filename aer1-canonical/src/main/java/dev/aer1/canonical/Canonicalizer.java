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
