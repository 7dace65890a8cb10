package dev.aer1.search.match;

import dev.aer1.search.read.TextHash;
import java.util.Arrays;
import java.util.function.Consumer;

/** Gathers the hashes of texts without boxing them, since one call may have a million. */
final class TermSet implements Consumer<String> {
  private long[] terms = new long[256];
  private int count;

  @Override
  public void accept(String text) {
    if (count == terms.length) {
      dropRepeats();
      terms = count > terms.length / 2 ? Arrays.copyOf(terms, 2 * terms.length) : terms;
    }
    terms[count++] = TextHash.of(text);
  }

  long[] toArray() {
    dropRepeats();
    return Arrays.copyOf(terms, count);
  }

  private void dropRepeats() {
    Arrays.sort(terms, 0, count);
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (kept == 0 || terms[i] != terms[kept - 1]) {
        terms[kept++] = terms[i];
      }
    }
    count = kept;
  }
}
