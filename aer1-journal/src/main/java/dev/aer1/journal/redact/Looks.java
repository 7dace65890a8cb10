package dev.aer1.journal.redact;

/** Judges a value by its looks alone. */
final class Looks {
  /** Patterns are tried on no longer value, which bounds their work. */
  private static final int LONGEST = 200;

  private static final String SYMBOLS = "!@#$%^&*+?";

  /** What mixes letters with digits or signs, and is still no password. */
  private static final LazyPattern ORDINARY =
      new LazyPattern(
          """
          (?x) \\w+(?:://|%3A%2F).* | [\\w.+-]+@[\\w-]+(?:\\.[\\w-]+)*\\.[a-z]{2,} | [a-z]+@[a-z-]+ | @[\\w/.@-]+
          | [\\w/.-]+@[v^~]?\\d+\\.[\\w.-]+ | \\d{4}-\\d\\d-\\d\\d.* | [v^~$\\#+]?\\d[\\d.,:]*(?:[+-][\\w.]+|[a-zA-Z%]{0,4})
          | (?:[a-z0-9_-]+\\.)+(?:[a-z]{2,5}|internal)(?::[\\d:]+)? | [\\w$]+(?:(?:\\.[A-Za-z_$]+\\d{0,3})*\\.[A-Za-z_$]+)(?::\\d+)?
          | (?:0x|\\#)\\p{XDigit}+ | [0-9a-f]{7,12} | (?:\\d+[dhms])+ | [A-Z][A-Z0-9]*(?:[-_\\#][A-Z0-9]+)+
          | [$@*&\\#!]+[A-Za-z_.-]+ | [A-Za-z'-]+[!?*+]+ | [A-Za-z_.]+(?:\\?\\.|\\.@|[\\#$])[A-Za-z_.]+
          | [\\w./-]+\\.[a-z]{2,4}\\#[\\w-]+ | [a-z_]+(?:@|[+*]\\d)""");

  private static final LazyPattern TECHNICAL =
      new LazyPattern(
          """
          (?ix) (?:sha|md|base|oauth|argon|pbkdf|utf|aes|rsa|[hre]s|x|ed|u?int|float|http|tls|ssl|ipv?
          |win|amd|arm|log|python|java|jdk|node|ec|s|rfc|iso|pkcs|fido|chacha|secp|sqlite|psycopg|boto
          |urllib|auth|gpt|llama|imap|pop|route|saml|k|windows|office|server|ubuntu|debian|centos|rhel|postgres|postgresql|mysql|oracle)v?\\d{1,5}[a-z]*\\d{0,4} | 1password""");

  private static final LazyPattern ID =
      new LazyPattern(
          """
          (?x) (?:[a-zA-Z]+[_-])* \\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}
          | (?!(?:\\w*[_-])?(?:[sar]k|[ar]t|pat|api|key|tok|token|secret|sec|live|prod|pw|auth|sess)[_-])
            (?:(?:[a-z]{1,12}_){1,2}|(?:chatcmpl|[a-z]{1,8})-) (?:(?=\\D*\\d|.{17})[A-Za-z0-9]{12,32}|[0-9a-f]{33,64})
          | [0-7][0-9A-HJKMNP-TV-Z]{25} | c[a-z0-9]{24} | [A-Z]{2}[0-9a-f]{32} | [0-9a-f]{24}
          | Qm\\w{44} | baf[ky]\\w{50,} | bc1\\w{38,} | 0x\\p{XDigit}{40}""");

  private static final LazyPattern PATH =
      new LazyPattern(
          """
          (?x) (?:~|\\.\\.?)/.* | [A-Za-z]:\\\\.* | /[a-z._-]+
          | (?!.*\\+)(?:.*/)?(?:[a-z][a-z_-]{2,}|[A-Z][a-z]{3,}|[\\w.-]+\\.[a-z]{2,})/.*
          | [\\w./-]+\\.(?:[a-z]{2,4}|mp[34]|woff2)""");

