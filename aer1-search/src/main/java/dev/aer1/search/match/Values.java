package dev.aer1.search.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.JsonReader;
import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads stored values. A text that holds a JSON object or array, as tools often return, counts as
 * that.
 */
public final class Values {
  /** The members of a payload that hold what a tool got and gave. */
  static final List<String> CONTENT =
      List.of(Members.INPUTS, Members.OUTPUTS, "error", "attributes");

  private static final int MOST_EMBEDDINGS = 2;

  /** {@link BigDecimal} takes quadratic time to read digits. */
  private static final int LONGEST_NUMBER = 10_000;

  private static final int LARGEST_EXPONENT = 400;

  private Values() {}

  /** Returns the value at a path of member names and indexes. */
  static @Nullable Json at(JsonObject payload, List<String> path) {
    Json value = payload;
    int embeddings = 0;
    for (String step : path) {
      if (value instanceof JsonString text && embeddings++ < MOST_EMBEDDINGS) {
        value = embedded(text.value());
      }
      if (value instanceof JsonObject object) {
        value = object.get(step);
      } else if (value instanceof JsonArray array
          && step.matches("0|[1-9][0-9]{0,8}")
          && Integer.parseInt(step) < array.items().size()) {
        value = array.items().get(Integer.parseInt(step));
      } else {
        return null;
      }
    }
    return value;
  }

  /** Tells of each name, text and number in a value. */
  static void texts(@Nullable Json value, Consumer<String> action) {
    texts(value, MOST_EMBEDDINGS, action);
  }

  /** Returns the number that a text is in JSON's spelling, with all its digits. */
  public static @Nullable BigDecimal number(String text) {
    if (text.isEmpty()
        || text.length() > LONGEST_NUMBER
        || !Character.isDigit(text.charAt(text.length() - 1))) {
      return null;
    }
    for (int i = 0; i < text.length(); i++) {
      if ("0123456789.-+eE".indexOf(text.charAt(i)) < 0) {
        return null;
      }
    }
    try {
      return new BigDecimal(new JsonNumber(text).text());
    } catch (FormatException | NumberFormatException notANumber) {
      return null;
    }
  }

  private static void texts(@Nullable Json value, int embeddings, Consumer<String> action) {
    if (value instanceof JsonObject object) {
      for (int i = 0; i < object.size(); i++) {
        action.accept(object.name(i));
        texts(object.value(i), embeddings, action);
      }
    } else if (value instanceof JsonArray array) {
      for (Json item : array.items()) {
        texts(item, embeddings, action);
      }
    } else if (value instanceof JsonNumber number) {
      scalar(number.text(), action);
    } else if (value instanceof JsonString text) {
      Json inside = embeddings > 0 ? embedded(text.value()) : null;
      if (inside == null) {
        scalar(text.value(), action);
      } else {
        texts(inside, embeddings - 1, action);
      }
    }
  }

  /** A number with an exponent is also told in plain digits. */
  private static void scalar(String text, Consumer<String> action) {
    action.accept(text);
    BigDecimal number = text.indexOf('e') > 0 || text.indexOf('E') > 0 ? number(text) : null;
    if (number != null
        && number.scale() > -LARGEST_EXPONENT
        && number.scale() < text.length() + LARGEST_EXPONENT) {
      action.accept(number.toPlainString());
    }
  }

  private static @Nullable Json embedded(String text) {
    String bare = text.strip();
    if (!(bare.startsWith("{") && bare.endsWith("}"))
        && !(bare.startsWith("[") && bare.endsWith("]") && !bare.equals("[REDACTED]"))) {
      return null;
    }
    try {
      // As a record, since that bounds the count of values.
      JsonObject holder = JsonReader.record(("{\"\":" + bare + "}").getBytes(UTF_8));
      return holder.size() == 1 ? holder.value(0) : null;
    } catch (FormatException plainText) {
      return null;
    }
  }
}
