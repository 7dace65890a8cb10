package dev.aer1.journal.redact;

import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * Finds a label's value where no syntax ties the two together. Each word around the label is judged
 * by its looks, unless a name of its own says what it is.
 */
final class Nearby {
  private static final int LINES = 3;
  private static final int AHEAD = 240;
  private static final int BEHIND = 80;

  /** A number or a plain word counts only within so many words of its label. */
  private static final int WORDS_TO_VALUE = 7;

  private static final String DELIMITERS = "\"'`\\()[]{}<>|,;=";

  /** A name that has a value, up to that value. */
  private static final LazyPattern NAME =
      new LazyPattern(
          "([\\p{L}_.-][\\w.-]{0,60}+)(?:[\\\\\"'*]*+ *+(?::(?!//)|=>?+)(?:\\*\\*)?+ *+|(?<=value) ?+\\[|(?<=--value) |\\((?=[\\\\\"'])|(?<=<\\w{4,6})>)");

  /** From a cell to the next in its row, or from a form field's name to its content. */
  private static final LazyPattern NEXT_CELL =
      new LazyPattern(
          "[*`]*+ *+[|│] *+`?|\\t++| {2,}+|(?::?</\\w++>\\s*+)++<(?:td|dd)[^>]*+>|\">|\"\\r?\\n *+\\d*[02468]\\) \"|\"(?:\\r?\\n){2}");

  /** What leads to a string that is a label's value, its fallback or what it is compared with. */
  private static final LazyPattern OPERATOR =
      new LazyPattern(
          "(?i)(?:\\b(?:or|by|to|from(?= \\S++ to))|\\|\\||\\?[?:]|' =|\\) \\{) (?=[\"'])|(?:equals|crypt|md5|sha\\d|hash\\w*+|\\.type|[.:]from|byte|\\.of)\\(b?(?=[\"'])");

  /** What joins a label to its value in a sentence. */
  private static final LazyPattern LINK =
      new LazyPattern(
          "(?iu)(?:is|(?<=')s|was|are|ist|lautet|est|es|é|è|är|er|это|[-–—](?= )|[是为は])(?: now| still| set to)?+(?:[:：]|(?!\\p{IsLatin}))");

  private static final String SMALL_WORDS =
      """
      (?:an?|the|and|or|but|not?|is|are|was|be|been|ha[sd]|have|to|too|in|on|at|of|for|from|by|with
      |as|if|so|it|its|this|that|my|y?our|their|you|we|i|must|can|will|should|only|now|still|same|very
      |also|always|never|see|use|please|than|then|there|here|what|which|nicht|pas|muy)\\b""";

  /** Plain words that could be a password or a passphrase. */
  private static final LazyPattern PHRASE =
      new LazyPattern(
          "(?ix) (?!"
              + SMALL_WORDS
              + "(?![-_.]\\w))[\\p{L}\\d][\\p{L}\\d_-]*+(?:\\.\\w++)*+ (?-i:\\ (?!"
              + SMALL_WORDS
              + ")[a-z]++(?![-\\w=:(])){0,24}+");

  private static final LazyPattern CLAUSE_END =
      new LazyPattern(
          "[.,;!)}\\]]*+(?:$|[\\r\\n\\t\\\\\"。]|(?<=\\p{Punct}) |<|`| *+[|│]| +(?:$|\\R)| [-–—(]| (?:and|but|for|if|so)\\b)");

  /** Words that say how a password is, and not what. */
  private static final LazyPattern STATE =
      new LazyPattern(
          """
          (?ix) [\\p{L}-]+(?:ed|ing|ly|ble|ive|ent|ory|ary|ous|ful|less|tion) | (?:in|un)?(?:correcte?a?|valid[ea]?|secure|safe|known)
          | wrong|weak|strong|blank|bad|good|fine|okay|short|long|secret|private|public|ready|done|sent
          | reset|error|match|mismatch|below|above|return|pass|break|continue|raise|falsch|ungültig
          | \\d{1,3}|.{1,3}""");

  private final Text text;
  private final Names names;

  /** How far each label has judged words by their looks. */
  private final Map<Label, Integer> read = new EnumMap<>(Label.class);

  Nearby(Text text, Names names) {
    this.text = text;
    this.names = names;
  }

