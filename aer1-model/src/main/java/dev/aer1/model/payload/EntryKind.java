package dev.aer1.model.payload;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What a line of a journal records. Only the recorder sets it. */
public enum EntryKind {
  /** A tool is about to run. */
  START,
  /** A call has ended. */
  RESULT,
  /** An event of the journal's own, such as the opening or the closing of the job. */
  JOURNAL;

  /** Returns the word that stands in a record. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns the kind that a word names. */
  public static Optional<EntryKind> of(String word) {
    return Arrays.stream(values()).filter(kind -> kind.word().equals(word)).findFirst();
  }
}
