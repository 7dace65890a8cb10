package dev.aer1.journal.redact;

import java.util.List;
import java.util.regex.Matcher;

/** Finds payment cards and government ids by their shape, and has the rules for contact details. */
final class PersonalData {
  /** The names of phone numbers, which have no shape of their own when written as bare digits. */
  static final String PHONE_NAMES = "phone telephone tel mobile fax msisdn";

  /** E-mail addresses, international and national phone numbers, and IBANs. */
  static final List<String> CONTACT_PATTERNS =
      List.of(
          "(?<![\\p{L}\\w.+-])[\\p{L}\\w.+'-]{1,64}+(?:@|%40)(?:[\\p{L}\\w-]{1,63}+\\.){1,8}\\p{L}{2,24}+",
          "(?<![\\w+])\\+[1-9](?:[ ().-]{0,2}\\d){7,14}(?!\\d)",
          "(?<![\\w.-])(?:\\(\\d{3}\\) ?|\\d{3}[.-])\\d{3}[.-]\\d{4}(?![\\w-])",
          "(?<![\\w.-])0[1-9]\\d{0,3}(?: \\d{2,8}){1,4}(?<=[\\d ]{11})(?![\\w-])",
          "\\b[A-Z]{2}\\d{2}(?: ?[A-Z0-9]{4}){3,7}(?: ?[A-Z0-9]{1,3})?\\b");

  /** What may stand between the groups of a card's digits. */
  private static final String SEPARATORS = " -._/\u00a0\u2009\u202f\u2011\u2013\u00b7";

  private static final int SHOWN_DIGITS = 4;
  private static final Runs NUMBERS = new Runs(11, false, SEPARATORS);

  private static final LazyPattern NUMBER =
      new LazyPattern(
          """
          (?x) (?:(?<![\\w+-]|\\d\\.)|(?<=\\\\[nt]|%B)) (?:
            (?<card> \\d{13,19} | \\d{4}([^\\d]{1,3})(?:\\d{4}\\2\\d{4}\\2\\d{4}(?:\\2\\d{3}(?=$))? | \\d{6}\\2\\d{4,5}) )
          | (?!000|666)\\d{3}-(?!00)\\d\\d-(?!0000)\\d{4}
          ) (?![\\w-]|\\.\\d)""");

  /** The first digits and the lengths that card networks issue. */
  private static final LazyPattern ISSUED =
      new LazyPattern(
          "(?:4\\d|5[0-8]|2[2-7]|35|6\\d)\\d{14}|3[47]\\d{13}|3[068]\\d{12}|4\\d{12}|(?:4\\d|62)\\d{17}");

  /** An expiry date and a security code, after a card's number. */
  private static final LazyPattern SECURITY_CODE =
      new LazyPattern(
          "[ ,;|]++(?:(?i:exp\\w*+)[ :.]*+)?+\\d\\d?[/|-]\\d\\d(?:\\d\\d)?[ ,;|]++(\\d{3,4})\\b");

  private PersonalData() {}

  static boolean mayBeIn(char[] chars) {
    for (int run = NUMBERS.next(chars, 0), end; run >= 0; run = NUMBERS.next(chars, end)) {
      end = NUMBERS.end(chars, run);
      if (mayBeNumber(chars, run, end)) {
        return true;
      }
    }
    return false;
  }

  /** Rules out dates, addresses and indents, which are too common to try a pattern on. */
  private static boolean mayBeNumber(char[] chars, int start, int end) {
    int digits = 0;
    for (int i = start; i < end; i++) {
      digits += Text.isDigit(chars[i]) ? 1 : 0;
      if (digits >= 13
          || (digits >= 9 && i - 7 >= start && chars[i - 4] == '-' && chars[i - 7] == '-')) {
        return true;
      }
    }
    return false;
  }

  static void hideIn(Text text, Names names) {
    String chars = text.chars;
    for (int run = NUMBERS.next(text.array, 0), end;
        run >= 0;
        run = NUMBERS.next(text.array, end)) {
      end = NUMBERS.end(text.array, run);
      if (!mayBeNumber(text.array, run, end)) {
        continue;
      }
      Matcher number = NUMBER.matcher(chars).region(run, end).useTransparentBounds(true);
      while (number.find()) {
        String card = number.group("card");
        boolean isId = isNamedId(text, number.start(), names);
        if (card == null && !isId) {
          text.hide(number.start(), number.end());
        } else if (card != null && isCard(card) && !(isId && number.group(2) == null)) {
          hideCard(text, number.start(), number.end());
        }
      }
    }
  }

  /** Looks past "no." and "number", as in "part no. …". */
  private static boolean isNamedId(Text text, int start, Names names) {
    int end = text.skipBack(start, " .:#");
    int word = text.nameStart(end);
    return names.before(text, names.of(text.chars, word, end) == Label.VARIANT ? word : start)
        == Label.ID;
  }

  /** Tells whether a value that is called a card's number could be one, even if it is mistyped. */
  static boolean fitsCard(String value) {
    int digits = Looks.count(value, '0', '9');
    return value.length() <= 24
        && ((digits >= 12 && Looks.count(value, 'A', 'z') == 0)
            || value.matches("[A-Z]{5}\\d{4}[A-Z]"));
  }

  /** Hides all but the last digits of a card's number, and a security code that follows it. */
  static void hideCard(Text text, int start, int end) {
    text.hide(start, Text.isDigit(text.at(end - 1)) ? end - SHOWN_DIGITS : end);
    Matcher code = SECURITY_CODE.at(text, end);
    if (code != null) {
      text.hide(code.start(1), code.end(1));
    }
  }

  /** Tells whether a network issues such a number, and its Luhn check digit is right. */
  private static boolean isCard(String number) {
    String digits = number.replaceAll("\\D", "");
    int sum = 0;
    for (int i = 0; i < digits.length(); i++) {
      int digit = (digits.charAt(digits.length() - 1 - i) - '0') << (i % 2);
      sum += digit > 9 ? digit - 9 : digit;
    }
    return sum % 10 == 0 && ISSUED.matches(digits);
  }
}
