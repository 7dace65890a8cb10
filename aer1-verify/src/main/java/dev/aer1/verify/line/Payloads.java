package dev.aer1.verify.line;

import dev.aer1.canonical.JsonReader;
import dev.aer1.model.FormatException;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonObject;
import java.util.Optional;

/** Reads what a receipt's payload says. It checks no hash. */
public final class Payloads {
  private Payloads() {}

  /**
   * Returns the payload, or nothing if it is withheld.
   *
   * @throws FormatException if it is not a JSON object within the limits
   */
  public static Optional<JsonObject> read(Receipt receipt) {
    byte[] bytes = receipt.payload().orElse(null);
    return bytes == null
        ? Optional.empty()
        : Optional.of(JsonReader.record(bytes, 0, bytes.length));
  }
}
