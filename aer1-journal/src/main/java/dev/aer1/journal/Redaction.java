package dev.aer1.journal;

import dev.aer1.journal.redact.Redactor;
import dev.aer1.journal.redact.Rules;
import dev.aer1.model.json.Json;
import java.util.List;

/**
 * The rules by which secrets are replaced with {@code [REDACTED]} before a text enters a receipt.
 * Immutable and thread-safe.
 *
 * <p>The standard rules hide a value near a telling name, such as {@code password}; one that looks
 * random and is not shown to be an id or a hash; the secrets in the process's environment; and card
 * numbers and government ids. They miss an ordinary word with no label: add a rule for it, or keep
 * less with {@link Keep}. Rules can be added, and never removed.
 */
public final class Redaction {
  private static final Redaction STANDARD = new Redaction(Rules.STANDARD);

  private final Rules rules;

  private Redaction(Rules rules) {
    this.rules = rules;
  }

  /** Returns the rules that a journal uses unless it is given others. */
  public static Redaction standard() {
    return STANDARD;
  }

  /**
   * Returns a copy that also hides the value under a name, in objects and in text. Case and
   * separators do not matter, and words may come before it: {@code "dob"} covers {@code
   * customerDOB}.
   *
   * @throws IllegalArgumentException if the name has no letter or digit
   */
  public Redaction andMember(String name) {
    return new Redaction(rules.andName(name));
  }

  /**
   * Returns a copy that also hides each match of a {@link java.util.regex.Pattern}. Time stays
   * linear: where the pattern backtracks too much, the rest of that text is hidden.
   *
   * @throws java.util.regex.PatternSyntaxException if it is no regular expression
   */
  public Redaction andPattern(String regex) {
    return new Redaction(rules.andPattern(regex));
  }

  /**
   * Returns a copy that also hides one known secret, be it plain, JSON-escaped or URL-encoded. Each
   * line of a secret that has several is also hidden alone.
   *
   * @throws IllegalArgumentException if it is blank, as when its variable was never set
   */
  public Redaction andSecret(String literal) {
    if (literal.isBlank()) {
      throw new IllegalArgumentException("the secret to redact is blank");
    }
    // One read from a file often ends with a line break that its uses lack.
    return new Redaction(rules.andLiteral(literal.strip()));
  }

  /** Returns a copy that also hides e-mail addresses, phone numbers and IBANs. */
  public Redaction andContactDetails() {
    return new Redaction(rules.andContactDetails());
  }

  /** Returns a text with its secrets replaced. */
  public String apply(String text) {
    return rules.apply(text);
  }

  /** Returns a command's words with their secrets replaced, such as the one after --password. */
  public List<String> applyToCommand(List<String> words) {
    return new Redactor(rules).applyToCommand(words);
  }

  /** Tells whether a member's name makes all of this value secret. */
  public boolean hides(String name, Json value) {
    return rules.hides(name, value);
  }

  /** Tells whether a job's id holds a secret for certain. Looking random is not enough. */
  boolean refusesId(String id) {
    return rules.provesSecret(id);
  }

  Rules rules() {
    return rules;
  }
}
