package dev.aer1.journal.capture;

import dev.aer1.journal.redact.Rules;
import dev.aer1.journal.redact.WebKeys;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the values that are secret because of what stands beside them. */
final class Neighbours {
  /** An object with more members than this is no name and value pair. */
  private static final int LARGEST_PAIR = 16;

  private static final List<String> VALUES = List.of("value", "values", "text");
  private static final List<String> LABELS =
      List.of("name", "key", "header", "field", "label", "selector", "element");
  private static final List<String> PROGRAMS = List.of("command", "cmd", "program", "executable");

  private Neighbours() {}

  /**
   * Tells whether a member is secret by its name, as the value of a pair that has such a name, or
   * as a JWK's private part.
   */
  static boolean hidesMember(Rules rules, JsonObject object, int index, Json value) {
    String name = object.name(index);
    if (rules.hides(name, value) || (WebKeys.isPrivatePart(name) && object.has("kty"))) {
      return true;
    }
    if (object.size() <= LARGEST_PAIR && endsWithAny(name, VALUES)) {
      for (int i = 0; i < object.size(); i++) {
        if (object.value(i) instanceof JsonString label
            && endsWithAny(object.name(i), LABELS)
            && rules.hides(label.value(), value)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Tells whether the items are a {@code [name, value]} pair with a secret name. */
  static boolean hidesSecond(Rules rules, List<Json> items) {
    return items.size() == 2
        && items.get(0) instanceof JsonString name
        && rules.hides(name.value(), items.get(1));
  }

  /** Returns the program that an object names beside its arguments, or else the empty text. */
  static String program(JsonObject object) {
    for (String name : PROGRAMS) {
      if (object.get(name) instanceof JsonString program) {
        return program.value();
      }
    }
    return "";
  }

  /** Reads items as a command's arguments, and returns the redacted text of those that change. */
  static Map<Integer, String> arguments(Rules rules, List<Json> items, @Nullable JsonObject owner) {
    boolean hasOption = false;
    for (Json item : items) {
      hasOption |= item instanceof JsonString string && string.value().startsWith("-");
    }
    if (!hasOption) {
      return Map.of();
    }
    List<String> words = new ArrayList<>();
    words.add(owner == null ? "" : program(owner));
    for (Json item : items) {
      words.add(
          item instanceof JsonString string
              ? string.value()
              : item instanceof JsonNumber number ? number.text() : "");
    }
    List<String> redacted = rules.applyToCommand(words);
    Map<Integer, String> changed = new HashMap<>();
    for (int i = 1; i < words.size(); i++) {
      if (!redacted.get(i).equals(words.get(i))) {
        changed.put(i - 1, redacted.get(i));
      }
    }
    return changed;
  }

  private static boolean endsWithAny(String name, List<String> endings) {
    for (int i = 0; i < endings.size(); i++) {
      String ending = endings.get(i);
      int start = name.length() - ending.length();
      if (start >= 0
          && mayBeLetter(name.charAt(start), ending.charAt(0))
          && name.regionMatches(true, start, ending, 0, ending.length())) {
        return true;
      }
    }
    return false;
  }

  /** Every member's name is asked about, and a comparison that ignores case is slow to say no. */
  private static boolean mayBeLetter(char c, char lowerCase) {
    return c >= 0x80 || (c | 0x20) == lowerCase;
  }
}