  private static final LazyPattern CODE =
      new LazyPattern(
          "(?!\\d{4}-\\d\\d-\\d\\d)(?=(?:\\D*\\d){3}|[A-Z0-9]{6}$)(?!\\d+\\.\\d+(?:\\.\\d+)?$)[A-Z0-9+(][A-Z0-9 .()-]{2,23}");

  private static final LazyPattern LOGIN =
      new LazyPattern("[a-z]{2,}+:(?!\\p{XDigit}*$)[^\\s:/.]{8,}");

  private static final LazyPattern CLASS_NAME =
      new LazyPattern(
          "(?:[A-Z][a-z]{0,2}\\d|[A-Z]{0,2}[a-z]{0,5}(?:[2-6]|32|64|256|509))(?:[A-Z][a-z]{3,})++");

  private static final LazyPattern PASSPHRASE =
      new LazyPattern(
          "(?!.*\\b(?:the|and|not|for|all|was|are)\\b)[a-z]{3,}+(?: [a-z]{3,}+){2,23}+");

  private static final LazyPattern ADDRESS_OR_DATE =
      new LazyPattern(
          """
          (?x) (?:\\w+://|[\\w.+-]+@)? (?:[a-z\\d-]+\\.)+(?:[a-z]{2,3}|internal|local|example|\\d{1,3}) (?::\\d+)? [a-z/]*
          | \\d{4}-\\d\\d-\\d\\d.* | [a-z]{2}-[a-z]+-\\d | localhost:\\d+""");

  private static final LazyPattern WEAK =
      new LazyPattern(
          """
          (?x) (?!lib|[a-z]*(?:host|node|server|srv|worker|user|client|cluster|replica|agent|runner|build|router
          |switch|gateway|proxy|bastion|master|shard|tenant|region|version|stage|staging|prod|test|db|app
          |web|line|step|item|table|field|value|param|column|group|volume|bucket|laptop|desktop)\\d)
          (?:[a-z]{5,}+\\d{2,4}+|[a-z]{6,}+\\d)""");

  private static final LazyPattern USER_AT_HOST =
      new LazyPattern("[a-z][a-z\\d_.-]++@(?:[a-z][a-z\\d.-]*+|\\d++(?:\\.\\d++){3})(?::.*)?");

  private Looks() {}

  static boolean mixesLettersAndDigitsAlone(String value) {
    int digits = count(value, '0', '9');
    return digits > 0 && digits + count(value, 'a', 'z') + count(value, 'A', 'Z') == value.length();
  }

  /** Tells whether a word is enough like a password to be hidden far from any label. */
  static boolean likeStrongPassword(String word) {
    boolean hasBothCases = count(word, 'A', 'Z') > 0 && count(word, 'a', 'z') > 1;
    return word.length() >= 8
        && count(word, '0', '9') > 0
        && (hasSymbol(word) || (hasBothCases && !hasAny(word, "/:.")))
        && likePassword(word)
        && !likeId(word)
        && !USER_AT_HOST.matches(word);
  }

  /** As in {@code hunter2}, but not in {@code worker12}. */
  static boolean likeWeakPassword(String word) {
    return WEAK.matches(word) && !TECHNICAL.matches(word);
  }

  /** Tells whether a word is hexadecimal, and as long as keys of 128 or 256 bits are. */
  static boolean likeHexKey(String word) {
    int length = word.length() - (word.startsWith("0x") ? 2 : 0);
    return (length == 32 || length == 64) && isHash(word, 0, word.length()) && isJumbled(word);
  }

  /** Tells whether groups of letters and digits are a code, and no words. */
  static boolean likeGroupedCode(String groups) {
    return count(groups, 'A', 'z') > 0 && shareInWords(groups) < 0.76;
  }

