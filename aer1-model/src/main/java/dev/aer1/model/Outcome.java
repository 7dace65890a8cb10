package dev.aer1.model;

import java.util.Locale;
import java.util.Optional;

/** How a call ended. */
public enum Outcome {
  SUCCEEDED,
  FAILED,
  CANCELLED,
  /** The tool declined to act. */
  REFUSED,
  /** The recorder never learned how the call ended. It may have had its effect. */
  UNKNOWN;

  private final String word = name().toLowerCase(Locale.ROOT);

  /** Returns the word that stands in a payload. */
  public String word() {
    return word;
  }

  /** Returns the outcome that a word names. */
  public static Optional<Outcome> of(String word) {
    for (Outcome outcome : values()) {
      if (outcome.word.equals(word)) {
        return Optional.of(outcome);
      }
    }
    return Optional.empty();
  }
}
