package dev.aer1.journal;

import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonString;

/**
 * An attribute that no redaction rule touches, in its name or its value. It is for what a recorder
 * notes itself, such as a trace id or a digest, which a rule for long numbers would spoil. Never
 * wrap a text that may hold a secret.
 *
 * <p>It works only as an attribute's whole value, and only for up to 128 printable ASCII
 * characters. Any other text is captured and redacted as usual.
 */
public final class Verbatim implements CharSequence {
  private static final int LONGEST = 128;

  private final String text;
  private final Json json;

  private Verbatim(String text, Json json) {
    this.json = json;
    this.text = text;
  }

  /** Wraps an attribute's value. */
  public static Verbatim of(String text) {
    return new Verbatim(text, new JsonString(text));
  }

  /** Wraps a count, such as of tokens, which stays a number. */
  public static Verbatim of(int count) {
    return new Verbatim(Integer.toString(count), JsonNumber.of(count));
  }

  /** Returns the value as a receipt stores it. */
  public Json toJson() {
    return json;
  }

  /** Tells whether an attribute is one of these, and plain enough to be stored as it is. */
  public static boolean isAttribute(String name, Object value) {
    return value instanceof Verbatim verbatim && isPlain(name) && isPlain(verbatim.text);
  }

  private static boolean isPlain(String text) {
    boolean plain = !text.isEmpty() && text.length() <= LONGEST;
    for (int i = 0; plain && i < text.length(); i++) {
      plain = text.charAt(i) >= ' ' && text.charAt(i) <= '~';
    }
    return plain;
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public char charAt(int index) {
    return text.charAt(index);
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return text.subSequence(start, end);
  }

  @Override
  public String toString() {
    return text;
  }
}