  /** Judges the words around the name between two indexes. */
  void around(Label label, int start, int end) {
    int next = text.skip(end, " \t");
    boolean isWordOfProse = Looks.count(text.subSequence(start, end), 'a', 'z') >= end - start - 1;
    int cell = NEXT_CELL.endAt(text, end);
    boolean isDirective =
        !isWordOfProse
            || text.has(start - 5, "with ")
            || text.has(start - 6, "using ")
            || (text.startsLine(text.skipBack(start, " ")) && text.at(start) >= 'a');
    if (next > end && opensString(next) && (label == Label.PASSWORD || !isWordOfProse)) {
      text.judgeValue(label, next);
    } else if (cell > 0 || (next > end && isDirective)) {
      phrase(label, Math.max(cell, next), false); // As in "ENV DB_PASSWORD x".
    }
    boolean isName =
        text.isAt(text.skipBack(start, " \\\"'#") - 1, ":=>(/") || text.quoteAt(end) >= 0;
    operands(label, end);
    int after = end;
    while (beginsWord(after)) {
      after++;
    }
    if (!ahead(label, after, isName)) {
      behind(label, start, isName);
    }
  }

  /** Judges the value that is a sibling of the member between two indexes. */
  void sibling(Label label, int start, int end) {
    if (!ahead(label, end, true)) {
      behind(label, start, true);
    }
  }

  /** Judges a whole text that stands near a label, as a member's value does near its siblings. */
  void throughout(Label label) {
    ahead(label, 0, false);
  }

  /** Tells whether it found the value. */
  private boolean ahead(Label label, int from, boolean isName) {
    int limit = Math.min(text.length(), from + AHEAD);
    int sentenceEnd = limit;
    boolean isLinked = false;

    for (int i = from, lines = 0, words = 0, depth = 0;
        i < limit && lines <= (isName ? 2 * LINES : LINES); ) {
      if (!beginsWord(i)) {
        depth += text.at(i) == '{' ? 1 : text.at(i) == '}' ? -1 : 0;
        int line = text.nextLine(i);
        if (depth < 0 && isName) {
          break;
        }
        lines += line > i && !text.startsLine(i) ? 1 : 0;
        sentenceEnd = line > i ? Math.min(i, sentenceEnd) : sentenceEnd;
        isLinked |= i < sentenceEnd && text.isAt(i, ":：是为は");
        i = Math.max(line, afterSign(i));
        continue;
      }
      int judged = read.getOrDefault(label, 0);
      if (i < judged && words > WORDS_TO_VALUE) {
        i = judged;
        isLinked = false;
        continue;
      }
      int end = wordEnd(i);
      read.put(label, Math.max(judged, i));
      int link = i < sentenceEnd && end - i <= 7 ? LINK.endAt(text, i) : -1;
      Matcher name = link < 0 ? nameAt(i, end) : null;
      if (link > 0) {
        isLinked = true;
        i = link;
      } else if (name != null) {
        Label own = names.of(text.chars, i, name.end(1));
        int value = name.end();
        boolean inSentence =
            i < sentenceEnd
                && text.has(i - 1, " ")
                && text.at(name.end(1)) == ':'
                && !text.isAt(i - 2, ",{");
        if (own == Label.VALUE
            && (isName || isValueOfProse(label, i, value))
            && paired(label, value)) {
          return true;
        } else if (isName && name.group(1).equalsIgnoreCase("name")) {
          break;
        }
        isLinked = inSentence && own != Label.ID && text.at(value - 1) != ':';
        i = own.isKnown() && !isLinked ? valueEnd(value) : value;
      } else {
        if (isLinked && label.compareTo(Label.LIKELY) >= 0 && linked(label, i)) {
          list(label, i, end);
          return true;
        }
        boolean isNear = lines == 0 || isLinked || text.lineEnd(end) - end <= 1;
        if (label.compareTo(Label.BARE_KEY) >= 0 || (words < WORDS_TO_VALUE && isNear)) {
          word(label.nearby(), i, end, isNear);
        }
        sentenceEnd = text.isAt(end - 1, ".!?") ? Math.min(end, sentenceEnd) : sentenceEnd;
        isLinked = i < sentenceEnd && text.at(end - 1) == ':';
        words++;
        i = end;
      }
    }
    return false;
  }

  /**
   * Judges the strings that operators lead to in the rest of a line, as in {@code env.PW ?? "x"}.
   */
  private void operands(Label label, int from) {
    int end = from;
    boolean hasString = false;
    for (; end < from + BEHIND && text.at(end) != '\n'; end++) {
      hasString |= text.isAt(end, "\"'");
    }
    if (hasString && label.compareTo(Label.LIKELY) >= 0) {
      for (Matcher operator = OPERATOR.matcher(text).region(Math.max(0, from - 1), end);
          operator.find(); ) {
        text.judgeValue(
            label == Label.TOKEN
                    && text.at(operator.end() - 1) == ' '
                    && Text.isAlphanumeric(text.at(operator.end() - 2))
                ? Label.HINT
                : label,
            operator.end());
      }
    }
  }

