package dev.aer1.search.match;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A word or phrase that must occur in one text of a call.
 *
 * @param tokens these must follow one another. If there are none, the text is looked for as it is
 * @param address for an e-mail address, what tells it from another that has the same tokens
 */
public record Word(String folded, List<String> tokens, @Nullable Pattern address) {
  private static final Pattern ADDRESS = Pattern.compile("[\\w.+-]++@[\\w-]++\\.[\\w.-]*[a-z]");

  public static Word of(String text) {
    String folded = Tokens.fold(text);
    List<String> tokens = new ArrayList<>();
    Tokens.of(folded, tokens::add);
    Pattern address =
        ADDRESS.matcher(folded).matches()
            ? Pattern.compile("(?<![a-z0-9][._+-]?)" + Pattern.quote(folded) + "(?![.-]?[a-z0-9])")
            : null;
    return new Word(folded, List.copyOf(tokens), address);
  }

  boolean occursIn(String foldedText) {
    if (!foldedText.contains(tokens.isEmpty() ? folded : tokens.get(0))
        || (address != null && !address.matcher(foldedText).find())) {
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
