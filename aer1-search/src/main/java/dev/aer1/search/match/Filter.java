package dev.aer1.search.match;

import dev.aer1.model.Members;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import dev.aer1.search.read.StoredCall;
import dev.aer1.verify.read.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The one matcher. A call that matches has all of {@link #terms} among {@link #termsOf its own}, so
 * an index can narrow by them.
 *
 * @param since in microseconds, as is {@code until}, which is the first time that is left out
 */
public record Filter(
    List<String> facets, List<Word> words, List<Comparison> comparisons, long since, long until) {
  public static final Filter ALL =
      new Filter(List.of(), List.of(), List.of(), Long.MIN_VALUE, Long.MAX_VALUE);

  /** Returns the hashes of all that a call can be found by, each once. */
  public static long[] termsOf(StoredCall call) {
    TermSet terms = new TermSet();
    Facet.allOf(call).forEach(terms);
    texts(call, text -> Tokens.of(Tokens.fold(text), terms));
    return terms.toArray();
  }

  public Filter withFacet(String facet) {
    return new Filter(plus(facets, facet), words, comparisons, since, until);
  }

  public Filter with(Word word) {
    return new Filter(facets, plus(words, word), comparisons, since, until);
  }

  public Filter with(Comparison comparison) {
    return new Filter(facets, words, plus(comparisons, comparison), since, until);
  }

  public Filter between(long from, long to) {
    return new Filter(facets, words, comparisons, from, to);
  }

  /**
   * Returns the filter for the calls that this one would look into and cannot, if it looks into
   * any.
   */
  public Optional<Filter> unsearchable() {
    return words.isEmpty() && comparisons.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Filter(
                plus(facets, Facet.CONTENT_NOT_KEPT.is("")), List.of(), List.of(), since, until));
  }

  public boolean matches(StoredCall call) {
    long time = call.ref().time();
    if (time < since
        || time >= until
        || !(facets.isEmpty() || Facet.allOf(call).containsAll(facets))) {
      return false;
    }
    for (Comparison comparison : comparisons) {
      if (!comparison.holdsFor(call)) {
        return false;
      }
    }
    List<Word> missing = new ArrayList<>(words);
    if (!missing.isEmpty()) {
      texts(
          call,
          text -> {
            String folded = missing.isEmpty() ? "" : Tokens.fold(text);
            missing.removeIf(word -> word.occursIn(folded));
          });
    }
    return missing.isEmpty();
  }

  /** Returns the hashes that every matching call has. */
  public long[] terms() {
    TermSet terms = new TermSet();
    facets.forEach(terms);
    List<Word> all = new ArrayList<>(words);
    for (Comparison comparison : comparisons) {
      all.addAll(comparison.impliedWords());
    }
    for (Word word : all) {
      word.tokens().forEach(terms);
    }
    return terms.toArray();
  }

  /** Tells whether the terms and the period say all, so that an index can count the matches. */
  public boolean isDecidedByTerms() {
    return comparisons.isEmpty() && words.stream().allMatch(word -> word.tokens().size() == 1);
  }

  private static void texts(StoredCall call, Consumer<String> action) {
    action.accept(call.last().tool().name());
    action.accept(call.last().id());
    Values.texts(call.opening().get(Members.GOAL), action);
    Values.texts(call.opening().get(Members.LABELS), action);
    JsonObject before = JsonObject.EMPTY;
    for (Call line : call.lines()) {
      action.accept(line.receipt().id());
      for (String member : Values.CONTENT) {
        Json value = line.payload().get(member);
        if (!Objects.equals(value, before.get(member))) { // A result repeats the inputs.
          Values.texts(value, action);
        }
      }
      before = line.payload();
    }
  }

  private static <T> List<T> plus(List<T> list, T item) {
    List<T> more = new ArrayList<>(list);
    more.add(item);
    return List.copyOf(more);
  }
}
