package dev.aer1.journal.redact;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads a name word by word from its end, by the {@link Vocabulary}. Immutable. */
final class Names {
  /** How much of a name is read. */
  static final int LONGEST = 80;

  private static final int SLOTS = 1024;
  private static final int RECENT_BITS = 12;
  private static final LazyPattern JOINED_WORDS =
      new LazyPattern("[A-Za-z]++(?:[_/-][A-Za-z]++)++");

  /** A term without its separators, and the next one that ends in the same slot. */
  private record Term(String letters, boolean isWord, Label label, @Nullable Term next) {}

  /** What is known of one name. */
  private static final class Judged {
    final String name;
    final Label label;
    final boolean hasCue;
    final boolean hasShape;

    /** Whether the name's cues were followed and led to nothing. */
    boolean isCleared;

    Judged(String name, Label label, boolean hasCue, boolean hasShape) {
      this.name = name;
      this.label = label;
      this.hasCue = hasCue;
      this.hasShape = hasShape;
    }
  }

  private final List<Vocabulary.Row> rows;
  private final @Nullable Term[] terms = new Term[SLOTS];

  /** Members' names repeat. Threads may overwrite each other here, which costs only time. */
  private final @Nullable Judged[] recent = new Judged[1 << RECENT_BITS];

  /** Finds where one of the telling terms, or any other cue, begins in a text. */
  final CueIndex cues = new CueIndex();

  Names(List<Vocabulary.Row> rows) {
    this.rows = rows;
    for (Cue cue : Cue.ALL) {
      cues.add(cue.text(), cue);
    }
    for (Vocabulary.Row row : rows) {
      for (String term : row.terms().replace('\n', ' ').split(" ", -1)) {
        add(term.startsWith("*") ? term.substring(1) : term, !term.startsWith("*"), row.label());
      }
    }
  }

  private void add(String term, boolean isWord, Label label) {
    String letters = term.indexOf('_') < 0 ? term : term.replace("_", "");
    int last = letters.length() - 1;
    int slot = slot(last > 0 ? letters.charAt(last - 1) : 0, letters.charAt(last));
    terms[slot] = new Term(letters, isWord, label, terms[slot]);
    if (label.isTelling()) {
      Cue cue = Cue.name(letters, isWord, label);
      cues.add(letters, cue);
      if (letters.charAt(0) >= 0x80) { // There the hash may tell a capital from a small letter.
        cues.add(
            letters.substring(0, 1).toUpperCase(Locale.ROOT).concat(letters.substring(1)), cue);
      }
      if (term.indexOf('_') > 0 && term.indexOf('_') < CueIndex.GRAM) {
        for (char separator : "_-. ".toCharArray()) {
          cues.add(term.replace('_', separator), cue);
        }
      }
    }
  }