  /**
   * Tells whether one word mixes letters with digits or signs as no ordinary name or value does.
   */
  static boolean likePassword(String word) {
    if (word.length() < 6 || word.length() > LONGEST || word.indexOf(' ') >= 0) {
      return false;
    }
    int digits = count(word, '0', '9');
    int lower = count(word, 'a', 'z');
    int upper = count(word, 'A', 'Z');
    boolean hasSymbol = hasSymbol(word);
    if ((digits == 0 && !hasSymbol) || lower + upper < 2 || ORDINARY.matches(word)) {
      return false;
    } else if (hasSymbol || likePath(word)) {
      return hasSymbol && !word.contains("/") && !word.matches("[a-z+]++");
    }
    boolean isName =
        upper == 0 && word.length() - lower - digits > 1; // As in web-7d9f8b6c5d-x2k9p.
    boolean hasCapitalWord = false;
    for (String part : word.split("[-_./:]", -1)) {
      int partDigits = count(part, '0', '9');
      if (TECHNICAL.matches(part)) {
        digits -= partDigits;
      } else if (part.length() >= (isName ? 11 : 5)
          && partDigits > 0
          && count(part, 'a', 'z') > 0) {
        return !likeIdentifier(part);
      }
      hasCapitalWord |= part.length() > 2 && count(part, 'A', 'Z') > 0 && count(part, 'a', 'z') > 0;
    }
    return hasCapitalWord && digits > 0;
  }

  /** As in {@code alice:swordfish}. */
  static boolean likeLogin(String value) {
    return value.indexOf(':') > 0 && value.length() <= LONGEST && LOGIN.matches(value);
  }

  /** As in {@code getOAuth2Token}: of words, and with its digits inside. */
  private static boolean likeIdentifier(String word) {
    return CLASS_NAME.matches(word)
        || (word.length() > 12
            && !Text.isDigit(word.charAt(word.length() - 1))
            && shareInWords(word) > 0.75);
  }

  /** Tells whether a value is made of no words and often changes its kind of character. */
  static boolean random(String value) {
    if (value.length() < 16 || value.indexOf(' ') >= 0) {
      return false;
    }
    String sample = value.length() > LONGEST ? value.substring(0, LONGEST) : value;
    return isJumbled(sample) && !likePath(sample) && !ORDINARY.matches(sample);
  }

  /** Tells whether a word is random enough to be hidden with no label at all. */
  static boolean likeKey(String word) {
    int digits = count(word, '0', '9');
    int upper = count(word, 'A', 'Z');
    if (digits == 0 && upper < 6) {
      return false;
    }
    int lower = count(word, 'a', 'z');
    boolean isMixed = digits > 0 && upper > 1 && lower > 1;
    if (hasSymbol(word.replace('+', '-').replace('~', '-').replace('%', '-'))) {
      return isMixed && isJumbled(word) && likePassword(word);
    }
    int longest = 0;
    for (int i = 0, start = 0; i <= word.length(); i++) {
      if (i == word.length() || !Text.isAlphanumeric(word.charAt(i))) {
        longest = isHash(word, start, i) ? longest : Math.max(longest, i - start);
        start = i + 1;
      }
    }
    // Order and tracking numbers are in capitals, and the names of pods and builds in short parts.
    int shortest = lower == 0 ? 28 : upper == 0 ? 20 : isMixed && word.length() >= 24 ? 10 : 16;
    return longest >= shortest && random(word) && !likeId(word);
  }

  /** Tells whether a part of a word is a number, or hexadecimal and as long as a hash or an id. */
  private static boolean isHash(String word, int start, int end) {
    String part = word.substring(word.startsWith("0x", start) ? start + 2 : start, end);
    int digits = count(part, '0', '9');
    int length = part.length();
    boolean isHex = digits + count(part, 'a', 'f') + count(part, 'A', 'F') == length;
    return digits == length || (isHex && (length <= 32 || length == 40 || length % 32 == 0));
  }

  private static boolean isJumbled(String value) {
    int changes = 0;
    for (int i = 1; i < value.length(); i++) {
      char before = value.charAt(i - 1);
      char c = value.charAt(i);
      if (Text.isAlphanumeric(before) && Text.isAlphanumeric(c) && (before ^ c) >= 0x20) {
        changes += Character.isUpperCase(before) && Character.isLowerCase(c) ? 0 : 1;
      }
    }
    return changes >= Math.max(3, value.length() / 10) && shareInWords(value) < 0.6;
  }

