package dev.aer1.journal.redact;

import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies rules, and remembers the secrets that they find. Thread-safe. */
public final class Redactor {
  /** The environment cannot change, so it is read once. */
  private static final class Environment {
    static final KnownSecrets SECRETS = secretsOf(System.getenv());
  }

  private static final int LONGEST_JOINED = 1 << 20;

  /** Words such as a status repeat as names do, and are too short to look like a key. */
  private static final int LONGEST_WORD = 11;

  private final Rules rules;
  private final KnownSecrets environment;
  private final KnownSecrets found = new KnownSecrets();

  /** Begins with the secrets in this process's environment. */
  public Redactor(Rules rules) {
    this(rules, Environment.SECRETS);
  }

  Redactor(Rules rules, KnownSecrets environment) {
    this.rules = rules;
    this.environment = environment;
  }

  /** Returns the values of telling variables, and the passwords in URLs. */
  static KnownSecrets secretsOf(Map<String, String> variables) {
    Redactor redactor = new Redactor(Rules.STANDARD, new KnownSecrets());
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      String value = variable.getValue();
      Label label = redactor.names().of(variable.getKey());
      if (!variable.getKey().endsWith("PWD") || !value.startsWith("/")) {
        if (label.isTelling() || (value.contains("://") && value.contains("@"))) {
          redactor.apply(value.strip(), Context.of(label));
        }
      }
    }
    return redactor.found;
  }

  Names names() {
    return rules.names();
  }

  /** Returns a number that changes whenever a new secret is found. */
  public int version() {
    return found.version();
  }

  /** Returns a text without its secrets; the same object if it has none. */
  public String apply(String chars) {
    return apply(chars, Context.NONE);
  }

  /** Returns a value without its secrets. Every rule sees the original, so none undoes another. */
  public String apply(String chars, Context context) {
    boolean isWord =
        chars.length() <= LONGEST_WORD
            && !chars.isEmpty()
            && !Text.isDigit(chars.charAt(chars.length() - 1));
    return isWord && !context.label.isTelling() && !context.near.isTelling() && isHarmless(chars)
        ? chars
        : search(chars, context).redacted();
  }

  /** Tells whether a value has a digit or a capital, without which its looks hide nothing. */
  private static boolean mayHaveShape(char[] chars) {
    for (char c : chars) {
      if (c >= '0' && c <= 'Z') {
        return true;
      }
    }
    return false;
  }

  /** Tells whether a value is one word under the name of an id, and so may look like anything. */
  private static boolean isId(String value, Context context) {
    return context.label == Label.ID && !context.isName() && !Looks.hasAny(value, " \n\t\"&,");
  }

  /** Tells whether a member's name holds a secret. */
  public boolean isInName(String name) {
    return !isHarmless(name) && !apply(name, Context.NAME).equals(name);
  }

  private boolean isHarmless(String name) {
    return names().isHarmless(name)
        && !rules.hasOwnValues()
        && !found.isIn(name)
        && !environment.isIn(name);
  }

  /** Returns a number's digits without their secrets. */
  public String apply(JsonNumber number, Context context) {
    String digits = number.text();
    int shortest = context.label == Label.VARIANT ? 6 : 9;
    boolean isHarmless =
        !context.label.isTelling() && (digits.length() < shortest || digits.indexOf('.') >= 0);
    return isHarmless && !rules.hasOwnValues() ? digits : apply(digits, context);
  }

  private Text search(String chars, Context context) {
    Text text = new Text(chars);
    try {
      boolean onlyNames = context.label == Label.LIKELY && names().namesSecret(chars);
      if (onlyNames || !text.judge(context.label, 0, text.length())) {
        searchParts(text, context);
      }
      for (int i = 0; i < text.found.size(); i++) {
        found.learn(text.found.get(i), names());
      }
      found.hideIn(text);
      environment.hideIn(text);
    } catch (Text.ReadTooOften e) {
      text.hide(0, text.length());
    }
    rules.hideOwnValues(text);
    return text;
  }

  private void searchParts(Text text, Context context) {
    int first = names().cues.next(text.array, 0);
    if (first < text.length()) {
      new Scan(text, names()).run(first, true);
    }
    if (context.near.isTelling()) {
      new Nearby(text, names()).throughout(context.near);
    }
    if (!mayHaveShape(text.array) || isId(text.chars, context)) {
      return;
    }
    PersonalData.hideIn(text, names());
    if (!context.isName() || text.chars.contains(" ")) {
      Unlabelled.hideIn(text, this);
    }
    if (Passages.mayBeIn(text.array)) {
      Subject subject =
          context.label.describes() && !text.chars.contains(" ") ? null : context.subject;
      Passages passages = new Passages(text, names());
      for (Topic topic : Topic.values()) {
        if (topic == Topic.ANY || (subject != null && subject.has(topic, names()))) {
          passages.throughout(topic);
        }
      }
    }
  }

  /** Returns a command's words without their secrets. */
  public List<String> applyToCommand(List<String> words) {
    return together(words, '\t');
  }

  /** Searches words or lines as one text, since a label in one may have its value in another. */
  private List<String> together(List<String> parts, char separator) {
    BitSet hidden =
        search(String.join(String.valueOf(separator), parts), Context.NONE).hiddenInOriginal();
    List<String> redacted = new ArrayList<>(parts.size());
    int start = 0;
    for (String part : parts) {
      BitSet own = hidden.get(start, start + part.length());
      int first = own.nextSetBit(0);
      // An argument's value may hold spaces.
      if (separator == '\t' && first >= 0 && part.indexOf(' ') == own.nextClearBit(first)) {
        own.set(first, part.length());
      }
      redacted.add(first < 0 ? part : Text.redacted(part, own));
      start += part.length() + 1;
    }
    return redacted;
  }

  /**
   * Returns the text of each item after it was read with the others, as a command's arguments or as
   * lines; or null if no item can bear on another.
   */
  public @Nullable List<String> together(JsonArray array, Context context) {
    if (array.items().isEmpty() || context.labelsItems()) {
      return null;
    }
    boolean hasCue = false;
    boolean hasOption = false;
    long length = 0;
    for (Json item : array.items()) {
      if (item instanceof JsonString string) {
        String word = string.value();
        length += word.length();
        hasOption |= word.startsWith("-") && word.indexOf(' ') < 0;
        hasCue = hasCue || names().cues.next(word.toCharArray(), 0) < word.length();
      } else if (!(item instanceof JsonNumber)) {
        return null;
      }
    }
    if (!(hasCue || hasOption) || length > LONGEST_JOINED) {
      return null;
    }
    List<String> parts = new ArrayList<>(List.of(context.owner));
    for (Json item : array.items()) {
      parts.add(item instanceof JsonString string ? string.value() : ((JsonNumber) item).text());
    }
    return together(parts, hasOption ? '\t' : '\n').subList(1, parts.size());
  }

  /** Returns the context of each member of an object. */
  public Context[] members(JsonObject object, Context context) {
    return context.members(object, names());
  }

  /** Returns the context of each item of an array. */
  public Context[] items(JsonArray array, Context context) {
    Context[] items = new Context[array.items().size()];
    Context below = items.length > 1 ? context.belowFirst(array, names()) : context;
    for (int i = 0; i < items.length; i++) {
      items[i] = (i == 0 ? context : below).item(array, i, names());
    }
    return items;
  }

  /** Tells whether all of an array or an object is secret: no member's name says otherwise. */
  public boolean hidesWhole(Json container, Context context) {
    if (!context.label.isCertain() || context.label == Label.DECLARED) {
      return false;
    } else if (container instanceof JsonArray array) {
      List<Json> items = array.items();
      for (Json item : items) {
        if (item instanceof JsonString string
            ? !context.label.hides(string.value()) || names().namesSecret(string.value())
            : item instanceof JsonObject && !hidesWhole(item, context)) {
          return false;
        }
      }
      return !items.isEmpty();
    } else if (container instanceof JsonObject object) {
      for (int i = 0; i < object.size(); i++) {
        if (names().of(object.name(i)).isKnown()) {
          return false;
        }
      }
      return object.size() > 0;
    }
    return false;
  }
}
