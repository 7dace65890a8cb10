package dev.aer1.model.display;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Says in one line what a call did and why it failed, as the pages' {@code summary.js} does. What
 * it returns is recorded text, and is not yet safe to show.
 */
public final class CallSummary {
  /** The names of the input that holds a command line. */
  public static final Pattern COMMAND = Pattern.compile("^(?:command|cmd|argv)$");

  /** The names of inputs that say what was acted on. A payload does not keep their own order. */
  public static final Pattern SUBJECT =
      Pattern.compile(
          "order|invoice|ticket|account|amount|total|price|currency|path|url|query|pattern|sql"
              + "|recipient|^(?:to|id|file|name)$");

  public static final String SEPARATOR = " · ";

  private static final int MOST_VALUES = 40;
  private static final int SHORT_VALUE = 40;
  private static final int LONGEST_VALUE = 160;

  private record Value(String name, String text) {
    int rank() {
      String lower = name.toLowerCase(Locale.ROOT);
      return COMMAND.matcher(lower).find()
          ? 0
          : SUBJECT.matcher(lower).find() ? 1 : text.length() <= SHORT_VALUE ? 2 : 3;
    }

    @Override
    public String toString() {
      return (name.isEmpty() || rank() == 0 ? "" : name + ": ") + cut(text);
    }
  }

  private CallSummary() {}

  /** Lists the values: a command line first, then what was acted on, and long texts last. */
  public static String inputs(@Nullable Json inputs) {
    List<Value> values = new ArrayList<>();
    collect("", inputs, values);
    return values.stream()
        .sorted(comparingInt(Value::rank))
        .map(Value::toString)
        .collect(joining(SEPARATOR));
  }

  /** Gives the error and its root cause, or else what the outputs say. */
  public static String failure(@Nullable Json error, @Nullable Json outputs) {
    List<String> parts = new ArrayList<>(List.of(message(error)));
    if (error instanceof JsonObject thrown && !thrown.array("causes").isEmpty()) {
      parts.add(message(thrown.array("causes").get(thrown.array("causes").size() - 1)));
    }
    if (outputs instanceof JsonObject streams) {
      parts.add(complaint(streams));
    }
    String said =
        parts.stream()
            .filter(part -> !part.isEmpty())
            .distinct()
            .map(CallSummary::cut)
            .collect(joining(": "));
    return said.isEmpty() ? inputs(outputs) : said;
  }

  /** A command whose two streams went to one place, such as a terminal, complained last. */
  private static String complaint(JsonObject streams) {
    if (!streams.has("stderr_in_stdout")) {
      return streams.string("stderr").orElse("").strip();
    }
    String both = streams.string("stdout").orElse("").strip();
    return both.substring(both.lastIndexOf('\n') + 1).strip();
  }

  private static String message(@Nullable Json error) {
    return error instanceof JsonObject thrown
        ? thrown.string("message").or(() -> thrown.string("type")).orElseGet(() -> inputs(error))
        : inputs(error);
  }

  private static void collect(String name, @Nullable Json value, List<Value> into) {
    if (into.size() >= MOST_VALUES) {
      return;
    }
    if (value instanceof JsonObject object) {
      for (int i = 0; i < object.size(); i++) {
        collect(object.name(i), object.value(i), into);
      }
    } else if (value instanceof JsonArray array) {
      List<Json> items = array.items().stream().limit(MOST_VALUES).toList();
      if (items.stream()
          .anyMatch(item -> item instanceof JsonObject || item instanceof JsonArray)) {
        items.forEach(item -> collect(name, item, into));
      } else if (!items.isEmpty()) {
        boolean command = COMMAND.matcher(name).find();
        String all =
            items.stream()
                .map(item -> command ? quoted(plain(item)) : plain(item))
                .collect(joining(command ? " " : ", "));
        into.add(new Value(name, all + (items.size() < array.items().size() ? " …" : "")));
      }
    } else if (value != null && value != JsonLiteral.NULL) {
      into.add(new Value(name, plain(value)));
    }
  }

  private static String plain(Json scalar) {
    return scalar instanceof JsonString text
        ? text.value()
        : scalar instanceof JsonNumber number
            ? number.text()
            : ((JsonLiteral) scalar).name().toLowerCase(Locale.ROOT);
  }

  /** Quotes an argument as a shell needs it. */
  public static String quoted(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  private static String cut(String text) {
    return text.codePointCount(0, text.length()) <= LONGEST_VALUE
        ? text
        : text.substring(0, text.offsetByCodePoints(0, LONGEST_VALUE)) + "…";
  }
}