  /** Returns the share of letters and digits that lie in words which could be spoken. */
  private static double shareInWords(String value) {
    int inWords = 0;
    int all = 0;
    for (int start = 0, end; start < value.length(); start = end) {
      end = start + 1;
      char first = value.charAt(start);
      if (Text.isAlphanumeric(first) && !Text.isDigit(first)) {
        boolean inCapitals = first <= 'Z' && isIn(value, end, 'A', 'Z');
        while (inCapitals
            ? isIn(value, end, 'A', 'Z') && !isIn(value, end + 1, 'a', 'z')
            : isIn(value, end, 'a', 'z')) {
          end++;
        }
        inWords += isSpeakable(value, start, end) ? end - start : 0;
      }
      all += Text.isAlphanumeric(first) ? end - start : 0;
    }
    return (double) inWords / Math.max(1, all);
  }

  private static boolean isSpeakable(String value, int start, int end) {
    int vowels = 0;
    int rare = 0;
    for (int i = start; i < end; i++) {
      vowels += "aeiouy".indexOf(value.charAt(i) | 0x20) >= 0 ? 1 : 0;
      rare += "jqxz".indexOf(value.charAt(i) | 0x20) >= 0 ? 1 : 0;
    }
    int length = end - start;
    return length >= 3 && 5 * vowels >= length - 1 && vowels > 0 && 4 * rare <= length;
  }

  /** Tells whether a value has the shape of a well-known kind of id, such as {@code cus_…}. */
  static boolean likeId(String value) {
    return value.length() <= LONGEST && ID.matches(value);
  }

  /** Tells whether a value is a plain URL, a host, an e-mail address or a date. */
  static boolean likeAddressOrDate(String value) {
    return hasAny(value, ".:-") && value.length() <= LONGEST && ADDRESS_OR_DATE.matches(value);
  }

  static boolean likePath(String value) {
    return PATH.matches(value.length() > LONGEST ? value.substring(0, LONGEST) : value);
  }

  /** Tells whether a value could be a PIN, a security code or the number of a document. */
  static boolean likeCode(String value) {
    return value.length() <= 24 && CODE.matches(value);
  }

  /** Tells whether a value is one or two words, and no path, date or small number. */
  static boolean likeSetting(String value) {
    boolean isNumber = count(value, '0', '9') == value.length();
    return value.length() >= (isNumber ? 6 : 4)
        && count(value, ' ', ' ') < 2
        && !likePath(value)
        && (isNumber || value.length() > LONGEST || !ORDINARY.matches(value));
  }

  static boolean likeSeedPhrase(String value) {
    return count(value, ' ', ' ') >= 11 && likePassphrase(value);
  }

  static boolean likePassphrase(String value) {
    return value.length() <= LONGEST && PASSPHRASE.matches(value);
  }

  /** As in {@code "token": "USDC"}, {@code "token": " the"} and {@code "token": 512}. */
  static boolean likeSymbolOrCount(String value) {
    return value.length() <= 5
        ? !isIn(value, 0, 'a', 'z')
        : value.length() <= 12 && value.startsWith(" ");
  }

  static boolean hasSymbol(String word) {
    return hasAny(word, SYMBOLS);
  }

  static boolean hasAny(String word, String signs) {
    for (int i = 0; i < word.length(); i++) {
      if (!Text.isAlphanumeric(word.charAt(i)) && signs.indexOf(word.charAt(i)) >= 0) {
        return true;
      }
    }
    return false;
  }

  static int count(String value, char first, char last) {
    int count = 0;
    for (int i = 0; i < value.length(); i++) {
      count += isIn(value, i, first, last) ? 1 : 0;
    }
    return count;
  }

  private static boolean isIn(String value, int index, char first, char last) {
    return index < value.length() && value.charAt(index) >= first && value.charAt(index) <= last;
  }
}
