package dev.aer1.verify;

import dev.aer1.model.FormatException;
import dev.aer1.model.Link;
import dev.aer1.model.Provenance;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one record shows on its own, kept without the record. A field is null if a fault came first.
 * {@link ReceiptCheck} fills it, and it does not change after that.
 */
final class Examined {
  /** The line of the file, or 0. */
  final long line;

  final Set<Gap> gaps = EnumSet.noneOf(Gap.class);
  @Nullable FormatException fault;

  /** Whether this is the input's last line, unparsable and without its line feed. */
  boolean torn;

  /** Whether the record has a {@code chain} object, well formed or not. */
  boolean chained;

  /** Whether this is a closing line that says {@code held_from_start: false}. */
  boolean resumed;

  /** Whether this is a writer's report that lines of the job were lost. */
  boolean tellsOfLoss;

  @Nullable Link link;
  @Nullable String digest;
  @Nullable Signed signed;
  @Nullable String seal;
  @Nullable String issuer;
  @Nullable Provenance badge;

  /** The receipt's id, tool and output hash. */
  Expected.@Nullable Facts facts;

  Expected.@Nullable Match match;

  Examined(long line) {
    this.line = line;
  }
}
