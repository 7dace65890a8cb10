package dev.aer1.journal.redact;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;

/** One pass over a text, which follows each cue in it. */
final class Scan {
  private static final LazyPattern DATA =
      new LazyPattern("(?<![\\w.-])(?:data|stringData|binaryData)(?=[\\\\\"']*+:)");

  /** How many levels of escaping are undone. The finders can read further ones, less well. */
  private static final int DEEPEST = 4;

  private record Raised(Topic topic, int index) {}

  private final List<Raised> raised = new ArrayList<>();
  private final Text text;
  private final Names names;
  private final Formats formats;
  private final Assignments assignments;
  private final Columns columns;
  private final Nearby nearby;
  private final Passages passages;
  private final int depth;
  private int nameEnd;
  private int quotesRead;
  private int embeddedEnd;
  private int documentEnd;

  Scan(Text text, Names names) {
    this(text, names, 0);
  }

  private Scan(Text text, Names names, int depth) {
    this.depth = depth;
    this.text = text;
    this.names = names;
    formats = new Formats(text);
    nearby = new Nearby(text, names);
    assignments = new Assignments(text, names);
    columns = new Columns(text, names);
    passages = new Passages(text, names);
  }

  /** Adds the topics that a text raises, and hides nothing. */
  static void addTopics(String chars, Names names, Set<Topic> topics) {
    Text text = new Text(chars);
    char[] array = text.array;
    for (int i = names.cues.next(array, 0); i < array.length; i = names.cues.next(array, i + 1)) {
      int gram = CueIndex.gram(text.array, i);
      for (CueIndex.Entry at = names.cues.candidates(gram); at != null; at = at.next()) {
        Cue cue = at.cue();
        if (at.fits(gram) && cue.raisesTopic(text, i, names)) {
          topics.add(cue.topic());
        }
      }
    }
  }

  /** Follows all cues from the first on. If that takes too long, the rest is hidden. */
  void run(int first, boolean guesses) {
    int i = first;
    try {
      for (; i < text.length(); i = names.cues.next(text.array, i + 1)) {
        int gram = CueIndex.gram(text.array, i);
        for (CueIndex.Entry at = names.cues.candidates(gram); at != null; at = at.next()) {
          if (at.fits(gram) && at.cue().begins(text, i)) {
            follow(at.cue(), i, guesses);
            if (guesses && at.cue().raisesTopic(text, i, names)) {
              raised.add(new Raised(at.cue().topic(), i));
            }
          }
        }
      }
    } catch (Text.ReadTooOften | StackOverflowError e) {
      text.hide(text.chars.lastIndexOf(' ', i) + 1, text.length());
    }
    text.renewBudget();
    // Last, since a label knows better where its value ends, and a format what is public.
    for (Raised topic : raised) {
      passages.around(topic.topic, topic.index);
    }
    text.renewBudget();
  }

  private void follow(Cue cue, int start, boolean guesses) {
    switch (cue.kind()) {
      case NAME, WORD -> name(start, Names.endOf(cue.text(), text.chars, start), guesses);
      case URL -> formats.userInfo(start);
      case TOPIC -> {}
      case IDIOM, DECLARATION -> {
        if (guesses) {
          match(cue, start);
        }
      }
      default -> match(cue, start);
    }
  }

  private void match(Cue cue, int start) {
    int after = start + cue.text().length();
    Matcher match =
        text.isHidden(start) && text.isHidden(after) ? null : cue.pattern().at(text, after);
    if (match == null) {
      return;
    }
    int end = match.end();
    switch (cue.kind()) {
      case TOKEN -> {
        if (cue.label().isCertain() || Looks.random(match.group())) {
          text.judge(Label.PASSWORD, start, text.skipBack(end, "."));
        }
      }
      case IDIOM -> {
        if (match.groupCount() > 0) {
          text.judge(cue.label(), match.start(1), text.skipBack(match.end(1), "."));
        } else {
          assignments.argument(cue.label(), end);
        }
      }
      case PUBLIC -> text.show(start, end);
      case DECLARATION -> declaration(cue.label(), start, end);
      case PEM -> formats.pem(start, end);
      case JWK -> formats.webKey(start);
      case NAME, WORD, URL, TOPIC -> {}
    }
  }

  /** Judges the whole name around a term, and looks for its value, first in the surest places. */
  private void name(int term, int termEnd, boolean guesses) {
    if (termEnd <= nameEnd || text.isHidden(term)) {
      return;
    }
    int start = text.nameStart(term);
    int end = text.nameEnd(termEnd, "_-$.");
    if (!text.isAt(text.skip(end, " \\\"'"), ":=")) {
      end = text.nameEnd(termEnd, "_-$"); // A dot ends a sentence, or leads to a method.
    }
    Label label = names.of(text.chars, start, end);
    if (!label.isTelling() || (!guesses && (end > termEnd || !label.isCertain()))) {
      return;
    }
    nameEnd = end;
    if (guesses && isEmbedded(term)) {
      return;
    }
    boolean isSettled = assignments.follow(label, start, end);
    if (!isSettled && guesses && !columns.under(start, end)) {
      nearby.around(label, start, end);
    }
  }

  /** Scans the string literal around an index, and tells whether there is one that has escapes. */
  private boolean isEmbedded(int index) {
    while (quotesRead < index && depth < DEEPEST) {
      int open = quotesRead++;
      if (text.isAt(open, "\"'")
          && text.at(open - 1) != '\\'
          && (text.at(open - 1) == 'b' || text.startsWord(open))) {
        int close = open + 1;
        while (close < text.length() && text.at(close) != text.at(open) && text.at(close) != '\n') {
          close += text.at(close) == '\\' && close + 1 < text.length() ? 2 : 1;
        }
        quotesRead = close + 1;
        Embedded literal = close > index ? Embedded.at(text, open, close) : null;
        if (literal != null) {
          new Scan(literal.inner, names, depth + 1).run(0, true);
          literal.passOn();
          embeddedEnd = literal.hasEscapes() ? close : embeddedEnd;
        }
      }
    }
    return index < embeddedEnd;
  }

  /** Hides the value beside a declaration, or the data of the YAML or JSON document around it. */
  private void declaration(Label label, int index, int after) {
    if (index < documentEnd || isEmbedded(index)) {
      return;
    } else if (label != Label.DECLARED) {
      nearby.sibling(label, index, after);
      return;
    }
    int start = Math.max(documentEnd, text.chars.lastIndexOf("\n---", index));
    int end = text.chars.indexOf("\n---", index);
    documentEnd = end < 0 ? text.length() : end;
    for (Matcher data = DATA.matcher(text).region(start, documentEnd); data.find(); ) {
      assignments.follow(Label.DECLARED, text.nameStart(data.end()), data.end());
    }
  }
}
