package dev.aer1.journal.redact;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A regular expression that is compiled on first use, so that a short process pays for few. */
final class LazyPattern {
  private final String regex;
  private volatile @Nullable Pattern pattern;

  LazyPattern(String regex) {
    this.regex = regex;
  }

  Matcher matcher(CharSequence text) {
    Pattern compiled = pattern;
    if (compiled == null) {
      compiled = Pattern.compile(regex);
      pattern = compiled;
    }
    return compiled.matcher(text);
  }

  boolean matches(String value) {
    return matcher(value).matches();
  }

  /** Returns the match that begins at an index, if there is one. */
  @Nullable Matcher at(Text text, int index) {
    Matcher matcher = matcher(text).useTransparentBounds(true);
    return matcher.region(Math.min(index, text.length()), text.length()).lookingAt()
        ? matcher
        : null;
  }

  /** Returns the end of the match that begins at an index, or else -1. */
  int endAt(Text text, int index) {
    Matcher matcher = at(text, index);
    return matcher == null ? -1 : matcher.end();
  }
}