  /** Looks back within the sentence or the object, as in "use x as the password". */
  private void behind(Label label, int name, boolean isName) {
    int from = name;
    while (from > Math.max(0, name - (isName ? AHEAD : BEHIND))
        && !text.isAt(from - 1, "{}")
        && !(isName
            ? text.has(from - 2, "- ")
            : text.startsLine(from) || text.has(from - 2, ". "))) {
      from--;
    }
    for (int i = from; i < name; ) {
      if (!beginsWord(i) || !text.startsWord(i)) {
        i = afterSign(i);
        continue;
      }
      int end = wordEnd(i);
      Matcher own = nameAt(i, end);
      if (own != null) {
        if (isName && names.of(text.chars, i, own.end(1)) == Label.VALUE && own.end() < name) {
          paired(label, own.end());
        }
        end = valueEnd(own.end());
      } else if (end < name
          && !isName
          && text.subSequence(end, name).matches("(?s)\\W*(?:is|as|was|for)\\b.{0,30}")) {
        word(label.nearby(), i, end, true);
      }
      i = end;
    }
  }

  /** Judges every value between two indexes, which all lie under a label. */
  void inside(Label label, int from, int to) {
    Label own = Label.VARIANT;
    for (int i = from; i < to; ) {
      if (!beginsWord(i) || text.has(i, "- ") || text.has(i, "+ ")) {
        own = text.nextLine(i) > i ? Label.VARIANT : own;
        i = afterSign(i);
        continue;
      }
      Matcher name = nameAt(i, wordEnd(i));
      if (name != null
          && (text.at(name.end() - 1) != '='
              || text.at(name.end(1)) == ' '
              || text.at(name.end()) > '=')) {
        own = names.of(text.chars, i, name.end(1));
        i = name.end();
      } else {
        int open = text.skipBack(i - 1, "\\");
        int end = text.isAt(i - 1, "\"'") ? text.quotedEnd(open) : text.bareEnd(i, ",]}");
        end = Math.max(i + 1, Math.min(to, end));
        if (label.inside(own) != Label.LIKELY || !names.namesSecret(text.subSequence(i, end))) {
          text.judge(label.inside(own), i, end);
        }
        own = Label.VARIANT;
        i = end;
      }
    }
  }

  /** Tells whether an object has a member whose name says what it holds. */
  boolean hasKnownName(int from, int to) {
    for (Matcher name = NAME.matcher(text).region(from, to); name.find(); ) {
      if (names.of(text.chars, name.start(), name.end(1)).isKnown()) {
        return true;
      }
    }
    return false;
  }

  /**
   * Judges what follows a label in a sentence, which may be the secret or go on about it.
   *
   * @param isAssigned whether a colon stands between the two
   */
  boolean phrase(Label label, int start, boolean isAssigned) {
    int end = wordEnd(start);
    if (word(label.nearby(), start, end, true)) {
      return true;
    }
    int phraseEnd = nameAt(start, end) == null ? PHRASE.endAt(text, start) : -1;
    if (phraseEnd < 0 || label.compareTo(Label.LIKELY) < 0) {
      return false;
    }
    String[] words = text.subSequence(start, phraseEnd).split(" ", -1);
    boolean endsClause = CLAUSE_END.endAt(text, phraseEnd) >= 0;
    boolean isValue = !STATE.matches(words[0]) && !names.of(words[0]).isKnown();
    boolean isSure = label == Label.PASSWORD || words.length >= 12;
    if (words.length >= 3 && endsClause && isSure && (isValue || words[0].equals("correct"))) {
      return text.judge(label, start, phraseEnd);
    }
    boolean isWhole = words.length == 1 && endsClause;
    return isValue
        && (isAssigned
            ? isSure || isWhole
            : isWhole && (isSure || label == Label.LIKELY || words[0].length() > 15))
        && text.judge(label, start, start + words[0].length());
  }

  /** Judges the lines below a value that have one word of the same length, as recovery codes do. */
  private void list(Label label, int start, int end) {
    for (int last = end; text.nextLine(last) > last && last < text.length(); ) {
      int next = text.contentStart(text.nextLine(last));
      last = wordEnd(next);
      if (last - next != end - start
          || text.lineEnd(last) > last
          || !text.judge(label, next, last)) {
        return;
      }
    }
  }

