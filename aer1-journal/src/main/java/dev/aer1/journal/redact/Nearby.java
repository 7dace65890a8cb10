package dev.aer1.journal.redact;

import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Matcher;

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

  /** From a cell to the next in its row, or from a form field's name to its content. */
  private static final LazyPattern NEXT_CELL =
      new LazyPattern(
          "[*`]*+ *+[|│] *+`?|\\t++| {2,}+|(?::?</\\w++>\\s*+)++<(?:td|dd)[^>]*+>|\">|\"\\r?\\n *+\\d*[02468]\\) \"|\"(?:\\r?\\n){2}");

  /** What leads to a string that is a label's value, its fallback or what it is compared with. */
  private static final LazyPattern OPERATOR =
      new LazyPattern(
          "(?i)(?:\\b(?:or|by|to|from(?= \\S++ to))|\\|\\||\\?[?:]|' =|\\) \\{) (?=[\"'])|(?:equals|crypt|md5|sha\\d|hash\\w*+|\\.type|[.:]from|byte|\\.of)\\(b?(?=[\"'])");

  /** What stands between a value and a label that comes after it. */
  private static final LazyPattern LEADS_TO_LABEL =
      new LazyPattern("(?s)\\W*(?:is|as|was|for)\\b.{0,30}");

  private final Text text;
  private final Names names;
  private final Words words;
  private final Sentences sentences;
  private final Blocks blocks;

  /** How far each label has judged words by their looks. */
  private final Map<Label, Integer> read = new EnumMap<>(Label.class);

  Nearby(Text text, Names names) {
    this.text = text;
    this.names = names;
    words = new Words(text, names);
    sentences = new Sentences(text, names);
    blocks = new Blocks(text, names);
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
            || text.has(start - 2, ", ")
            || (text.startsLine(text.skipBack(start, " ")) && text.at(start) >= 'a');
    if (next > end && opensString(next) && (label == Label.PASSWORD || !isWordOfProse)) {
      text.judgeValue(label, next);
    } else if (cell > 0 || (next > end && isDirective)) {
      sentences.phrase(label, Math.max(cell, next), false); // As in "ENV DB_PASSWORD x".
    }
    boolean isName =
        text.isAt(text.skipBack(start, " \\\"'#") - 1, ":=>(/") || text.quoteAt(end) >= 0;
    operands(label, end);
    int after = end;
    while (words.beginsAt(after)) {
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

    for (int i = from, lines = 0, count = 0, depth = 0;
        i < limit && lines <= (isName ? 2 * LINES : LINES); ) {
      if (!words.beginsAt(i)) {
        depth += text.at(i) == '{' ? 1 : text.at(i) == '}' ? -1 : 0;
        int line = text.nextLine(i);
        if (depth < 0 && isName) {
          break;
        }
        lines += line > i && !text.startsLine(i) ? 1 : 0;
        sentenceEnd = line > i ? Math.min(i, sentenceEnd) : sentenceEnd;
        isLinked |= i < sentenceEnd && text.isAt(i, ":：是为は");
        i = Math.max(line, words.afterSign(i));
        continue;
      }
      int judged = read.getOrDefault(label, 0);
      if (i < judged && count > WORDS_TO_VALUE) {
        i = judged;
        isLinked = false;
        continue;
      }
      int end = words.end(i);
      read.put(label, Math.max(judged, i));
      int link = i < sentenceEnd && end - i <= 7 ? sentences.linkEnd(i) : -1;
      Matcher name = link < 0 ? words.nameAt(i, end) : null;
      if (link > 0) {
        isLinked = true;
        i = link;
      } else if (name != null) {
        Label own = names.of(text.chars, i, name.end(1));
        int value = name.end();
        boolean inSentence = i < sentenceEnd && words.inSentence(i, name);
        if (own == Label.VALUE
            && (isName || isValueOfProse(label, i, value))
            && paired(label, value)) {
          return true;
        } else if (isName
            && name.group(1).equalsIgnoreCase("name")
            && (lines > 0 || text.at(value - 1) != '=')) {
          break;
        }
        isLinked = inSentence && own != Label.ID && text.at(value - 1) != ':';
        i = own.isKnown() && !isLinked ? words.valueEnd(value) : value;
      } else {
        if (isLinked && label.compareTo(Label.LIKELY) >= 0 && sentences.linked(label, i)) {
          sentences.list(label, i, end);
          return true;
        }
        boolean isNear = lines == 0 || isLinked || text.lineEnd(end) - end <= 1;
        if (label.compareTo(Label.BARE_KEY) >= 0 || (count < WORDS_TO_VALUE && isNear)) {
          words.judge(label.nearby(), i, end, isNear);
        }
        sentenceEnd = text.isAt(end - 1, ".!?") ? Math.min(end, sentenceEnd) : sentenceEnd;
        isLinked = i < sentenceEnd && text.at(end - 1) == ':';
        count++;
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
      if (!words.beginsAt(i) || !text.startsWord(i)) {
        i = words.afterSign(i);
        continue;
      }
      int end = words.end(i);
      Matcher own = words.nameAt(i, end);
      if (own != null) {
        if (isName && names.of(text.chars, i, own.end(1)) == Label.VALUE && own.end() < name) {
          paired(label, own.end());
        }
        end = words.valueEnd(own.end());
      } else if (end < name && !isName && LEADS_TO_LABEL.matches(text.subSequence(end, name))) {
        words.judge(label.nearby(), i, end, true);
      }
      i = end;
    }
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
      blocks.inside(label, value + 1, text.bracketEnd(value));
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

  private boolean opensString(int index) {
    int quote = text.quoteAt(index);
    return quote >= 0 && !text.closesString(quote);
  }
}
