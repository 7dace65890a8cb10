package dev.aer1.server.console;

import dev.aer1.model.Outcome;
import dev.aer1.model.display.Wording;
import java.util.Locale;
import java.util.Optional;

/** A call's outcome, or that its record shows none. In the order in which counts are listed. */
enum ShownOutcome {
  SUCCEEDED,
  FAILED,
  REFUSED,
  CANCELLED,
  UNKNOWN,
  /** The outcome is part of the content, and went with it. */
  ABSENT;

  static ShownOutcome of(Optional<Outcome> outcome) {
    return outcome.map(stated -> valueOf(stated.name())).orElse(ABSENT);
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  String label() {
    return this == ABSENT ? "erased or withheld" : word();
  }

  String counted(long calls) {
    return Wording.digits(calls) + " " + label();
  }
}