  private boolean linked(Label label, int word) {
    int open = text.skipBack(word - 1, "\\");
    boolean isQuoted =
        text.isAt(word - 1, "\"'`") && label != Label.TOKEN && !text.closesString(word - 1);
    return isQuoted
        ? text.judge(label, word, Math.min(text.quotedEnd(open), text.lineEnd(word)))
        : phrase(label, word, false);
  }

  /** Tells {@code --value x} and {@code input_value='x'} from a variable that is called value. */
  private boolean isValueOfProse(Label label, int name, int value) {
    return label.isCertain()
        && (text.quoteAt(value) >= 0
            || text.at(name) == '-'
            || (label == Label.PASSWORD && text.at(value - 2) == ':'));
  }

  /** Judges the value of a pair whose name is telling. A long text is no such value. */
  private boolean paired(Label label, int value) {
    int quote = text.quoteAt(value);
    int start = quote < 0 ? value : quote + 1;
    if (text.isAt(value, "[{") && quote < 0) {
      inside(label, value + 1, text.bracketEnd(value));
      return true;
    }
    int end =
        quote < 0
            ? text.bareEnd(value, text.at(value - 1) == ' ' ? ",}" : " <]")
            : text.quotedEnd(value);
    return isShort(text.subSequence(start, end)) && text.judge(label, start, end);
  }

  /** Tells whether a value has too few words to be a sentence. */
  static boolean isShort(String value) {
    return Looks.count(value, ' ', ' ') < 5;
  }

  /** Judges one word by its looks. Further from the label, a hash is taken for what it seems. */
  private boolean word(Label label, int start, int end, boolean isNear) {
    if (label == Label.NUMBER || label == Label.CARD) {
      end = Math.max(end, text.skipBack(text.skip(start, "0123456789 -"), " -"));
    }
    if (end - start < 3 || text.isHidden(start)) {
      return text.isHidden(start);
    }
    int from = text.has(start, "**") ? start + 2 : start;
    int to = text.skipBack(end, from > start ? ".:*" : ".:?");
    String word = from < to ? text.subSequence(from, to) : "";
    if (!label.hides(word) || (label == Label.KEY && Looks.likeId(word))) {
      return false;
    }
    Label before = text.at(start - 1) == ' ' ? names.before(text, start) : Label.NONE;
    boolean isNamed =
        before == Label.ID
            || (before == Label.ABOUT && isUserOrHost(start))
            || text.has(start - 5, " for ");
    boolean isHash = Looks.count(word, '0', '9') + Looks.count(word, 'a', 'f') == word.length();
    if ((isNamed && !Looks.hasSymbol(word)) || (isHash && !isNear) || isCalled(end)) {
      return false;
    }
    boolean goesOn =
        to == end && text.isAt(end, "()[]{},;=|") && Text.isAlphanumeric(text.at(end + 1));
    int last = goesOn && Looks.hasSymbol(word) ? text.bareEnd(end, " <") : text.skip(to, "=");
    text.hide(to, last);
    return text.judge(label, from, to);
  }

  /** "in", "at" and "on" describe something at the end of a name, and not in a sentence. */
  private boolean isUserOrHost(int word) {
    return word - 1 - text.nameStart(word - 1) > 3
        && !text.has(word - 6, "reset")
        && !text.has(word - 6, "login");
  }

  private boolean isCalled(int end) {
    return text.at(end) == '('
        && text.bracketEnd(end) < text.lineEnd(end) + 1
        && text.at(text.bracketEnd(end) - 1) == ')';
  }

  private @Nullable Matcher nameAt(int start, int end) {
    boolean mayBeName =
        text.isAt(text.skip(end, " \\\"'"), ":=([>")
            || text.has(start, "--")
            || text.subSequence(start, end).contains(":");
    return mayBeName ? NAME.at(text, start) : null;
  }

  private int valueEnd(int value) {
    return text.quoteAt(value) >= 0 ? text.quotedEnd(value) : wordEnd(value);
  }

  private boolean opensString(int index) {
    int quote = text.quoteAt(index);
    return quote >= 0 && !text.closesString(quote);
  }

  /** Returns the index after a character that is in no word, or after a whole escape. */
  private int afterSign(int index) {
    int letter = text.skip(index, "\\");
    return letter > index && text.isAt(letter, "nrt") ? letter + 1 : Math.max(letter, index + 1);
  }

  private boolean beginsWord(int index) {
    return isInWord(text.at(index)) && text.at(index) != ':';
  }

  private int wordEnd(int index) {
    while (isInWord(text.at(index))) {
      index++;
    }
    return index;
  }

  private static boolean isInWord(char c) {
    return Text.isLetterOrDigit(c) || (c > ' ' && c < 0x7f && DELIMITERS.indexOf(c) < 0);
  }
}
