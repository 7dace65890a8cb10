package dev.aer1.model.internal;

import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import java.time.Month;
import java.time.chrono.IsoChronology;
import java.util.Arrays;
import java.util.Base64;

/** The spelling of AER-1's scalar values. Each {@code require} method returns its argument. */
public final class Syntax {
  private static final String NIL_UUID = "00000000-0000-0000-0000-000000000000";
  private static final String HASH_PREFIX = "sha256:";

  /** A table, because no branch can predict whether a hash goes on with a digit or a letter. */
  private static final boolean[] LOWER_HEX = new boolean[128];

  static {
    for (int digit = 0; digit < 16; digit++) {
      LOWER_HEX[Character.forDigit(digit, 16)] = true;
    }
  }

  private Syntax() {}

  /** Returns an item of a list, which must be an object. */
  public static JsonObject object(String list, Json item) {
    if (item instanceof JsonObject object) {
      return object;
    }
    throw new FormatException(list, "an item of " + list + " is not an object");
  }

  /** Returns a SHA-256 digest as bare hex, whether or not it came after {@code sha256:}. */
  public static String bareDigest(String name, String value) {
    return requireDigest(
        name, value.substring(value.startsWith(HASH_PREFIX) ? HASH_PREFIX.length() : 0));
  }

  /** Requires a non-empty string. */
  public static String requireText(String name, String value) {
    return require(!value.isEmpty(), name, value, "is empty");
  }

  /** Requires a lower-case UUID of any version, other than the nil one. */
  public static String requireUuid(String name, String value) {
    boolean valid =
        value.length() == NIL_UUID.length()
            && fits(value, 0, "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx");
    require(valid, name, value, "is not a lowercase UUID");
    return require(!value.equals(NIL_UUID), name, value, "is the nil UUID");
  }

  /** Requires a SHA-256 digest as bare lower-case hex. */
  public static String requireDigest(String name, String value) {
    return require(isDigestFrom(value, 0), name, value, "is not 64 lowercase hex digits");
  }

  /** Requires {@code sha256:} and a digest. */
  public static String requireHash(String name, String value) {
    boolean valid = value.startsWith(HASH_PREFIX) && isDigestFrom(value, HASH_PREFIX.length());
    return require(valid, name, value, "is not sha256: + lowercase hex digest");
  }

  /** Requires a real RFC 3339 time, with upper-case letters and no leap second. */
  public static String requireTime(String name, String value) {
    int zone = 19;
    if (fits(value, zone, ".9")) {
      do {
        zone++;
      } while (fits(value, zone, "9"));
    }
    boolean utc = value.length() == zone + 1 && fits(value, zone, "Z");
    boolean offset =
        value.length() == zone + 6 && (fits(value, zone, "+99:99") || fits(value, zone, "-99:99"));
    require(
        fits(value, 0, "9999-99-99T99:99:99") && (utc || offset), name, value, "is not RFC 3339");
    boolean real =
        isDate(value)
            && isHourAndMinute(value, 11)
            && twoDigits(value, 17) < 60
            && (utc || isHourAndMinute(value, zone + 1));
    return require(real, name, value, "is not a valid calendar date/time");
  }

  /**
   * Requires an issuer's name: ASCII letters and digits, and after the first also {@code " ._-"}.
   */
  public static String requireIssuer(String value) {
    return require(
        isIssuer(value), Members.ISSUER, value, "does not match [A-Za-z0-9][A-Za-z0-9 ._-]*");
  }

  /** Decodes standard base64, which must be padded and have its spare bits zero. */
  public static byte[] base64(String name, String value) {
    byte[] bytes;
    try {
      bytes = Base64.getDecoder().decode(value);
    } catch (IllegalArgumentException e) {
      throw new FormatException(name, name + " is not valid base64");
    }
    // Only the last group can be spelt in more than one way.
    byte[] last = Arrays.copyOfRange(bytes, bytes.length - bytes.length % 3, bytes.length);
    boolean canonical = value.endsWith(Base64.getEncoder().encodeToString(last));
    require(canonical, name, value, "is not valid base64: its padding is missing or not zero");
    return bytes;
  }

  public static void requireSeq(long seq) {
    if (seq < 1) {
      throw new FormatException(Members.SEQ, "seq is not an integer from 1");
    }
  }

  public static boolean isIssuer(String value) {
    boolean valid = !value.isEmpty();
    for (int i = 0; valid && i < value.length(); i++) {
      char c = value.charAt(i);
      valid = (c < 128 && Character.isLetterOrDigit(c)) || (i > 0 && " ._-".indexOf(c) >= 0);
    }
    return valid;
  }

  private static String require(boolean holds, String name, String value, String fault) {
    if (!holds) {
      throw new FormatException(name, name + " " + fault);
    }
    return value;
  }

  private static boolean isDigestFrom(String value, int start) {
    boolean valid = value.length() == start + 64;
    for (int i = start; valid && i < value.length(); i++) {
      valid = isHex(value.charAt(i));
    }
    return valid;
  }

  // Every line of a journal passes through here several times, which is why this is no regex.
  // In a shape, 9 stands for a decimal digit and x for a lower-case hex digit.
  private static boolean fits(String value, int start, String shape) {
    boolean valid = value.length() >= start + shape.length();
    for (int i = 0; valid && i < shape.length(); i++) {
      char c = value.charAt(start + i);
      valid =
          switch (shape.charAt(i)) {
            case '9' -> c >= '0' && c <= '9';
            case 'x' -> isHex(c);
            default -> c == shape.charAt(i);
          };
    }
    return valid;
  }

  private static boolean isHex(char c) {
    return c < LOWER_HEX.length && LOWER_HEX[c];
  }

  private static boolean isDate(String value) {
    int month = twoDigits(value, 5);
    int day = twoDigits(value, 8);
    boolean leap = IsoChronology.INSTANCE.isLeapYear(Integer.parseInt(value, 0, 4, 10));
    return month >= 1 && month <= 12 && day >= 1 && day <= Month.of(month).length(leap);
  }

  private static boolean isHourAndMinute(String value, int start) {
    return twoDigits(value, start) < 24 && twoDigits(value, start + 3) < 60;
  }

  static int twoDigits(String value, int start) {
    return Integer.parseInt(value, start, start + 2, 10);
  }
}