  /** Returns a copy with a name that overrides the standard meaning of the same words. */
  Names andSecret(String name) {
    StringBuilder term = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      if (Character.isLetterOrDigit(name.charAt(i))) {
        term.append(!term.isEmpty() && splitsAt(name, i) ? "_" : "").append(name.charAt(i));
      }
    }
    if (term.isEmpty()) {
      throw new IllegalArgumentException("a member name to redact needs a letter or a digit");
    }
    return and(new Vocabulary.Row(Label.PASSWORD, term.toString().toLowerCase(Locale.ROOT)));
  }

  Names and(Vocabulary.Row row) {
    List<Vocabulary.Row> more = new ArrayList<>(rows);
    more.add(row);
    return new Names(more);
  }

  Label of(String name) {
    return judged(name).label;
  }

  /** Tells whether no rule could begin within a member's name. */
  boolean isPlain(String name) {
    Judged judged = judged(name);
    return !judged.hasCue && !judged.hasShape;
  }

  /** Tells whether a member's name is sure to stay as it is, as {@code api_key} does. */
  boolean isHarmless(String name) {
    Judged judged = judged(name);
    if (judged.hasCue && !judged.isCleared && name.length() <= LONGEST) {
      Text text = new Text(name);
      new Scan(text, this).run(cues.next(text.array, 0), true);
      judged.isCleared = !text.hasSecret();
    }
    return !judged.hasShape && (!judged.hasCue || judged.isCleared);
  }

  /** A name has two slots, so that two which collide do not keep pushing each other out. */
  private Judged judged(String name) {
    int slot = (name.hashCode() * 0x9e3779b1) >>> (Integer.SIZE - RECENT_BITS);
    Judged first = recent[slot];
    if (first != null && first.name.equals(name)) {
      return first;
    }
    Judged second = recent[slot ^ 1];
    if (second != null && second.name.equals(name)) {
      return second;
    }
    Judged judged = judge(name);
    if (name.length() <= LONGEST) {
      recent[first == null ? slot : slot ^ 1] = judged;
    }
    return judged;
  }

  private Judged judge(String name) {
    char[] chars = name.toCharArray();
    boolean hasShape =
        Colours.mayHaveColour(name)
            || PersonalData.mayBeIn(chars)
            || (name.indexOf(' ') >= 0 && Unlabelled.mayBeIn(chars))
            || Passages.mayBeIn(chars);
    Label label = of(name, Math.max(0, chars.length - LONGEST), chars.length);
    return new Judged(name, label, cues.next(chars, 0) < chars.length, hasShape);
  }

  /** Judges the name between two indexes. A term may begin before it, as in "page token". */
  Label of(String text, int start, int end) {
    int purpose = text.substring(start, end).indexOf(" for ");
    Label last = Label.NONE;
    boolean isUnclear = false;
    for (int at = purpose > 0 ? start + purpose : end; at > start; ) {
      if (!Character.isLetterOrDigit(text.charAt(at - 1)) && !isMark(text.charAt(at - 1))) {
        at--;
        continue;
      }
      Term term = termEndingAt(text, at);
      Label label = term == null ? Label.NONE : term.label;
      if (label == Label.KEY
          && term != null
          && term.letters.startsWith("key")
          && end - start <= "keys".length()) {
        return Label.BARE_KEY;
      } else if (label.isTelling()) {
        return isUnclear ? label.weakened() : label;
      } else if (label.isKnown()) {
        return isUnclear ? Label.NONE : last == Label.VALUE && label != Label.ID ? last : label;
      }
      isUnclear |= term == null && !Text.isDigit(text.charAt(at - 1));
      last = last == Label.NONE && !isUnclear ? label : last;
      isUnclear |= label == Label.CONTENT;
      do {
        at--;
      } while (at > start && !splitsAt(text, at));
    }
    return last;
  }

  /** Tells whether a value is only a secret's name, as in a list of those that a service uses. */
  boolean namesSecret(String value) {
    return value.length() < LONGEST
        && JOINED_WORDS.matches(value)
        && of(value, 0, value.length()).isCertain();
  }

  /** Judges the name that ends before an index, with only signs and spaces in between. */
  Label before(Text text, int index) {
    int end = text.skipBack(index, " \t\\\"'`:=#>[(*");
    return index - end > 12 ? Label.NONE : of(text.chars, text.nameStart(end), end);
  }

  private @Nullable Term termEndingAt(String text, int end) {
    char last = text.charAt(end - 1);
    int before = previous(text, end - 1);
    Term longest = before < 0 ? null : longestIn(slot(text.charAt(before), last), text, end);
    return longest != null ? longest : longestIn(slot('\0', last), text, end);
  }

  private @Nullable Term longestIn(int slot, String text, int end) {
    Term longest = null;
    for (Term term = terms[slot]; term != null; term = term.next) {
      if (longest == null || term.letters.length() > longest.letters.length()) {
        int start = startOf(term.letters, text, end);
        if (start >= 0 && (!term.isWord || splitsAt(text, start))) {
          longest = term;
        }
      }
    }
    return longest;
  }

  /** Returns where letters begin that end at an index, with single separators, or else -1. */
  private static int startOf(String letters, String text, int end) {
    int at = end;
    for (int i = letters.length() - 1; i >= 0; i--) {
      at = previous(text, at);
      if (at < 0 || Character.toLowerCase(text.charAt(at)) != letters.charAt(i)) {
        return -1;
      }
    }
    return at;
  }

  /** Returns the index before this one, past a single separator. */
  private static int previous(String text, int at) {
    return at - (at > 1 && isSeparator(text.charAt(at - 1)) ? 2 : 1);
  }

  /** Returns where letters end that begin at an index, with single separators, or else -1. */
  static int endOf(String letters, String text, int start) {
    int at = start - 1;
    for (int i = 0; i < letters.length(); i++) {
      at += i > 0 && at + 1 < text.length() && isSeparator(text.charAt(at + 1)) ? 2 : 1;
      if (at >= text.length() || Character.toLowerCase(text.charAt(at)) != letters.charAt(i)) {
        return -1;
      }
    }
    return at + 1;
  }

  static boolean isSeparator(char c) {
    return c == '_' || c == '-' || c == '.' || c == ' ' || c == '\'';
  }

  private static boolean isMark(char c) {
    return Character.getType(c) == Character.NON_SPACING_MARK;
  }

  /** Takes a term's last two letters, with a zero before a letter that stands alone. */
  private static int slot(char before, char last) {
    return (31 * Character.toLowerCase(before) + Character.toLowerCase(last)) % SLOTS;
  }

  /** Tells whether a word begins at an index: after a separator or an escape, or at a hump. */
  static boolean splitsAt(String text, int at) {
    if (at == 0) {
      return true;
    }
    char before = text.charAt(at - 1);
    char c = text.charAt(at);
    if (Character.isDigit(c)) {
      return !Character.isDigit(before);
    } else if (!Character.isLetter(before) || (at > 1 && text.charAt(at - 2) == '\\')) {
      return true;
    }
    return Character.isUpperCase(c)
        && (!Character.isUpperCase(before)
            || (at + 1 < text.length() && Character.isLowerCase(text.charAt(at + 1))));
  }
}
