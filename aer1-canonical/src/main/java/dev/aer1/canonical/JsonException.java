package dev.aer1.canonical;

import dev.aer1.canonical.internal.Refusal;
import dev.aer1.model.FormatException;
import java.util.HexFormat;

/**
 * JSON could not be read, or a value has no canonical form.
 *
 * <p>The message names the cause and the place. It never quotes a value, and shows member names in
 * printable ASCII, so it is safe to log. The {@linkplain #rule() rule} is one of {@code
 * json_syntax}, {@code duplicate_member}, {@code limit}, {@code unicode} and {@code number}, or
 * {@code unserializable} for a Java value that is no JSON.
 */
public final class JsonException extends FormatException {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_PATH_SHOWN = 200;

  private final String problem;
  private final String path;
  private final int line;
  private final int column;

  JsonException(Refusal refusal) {
    this(refusal.rule, refusal.problem, refusal.pointer());
    initCause(refusal.failure());
  }

  JsonException(String rule, String problem, String path) {
    this(rule, problem, path, 0, 0);
  }

  JsonException(String rule, String problem, String path, int line, int column) {
    super(
        rule,
        describe(problem, path) + (line > 0 ? " (line " + line + ", column " + column + ")" : ""));
    this.problem = problem;
    this.path = path;
    this.line = line;
    this.column = column;
  }

  String problem() {
    return problem;
  }

  /** Returns the message without line and column, for a caller that counts lines itself. */
  public String reason() {
    return describe(problem, path);
  }

  /** Returns the JSON Pointer of the place, which is empty for the whole value. */
  public String path() {
    return path;
  }

  /** Returns the line where reading stopped, from 1, or 0 if no place in a text is known. */
  public int line() {
    return line;
  }

  /** Returns the column where reading stopped, from 1, or 0 if no place in a text is known. */
  public int column() {
    return column;
  }

  private static String describe(String problem, String path) {
    if (path.isEmpty()) {
      return problem;
    }
    StringBuilder message = new StringBuilder(problem).append(", at ");
    for (int i = 0; i < Math.min(path.length(), LONGEST_PATH_SHOWN); i++) {
      char c = path.charAt(i);
      if (c >= ' ' && c <= '~') {
        message.append(c);
      } else {
        message.append("\\u").append(HexFormat.of().toHexDigits(c));
      }
    }
    return message.append(path.length() > LONGEST_PATH_SHOWN ? "..." : "").toString();
  }
}
