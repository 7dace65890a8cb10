package dev.aer1.journal.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.JsonReader;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonString;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** What a node of an {@link Original} stands for, where JSON cannot hold it. */
sealed interface StandIn {
  /** A value that was not read, with the format's word for why. */
  record Unread(String as, String type) implements StandIn {}

  /** A value that the caller withheld. */
  record Hidden(Json content) implements StandIn {}

  /** A value that its Java class shows to be secret. */
  record Secret(Json content) implements StandIn {}

  /**
   * An object that has a name twice, or keys that are no names, as its {@code [name, value]} pairs.
   */
  record Repeated(JsonArray pairs) implements StandIn {}

  /** Binary data, or bytes from a wire, which are parsed only if some of them are to be kept. */
  final class Bytes implements StandIn {
    /** A tree takes many times the memory of its text, so a longer wire is not parsed. */
    private static final int LONGEST_PARSED = 4 << 20;

    final byte[] bytes;
    private @Nullable Reading reading;

    /** The format's word for the bytes, and what they hold if that can be stored. */
    record Reading(String as, @Nullable Json content) {}

    Bytes(byte[] bytes, boolean isWire) {
      this.bytes = bytes;
      reading = isWire ? null : new Reading("binary", null);
    }

    Reading reading() {
      if (reading == null) {
        reading = bytes.length > LONGEST_PARSED ? new Reading("oversize", null) : parse();
      }
      return reading;
    }

    private Reading parse() {
      try {
        return new Reading("wire", JsonReader.read(bytes));
      } catch (FormatException notJson) {
        try {
          String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
          // No rule would know a secret in UTF-16, where a NUL follows each of its letters.
          return text.indexOf(0) < 0
              ? new Reading("text", new JsonString(text))
              : new Reading("binary", null);
        } catch (CharacterCodingException notText) {
          return new Reading("binary", null);
        }
      }
    }
  }
}
