package dev.aer1.search.match;

import dev.aer1.canonical.JsonReader;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonString;
import dev.aer1.search.read.StoredCall;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A test of one value, such as {@code /inputs/amount>500}. Numbers are compared with all their
 * digits, also those that are stored as text. A value that is missing or redacted passes no test.
 *
 * @param number the operand, if it is a number and not in quotes
 */
public record Comparison(
    Pointer pointer, String operator, String operand, boolean quoted, @Nullable BigDecimal number) {
  private static final Pattern FORM =
      Pattern.compile("([^=<>]*?)(!=|<=|>=|==|=|<|>)(.*)", Pattern.DOTALL);
  private static final Pattern NAME = Pattern.compile("[A-Za-z][\\w .@-]*");
  private static final Pattern AMOUNT = Pattern.compile("[+-]?\\p{Sc}?[\\d.,_]++ ?\\p{Sc}?");
  private static final Pattern WHOLE = Pattern.compile("-?[1-9][0-9]{0,99}");

  /**
   * Reads one.
   *
   * @throws IllegalArgumentException if it is none
   */
  public static Comparison of(String text) {
    Matcher parts = FORM.matcher(text);
    String operand = parts.matches() ? parts.group(3).strip() : "";
    if (operand.isEmpty() || "=<>".indexOf(operand.charAt(0)) >= 0) {
      throw new IllegalArgumentException(
          "'"
              + text
              + "' is not a comparison such as /inputs/amount>500, with one of = != < <= > >=");
    }
    Pointer pointer = Pointer.of(parts.group(1).strip());
    String operator = parts.group(2).replace("==", "=");
    if (operand.length() > 1 && operand.startsWith("'") && operand.endsWith("'")) {
      return new Comparison(
          pointer, operator, operand.substring(1, operand.length() - 1), true, null);
    } else if (!operand.startsWith("\"")) {
      BigDecimal number = Values.number(operand);
      if (number == null && !operator.matches("!?=") && AMOUNT.matcher(operand).matches()) {
        throw new IllegalArgumentException(
            "in '" + text + "', write a number like 1500.5, or a text in double quotes");
      }
      return new Comparison(pointer, operator, operand, false, number);
    }
    try {
      return new Comparison(
          pointer, operator, ((JsonString) JsonReader.read(operand)).value(), true, null);
    } catch (FormatException e) {
      throw new IllegalArgumentException(
          "in '" + text + "', the quoted text is not a JSON string", e);
    }
  }

  boolean holdsFor(StoredCall call) {
    Json value = pointer.in(call);
    if (value == null || (value instanceof JsonString text && text.value().equals("[REDACTED]"))) {
      return false;
    }
    Integer order = order(value);
    if (order == null) {
      return operator.equals("!=");
    }
    return order == 0
        ? !operator.equals("!=") && operator.endsWith("=")
        : operator.equals("!=") || operator.startsWith(order < 0 ? "<" : ">");
  }

  /** Returns words that occur in every call that passes. */
  List<Word> impliedWords() {
    List<Word> words = new ArrayList<>();
    List<String> path = pointer.path();
    if (Values.CONTENT.contains(path.get(0))) {
      for (String name : path.subList(1, path.size())) {
        if (NAME.matcher(name).matches()) {
          words.add(Word.of(name));
        }
      }
      boolean text =
          NAME.matcher(operand).matches() && !List.of("true", "false", "null").contains(operand);
      if (operator.equals("=") && (text || WHOLE.matcher(operand).matches())) {
        words.add(Word.of(operand));
      }
    }
    return words;
  }

  /** Returns null if the value and the operand are of different kinds. */
  private @Nullable Integer order(Json value) {
    String text =
        value instanceof JsonString string
            ? string.value()
            : value instanceof JsonNumber digits ? digits.text() : null;
    if (text == null) {
      return !quoted
              && value instanceof JsonLiteral literal
              && literal.name().toLowerCase(Locale.ROOT).equals(operand)
          ? 0
          : null;
    } else if (number == null) {
      return value instanceof JsonString ? text.compareTo(operand) : null;
    } else if (text.equals("Infinity") || text.equals("-Infinity")) {
      return text.startsWith("-") ? -1 : 1;
    }
    BigDecimal stored = Values.number(text);
    return stored == null ? null : stored.compareTo(number);
  }
}
