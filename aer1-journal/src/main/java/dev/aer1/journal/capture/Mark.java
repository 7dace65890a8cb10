package dev.aer1.journal.capture;

import dev.aer1.model.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way in which the stored value at a place differs from the original.
 *
 * @param as the format's word for the difference
 * @param original what a commitment is due to, if any is
 * @param type the Java type of a value that could not be read, or not all of it
 * @param omitted the names of that type's members that were not read
 */
record Mark(
    Place place, String as, @Nullable Json original, @Nullable String type, List<String> omitted) {
  private static final int WORD = 40;
  private static final int COMMITMENT = 140;

  Mark(Place place, String as, @Nullable Json original, @Nullable String type) {
    this(place, as, original, type, List.of());
  }

  /** Returns an upper bound of what this adds to a payload. */
  long weight() {
    long details =
        original != null ? COMMITMENT : type != null ? WORD + Weights.of(type).weight() : 0;
    for (String name : omitted) {
      details += Weights.of(name).weight();
    }
    return place.weight() + WORD + details;
  }
}
