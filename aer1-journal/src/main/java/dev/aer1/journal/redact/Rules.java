package dev.aer1.journal.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.JsonForm;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The standard rules and a user's own. Immutable. */
public final class Rules {
  /** What stands in a secret's place. */
  public static final String PLACEHOLDER = "[REDACTED]";

  /** The rules that need no setting. */
  public static final Rules STANDARD = new Rules(SecretNames.STANDARD, List.of(), List.of());

  private static final int ESCAPE_LEVELS = 4;

  private final SecretNames names;
  private final List<UserPattern> patterns;
  private final List<String> literals;

  private Rules(SecretNames names, List<UserPattern> patterns, List<String> literals) {
    this.names = names;
    this.patterns = patterns;
    this.literals = literals;
  }

  /** Returns a copy with one more secret name. */
  public Rules andName(String name) {
    return new Rules(names.and(name), patterns, literals);
  }

  /** Returns a copy with one more regular expression. */
  public Rules andPattern(String regex) {
    List<UserPattern> more = new ArrayList<>(patterns);
    more.add(new UserPattern(regex));
    return new Rules(names, more, literals);
  }

  /** Returns a copy with one more secret, in each of the spellings that escaping gives it. */
  public Rules andLiteral(String literal) {
    Set<String> more = new LinkedHashSet<>(literals);
    String inQuery = URLEncoder.encode(literal, UTF_8);
    more.add(inQuery);
    more.add(inQuery.replace("+", "%20"));
    String spelling = literal;
    for (int level = 0; level <= ESCAPE_LEVELS; level++) {
      more.add(spelling);
      spelling = escaped(spelling);
    }
    return new Rules(names, patterns, List.copyOf(more));
  }

  /** Returns the text without its secrets. Every rule sees the original, so none undoes another. */
  public String apply(String chars) {
    return apply(new Text(chars));
  }

  /** Returns a command's words without their secrets. */
  public List<String> applyToCommand(List<String> words) {
    Arguments arguments = new Arguments(names);
    List<String> redacted = new ArrayList<>(words.size());
    for (String word : words) {
      Text text = new Text(word);
      int secret = arguments.secretIn(word);
      if (secret >= 0) {
        text.hide(secret, word.length());
      }
      redacted.add(apply(text));
    }
    return redacted;
  }

  private String apply(Text text) {
    String chars = text.chars;
    int first = Scan.next(chars, 0);
    if (first < chars.length()) {
      new Scan(text, names).run(first);
    }
    for (String literal : literals) {
      for (int i = 0; (i = chars.indexOf(literal, i)) >= 0; i += literal.length()) {
        text.hide(i, i + literal.length());
      }
    }
    for (UserPattern pattern : patterns) {
      pattern.hideIn(text);
    }
    return text.redacted();
  }

  /** Tells whether a name, such as a field's or a class's, says that its value is a secret. */
  public boolean isTelling(String name) {
    return names.of(name, 0, name.length()).isCertain();
  }

  /** Tells whether a member's name makes its whole value secret. */
  public boolean hides(String name, Json value) {
    Secrecy secrecy = names.of(name, 0, name.length());
    if (secrecy == Secrecy.NONE) {
      return false;
    } else if (value instanceof JsonString string) {
      return secrecy.hides(string.value());
    } else if (value instanceof JsonNumber number) {
      return secrecy.hides(number.text());
    } else if (value instanceof JsonArray array) {
      return secrecy.isCertain() && !array.items().isEmpty();
    }
    return value instanceof JsonObject object && secrecy.isCertain() && object.size() > 0;
  }

  /** Returns a text as the inside of a JSON string, with half a surrogate pair escaped. */
  public static String escaped(String text) {
    String quoted = JsonForm.LOSSLESS.text(new JsonString(text));
    return quoted.substring(1, quoted.length() - 1);
  }
}
