package dev.aer1.journal.capture;

import dev.aer1.canonical.JsonForm;
import dev.aer1.model.json.Json;
import java.util.Arrays;

/**
 * A value as it was read, for the application's eyes and never for a receipt.
 *
 * @param whole whether the JSON holds all of the value, so that equal JSON means an equal value
 */
public record Unredacted(Json json, boolean whole) {
  /** Tells whether both have the same canonical form. */
  public boolean readsAs(Unredacted other) {
    return Arrays.equals(JsonForm.LOSSLESS.write(json), JsonForm.LOSSLESS.write(other.json));
  }
}
