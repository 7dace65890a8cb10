package dev.aer1.search.match;

import java.util.ArrayList;
import java.util.List;

/**
 * A word or phrase that must occur in one text of a call.
 *
 * @param tokens these must follow one another. If there are none, the text is looked for as it is
 */
public record Word(String folded, List<String> tokens) {
  public static Word of(String text) {
    String folded = Tokens.fold(text);
    List<String> tokens = new ArrayList<>();
    Tokens.of(folded, tokens::add);
    return new Word(folded, List.copyOf(tokens));
  }

  boolean occursIn(String foldedText) {
    if (!foldedText.contains(tokens.isEmpty() ? folded : tokens.get(0))) {
      return false;
    }
    // Element i tells whether the first i tokens have just been seen. The last stays true.
    boolean[] seen = new boolean[tokens.size() + 1];
    seen[0] = true;
    Tokens.of(
        foldedText,
        token -> {
          for (int i = tokens.size(); i > 0; i--) {
            seen[i] =
                (i == tokens.size() && seen[i]) || (seen[i - 1] && token.equals(tokens.get(i - 1)));
          }
        });
    return seen[tokens.size()];
  }
}
