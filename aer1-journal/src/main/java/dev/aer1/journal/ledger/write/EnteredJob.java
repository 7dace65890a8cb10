package dev.aer1.journal.ledger.write;

import dev.aer1.verify.ledger.JobHead;
import dev.aer1.verify.ledger.LedgerEntry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the latest entry about a job says, as the index keeps it: a text of fixed width, so that a
 * sorted run of them can be searched without parsing. Of one job's, the later sorts last.
 */
record EnteredJob(String text) {
  private static final int NUMBER = 10;
  private static final int INDEX = LedgerIssuer.SHORT;
  private static final int STAGE = INDEX + NUMBER;
  private static final int LINES = STAGE + 1;
  private static final int NAME = LINES + NUMBER;
  private static final int SEAL = NAME + LedgerIssuer.SHORT;
  static final int WIDTH = SEAL + LedgerIssuer.SHORT;

  static EnteredJob of(String key, long index, LedgerEntry.OfJob entry) {
    JobHead job = entry.job();
    return new EnteredJob(
        new StringBuilder(WIDTH)
            .append(key)
            .append(digits(index))
            .append(entry instanceof LedgerEntry.Retired ? 'r' : job.closed() ? 'c' : 'o')
            .append(digits(job.lines()))
            .append(job.name(), 0, LedgerIssuer.SHORT)
            .append(job.seal(), 0, LedgerIssuer.SHORT)
            .toString());
  }

  /** Cuts a run into its states' texts. */
  static List<String> split(String run) {
    List<String> texts = new ArrayList<>(run.length() / WIDTH);
    for (int at = 0; at + WIDTH <= run.length(); at += WIDTH) {
      texts.add(run.substring(at, at + WIDTH));
    }
    return texts;
  }

  /** Returns a sorted run with more states in it, and only the latest of each job. */
  static String merge(String run, List<String> more) {
    List<String> all = split(run);
    all.addAll(more);
    Collections.sort(all);
    StringBuilder merged = new StringBuilder(all.size() * WIDTH);
    for (int i = 0; i < all.size(); i++) {
      if (i + 1 == all.size()
          || !all.get(i).regionMatches(0, all.get(i + 1), 0, LedgerIssuer.SHORT)) {
        merged.append(all.get(i));
      }
    }
    return merged.toString();
  }

  static @Nullable EnteredJob find(String run, String key) {
    for (int low = 0, high = run.length() / WIDTH; low < high; ) {
      int middle = (low + high) >>> 1;
      int at = middle * WIDTH;
      int order = run.substring(at, at + LedgerIssuer.SHORT).compareTo(key);
      if (order == 0) {
        return new EnteredJob(run.substring(at, at + WIDTH));
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return null;
  }

  /** Returns the entry's place in the ledger. */
  long index() {
    return Long.parseLong(text, INDEX, STAGE, 16);
  }

  long lines() {
    return Long.parseLong(text, LINES, NAME, 16);
  }

  boolean isOpen() {
    return text.charAt(STAGE) == 'o';
  }

  boolean isRetired() {
    return text.charAt(STAGE) == 'r';
  }

  boolean isNamed(String name) {
    return text.regionMatches(NAME, name, 0, LedgerIssuer.SHORT);
  }

  boolean endsWith(String seal) {
    return text.regionMatches(SEAL, seal, 0, LedgerIssuer.SHORT);
  }

  private static String digits(long number) {
    return HexFormat.of().toHexDigits(number, NUMBER);
  }
}
