package dev.aer1.journal.capture;

import dev.aer1.canonical.internal.Surrogates;
import dev.aer1.journal.Keep;
import dev.aer1.journal.redact.Context;
import dev.aer1.journal.redact.Redactor;
import dev.aer1.journal.redact.Rules;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonString;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes what receipts store of a call's values. Thread-safe, and no value makes it throw. */
public final class Capture {
  private static final int LONGEST_NAME = 256;

  private final Rules rules;
  private final @Nullable Function<Object, String> serializer;

  /** The memory of one job. Without one, a secret is remembered within its value alone. */
  private final @Nullable Redactor job;

  /** Takes the rules, and the user's own way from an object to JSON text if there is one. */
  public Capture(Rules rules, @Nullable Function<Object, String> serializer) {
    this(rules, serializer, null);
  }

  private Capture(
      Rules rules, @Nullable Function<Object, String> serializer, @Nullable Redactor job) {
    this.rules = rules;
    this.serializer = serializer;
    this.job = job;
  }

  /** Returns a capture for one job, with its own memory of the secrets that it finds. */
  public Capture forJob() {
    return new Capture(rules, serializer, new Redactor(rules));
  }

  private Redactor redactor() {
    return job == null ? new Redactor(rules) : job;
  }

  /**
   * Captures a value for a place in the payload. Later changes to it do not reach the result, which
   * with its marks has at most 1 MiB, 65,536 values and 400 levels.
   */
  public Captured value(String pointer, @Nullable Object value, Keep keep) {
    Original original = new Original(serializer, rules);
    Place root = Place.root(pointer);
    try {
      return new Walk(original, redactor(), keep).capture(original.copy(value), root);
    } catch (RuntimeException | Error e) {
      // The stack or the heap ran out, or a getter threw an Error. The call goes on all the same.
      String type = value == null ? null : value.getClass().getName();
      Mark mark =
          keep.allOf(pointer)
              ? new Mark(root, "unserializable", null, type)
              : new Mark(root, "withheld", null, null);
      return new Captured(JsonLiteral.NULL, List.of(mark), original);
    }
  }

  /** Reads a value with nothing hidden. */
  public Unredacted unredacted(@Nullable Object value) {
    try {
      Original original = new Original(serializer, rules);
      return original.unredacted(original.copy(value));
    } catch (RuntimeException | Error unreadable) {
      return new Unredacted(JsonLiteral.NULL, false);
    }
  }

  /** Captures a name as a well-formed, redacted string of 1 to 256 characters. */
  public Captured name(String pointer, String text) {
    Place place = Place.root(pointer);
    Json whole = new JsonString(text);
    List<Mark> marks = new ArrayList<>();
    String name = redactor().isInName(text) ? redactor().apply(text, Context.NAME) : text;
    if (!name.equals(text)) {
      marks.add(new Mark(place, "redacted", whole, null));
    }
    if (Surrogates.hasLone(name)) {
      name = Rules.escaped(name);
      marks.add(new Mark(place, "escaped", null, null));
    }
    if (name.length() > LONGEST_NAME) {
      boolean splitsPair = Character.isLowSurrogate(name.charAt(LONGEST_NAME));
      name = name.substring(0, splitsPair ? LONGEST_NAME - 1 : LONGEST_NAME);
      marks.add(new Mark(place, "shortened", whole, null));
    } else if (name.isEmpty()) {
      name = "(empty)";
      marks.add(new Mark(place, "empty", null, null));
    }
    return new Captured(new JsonString(name), marks, new Original(null, rules));
  }
}
