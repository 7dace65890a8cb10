package dev.aer1.canonical;

import dev.aer1.canonical.internal.Numbers;
import dev.aer1.canonical.internal.Refusal;
import dev.aer1.model.Limits;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Writes one value. The escapes are spelled out here, not left to Jackson's generator: signed bytes
 * must not change with the version of Jackson that an application brings.
 */
final class JsonWriter {
  /** From this length on, a string is quicker to encode whole and then scan. */
  private static final int BULK_LENGTH = 32;

  private final JsonOutput out = new JsonOutput();
  private final JsonForm form;
  private final boolean pretty;
  private int depth;

  private JsonWriter(JsonForm form, boolean pretty) {
    this.form = form;
    this.pretty = pretty;
  }

  static JsonOutput compact(JsonForm form, Json value) {
    return new JsonWriter(form, false).run(value);
  }

  static JsonOutput pretty(Json value) {
    return new JsonWriter(JsonForm.LOSSLESS, true).run(value);
  }

  private JsonOutput run(Json value) {
    try {
      write(value);
      return out;
    } catch (Refusal refusal) {
      throw new JsonException(refusal);
    }
  }

  private void write(Json value) {
    if (value instanceof JsonString string) {
      string(string.value());
    } else if (value instanceof JsonNumber number) {
      out.ascii(pretty ? number.text() : spell(number));
    } else if (value instanceof JsonObject object) {
      object(object);
    } else if (value instanceof JsonArray array) {
      array(array.items());
    } else {
      out.ascii(
          switch ((JsonLiteral) value) {
            case TRUE -> "true";
            case FALSE -> "false";
            case NULL -> "null";
          });
    }
  }

  private void object(JsonObject object) {
    int[] order = form == JsonForm.SECTION_7_1 ? codePointOrder(object) : null;
    open('{');
    for (int i = 0; i < object.size(); i++) {
      int member = order == null ? i : order[i];
      separate(i);
      try {
        string(object.name(member));
        out.ascii(':');
        if (pretty) {
          out.ascii(' ');
        }
        write(object.value(member));
      } catch (Refusal refusal) {
        throw refusal.under(object.name(member));
      }
    }
    close('}', object.size());
  }

  /** An object's own order is by UTF-16 unit, which differs only where a name has a surrogate. */
  private static int[] codePointOrder(JsonObject object) {
    int[] order = new int[object.size()];
    boolean pairs = false;
    for (int i = 0; i < order.length; i++) {
      order[i] = i;
      String name = object.name(i);
      pairs |= name.codePointCount(0, name.length()) < name.length();
    }
    if (!pairs) {
      return order;
    }
    List<int[]> names =
        IntStream.of(order).mapToObj(i -> object.name(i).codePoints().toArray()).toList();
    return IntStream.of(order)
        .boxed()
        .sorted(Comparator.comparing(names::get, Arrays::compare))
        .mapToInt(i -> i)
        .toArray();
  }

  private void array(List<Json> items) {
    open('[');
    for (int i = 0; i < items.size(); i++) {
      separate(i);
      try {
        write(items.get(i));
      } catch (Refusal refusal) {
        throw refusal.under(Integer.toString(i));
      }
    }
    close(']', items.size());
  }

  private void open(char bracket) {
    if (depth == Limits.DEPTH) {
      throw new Refusal("limit", Refusal.TOO_DEEP);
    }
    depth++;
    out.ascii(bracket);
  }

  private void separate(int index) {
    if (index > 0) {
      out.ascii(',');
    }
    indent();
  }

  private void close(char bracket, int count) {
    depth--;
    if (count > 0) {
      indent();
    }
    out.ascii(bracket);
  }

  private void indent() {
    if (pretty) {
      out.ascii("\n" + "  ".repeat(depth));
    }
  }

  private void string(String text) {
    if (text.length() >= BULK_LENGTH || !out.plainString(text)) {
      longOrEscaped(text);
    }
  }

  private void longOrEscaped(String text) {
    out.ascii('"');
    boolean bulk = text.length() >= BULK_LENGTH && form != JsonForm.SECTION_7_1 && !pretty;
    if (!bulk || !out.bulk(text)) {
      rest(text, out.plainRun(text, 0));
    }
    out.ascii('"');
  }

  private void rest(String text, int from) {
    int i = from;
    while (i < text.length()) {
      int codePoint = text.codePointAt(i);
      int next = i + Character.charCount(codePoint);
      if (isEscaped(codePoint)) {
        while (i < next) {
          out.escape(text.charAt(i++));
        }
      } else {
        out.utf8(codePoint);
      }
      i = next < text.length() && text.charAt(next) < 0x80 ? out.plainRun(text, next) : next;
    }
  }

  /** Decides on a code point that is not plain ASCII. */
  private boolean isEscaped(int codePoint) {
    if (codePoint < 0x7f || form == JsonForm.SECTION_7_1) {
      return true;
    }
    if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
      if (form == JsonForm.RFC_8785) {
        throw new Refusal("unicode", "a string has half a surrogate pair");
      }
      return true;
    }
    return pretty && isInvisible(codePoint);
  }

  private static boolean isInvisible(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      default -> false;
    };
  }

  private String spell(JsonNumber number) {
    String text = form == JsonForm.SECTION_7_1 ? Numbers.python(number) : Numbers.exactEs6(number);
    if (text != null) {
      return text;
    }
    if (form == JsonForm.LOSSLESS) {
      return number.text();
    }
    if (number.isPlainInteger()) {
      throw new Refusal("number", "a double would change this integer; write it as a string");
    }
    String nearest = Numbers.nearestEs6(number);
    if (nearest == null) {
      throw new Refusal("number", "a number is NaN, infinite or too large for a double");
    }
    return nearest;
  }
}
