package dev.aer1.canonical.internal;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.aer1.model.json.JsonNumber;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** What a double does to a number. Every method takes time linear in the literal's length. */
public final class Numbers {
  private Numbers() {}

  /** Returns one of the JDK's numbers. A float has its own shortest digits: {@code 0.1f} is 0.1. */
  public static JsonNumber of(Number number) {
    if (number instanceof Integer || number instanceof Long) {
      return JsonNumber.of(number.longValue());
    } else if (number instanceof Double real && Double.isFinite(real)) {
      return JsonNumber.ofCanonical(es6(real));
    } else if (number instanceof Float real && Float.isFinite(real)) {
      return new JsonNumber(Decimal.parse(NumberOutput.toString(real.floatValue(), true)).toEs6());
    }
    return new JsonNumber(number.toString());
  }

  /** Tells how long a big number is without printing it, which is slow. */
  public static int digitsAtLeast(Number number) {
    Number digits = number instanceof BigDecimal decimal ? decimal.unscaledValue() : number;
    return digits instanceof BigInteger big ? big.bitLength() / 4 : 0;
  }

  /** Returns the RFC 8785 spelling of a number, or null if a double would change its value. */
  public static @Nullable String exactEs6(JsonNumber number) {
    return es6(number, true);
  }

  /** Returns the RFC 8785 spelling of the nearest double, or null if that is not finite. */
  public static @Nullable String nearestEs6(JsonNumber number) {
    return es6(number, false);
  }

  /** Returns the RFC 8785 spelling of a finite double. */
  static String es6(double value) {
    double size = Math.abs(value);
    if (size >= 1e-3 && size < 1e7) { // Here Java's layout is ECMAScript's, but for a final ".0".
      return value == (int) value
          ? Integer.toString((int) value)
          : NumberOutput.toString(value, true);
    }
    return Decimal.shortest(value).toEs6();
  }

  private static @Nullable String es6(JsonNumber number, boolean exact) {
    String text = number.text();
    if (number.isKnownCanonical() || isCanonical(text)) {
      return text;
    }
    if (!number.isFinite()) {
      return null;
    }
    Decimal written = Decimal.parse(text);
    Decimal rounded = written.throughDouble();
    return rounded == null || (exact && !rounded.hasValueOf(written)) ? null : rounded.toEs6();
  }

  /** Quickly recognizes most literals that are already canonical, such as 42 and 19.95. */
  private static boolean isCanonical(String text) {
    if (text.length() > 15) {
      double value = text.length() < 25 ? NumberInput.parseDouble(text, true) : Double.NaN;
      return Double.isFinite(value) && es6(value).equals(text);
    }
    boolean fraction = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c > '9') {
        return false;
      }
      fraction |= c == '.';
    }
    return fraction ? !text.endsWith("0") && !text.contains(".000000") : !text.equals("-0");
  }

  /** Returns what Python prints for a number that it parsed, or null if that is not finite. */
  public static @Nullable String python(JsonNumber number) {
    if (number.isPlainInteger()) {
      return number.text().equals("-0") ? "0" : number.text();
    }
    Decimal rounded = number.isFinite() ? Decimal.parse(number.text()).throughDouble() : null;
    return rounded == null ? null : rounded.toPython();
  }
}
