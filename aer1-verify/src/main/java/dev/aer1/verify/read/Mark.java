package dev.aer1.verify.read;

import dev.aer1.model.Members;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * Says that a stored value is not simply the original.
 *
 * @param pointer the value's JSON Pointer in the payload, such as {@code /inputs/password}
 * @param as how it was stored, in the words of the format, such as {@code redacted}
 * @param commitment the salted commitment to the original, which a {@link Disclosure} opens
 * @param overBytes whether the commitment covers exact bytes rather than a JSON value
 * @param size the count of bytes in a binary or oversize value
 * @param type the Java type of a value that could not be read
 */
public record Mark(
    String pointer,
    List<String> as,
    Optional<String> commitment,
    boolean overBytes,
    OptionalLong size,
    Optional<String> type) {
  /** Copies the list. */
  public Mark {
    as = List.copyOf(as);
  }

  static List<Mark> allOf(JsonObject payload) {
    JsonObject capture = payload.object(Members.CAPTURE);
    return IntStream.range(0, capture.size())
        .mapToObj(capture::name)
        .map(pointer -> of(pointer, capture.object(pointer)))
        .toList();
  }

  private static Mark of(String pointer, JsonObject mark) {
    List<String> as = new ArrayList<>();
    for (Json word : mark.array(Members.AS)) {
      if (word instanceof JsonString string) {
        as.add(string.value());
      }
    }
    return new Mark(
        pointer,
        as,
        mark.string(Members.COMMITMENT),
        mark.string(Members.OVER).orElse("").equals("bytes"),
        mark.integer(Members.SIZE),
        mark.string(Members.TYPE));
  }
}
