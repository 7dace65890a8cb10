package dev.aer1.journal.redact;

import dev.aer1.canonical.JsonForm;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonString;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The standard rules and a user's own. Immutable. */
public final class Rules {
  /** What stands in a secret's place. */
  public static final String PLACEHOLDER = "[REDACTED]";

  /** The rules that need no setting. */
  public static final Rules STANDARD = new Rules(new Names(Vocabulary.ROWS), List.of(), List.of());

  private static final int ESCAPE_LEVELS = 4;

  /** A shorter line of a secret, such as a brace, is hidden only together with the others. */
  private static final int SHORTEST_LINE = 4;

  private final Names names;
  private final List<Pattern> patterns;
  private final List<String> literals;

  private Rules(Names names, List<Pattern> patterns, List<String> literals) {
    this.names = names;
    this.patterns = patterns;
    this.literals = literals;
  }

  /** Returns a copy with one more secret name. */
  public Rules andName(String name) {
    return new Rules(names.andSecret(name), patterns, literals);
  }

  /** Returns a copy with one more regular expression. */
  public Rules andPattern(String regex) {
    List<Pattern> more = new ArrayList<>(patterns);
    more.add(Pattern.compile(regex));
    return new Rules(names, more, literals);
  }

  /** Returns a copy with one more secret, however it is escaped or its lines are laid out. */
  public Rules andLiteral(String literal) {
    List<String> lines =
        literal.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    List<String> more = new ArrayList<>(literals);
    more.addAll(KnownSecrets.spellings(literal, ESCAPE_LEVELS));
    if (lines.size() == 1) {
      return new Rules(names, patterns, more);
    }
    for (String line : lines) {
      if (line.length() >= SHORTEST_LINE) {
        more.addAll(KnownSecrets.spellings(line, ESCAPE_LEVELS));
      }
    }
    String anyLayout =
        lines.stream().map(Pattern::quote).collect(Collectors.joining("(?:\\s|\\\\++[rnt])++"));
    return new Rules(names, patterns, more).andPattern(anyLayout);
  }

  /** Returns a copy that also hides e-mail addresses, phone numbers and IBANs. */
  public Rules andContactDetails() {
    Rules rules =
        new Rules(
            names.and(new Vocabulary.Row(Label.NUMBER, PersonalData.PHONE_NAMES)),
            patterns,
            literals);
    for (String regex : PersonalData.CONTACT_PATTERNS) {
      rules = rules.andPattern(regex);
    }
    return rules;
  }

  /** Returns a text without its secrets, and remembers nothing of it. */
  public String apply(String chars) {
    return new Redactor(this).apply(chars);
  }

  /** Tells whether a text holds a secret for certain, and not just by its looks or its company. */
  public boolean provesSecret(String chars) {
    Text text = new Text(chars);
    new Scan(text, names).run(names.cues.next(text.array, 0), false);
    hideOwnValues(text);
    return text.hasSecret();
  }

  /** Tells whether a member's name makes its whole value secret. */
  public boolean hides(String name, Json value) {
    Label label = names.of(name);
    if (value instanceof JsonString string) {
      return label.hides(string.value());
    } else if (value instanceof JsonNumber number) {
      return label.hides(number.text());
    }
    return new Redactor(this).hidesWhole(value, Context.of(label));
  }

  Names names() {
    return names;
  }

  boolean hasOwnValues() {
    return !literals.isEmpty() || !patterns.isEmpty();
  }

  /** Hides the user's secrets and patterns. If a search is given up, so is the rest of the text. */
  void hideOwnValues(Text text) {
    for (String literal : literals) {
      for (int i = 0; (i = text.chars.indexOf(literal, i)) >= 0; i += literal.length()) {
        text.hide(i, i + literal.length());
      }
    }
    for (Pattern pattern : patterns) {
      text.renewBudget();
      int searched = 0;
      try {
        for (Matcher match = pattern.matcher(text); match.find(); searched = match.end()) {
          text.hide(match.start(), match.end());
        }
      } catch (Text.ReadTooOften | StackOverflowError e) {
        text.hide(searched, text.length());
      }
    }
  }

  /** Returns a text as the inside of a JSON string, with half a surrogate pair escaped. */
  public static String escaped(String text) {
    String quoted = JsonForm.LOSSLESS.text(new JsonString(text));
    return quoted.substring(1, quoted.length() - 1);
  }
}
