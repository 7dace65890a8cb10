package dev.aer1.journal.redact;

import java.util.regex.Matcher;

/** Judges the values of a block that lies under a label, be it in brackets or indented. */
final class Blocks {
  private final Text text;
  private final Names names;
  private final Words words;

  Blocks(Text text, Names names) {
    this.text = text;
    this.names = names;
    words = new Words(text, names);
  }

  /** Judges a list or an object, member by member if any has a known name. */
  boolean bracketed(Label label, int open) {
    int end = text.bracketEnd(open);
    if (Harmless.matches(text.subSequence(open, end)) || end - open == 2) {
      return true;
    } else if (!label.isCertain() || label == Label.DECLARED || words.hasKnownName(open, end)) {
      inside(label, open + 1, end);
    } else {
      text.judge(label, open, text.bareEnd(end, " ,;&]}"));
    }
    return true;
  }

  /** Judges a YAML block: the following lines that are indented further than the name. */
  boolean indented(Label label, int name, int indicator, boolean isScalar) {
    int indent = name - text.lineStart(name);
    int start = -1;
    int end = text.lineEnd(indicator);
    while (end < text.length()) {
      int line = text.nextLine(end);
      int content = text.contentStart(line);
      if (content - line <= indent) {
        break;
      }
      start = start < 0 ? content : start;
      end = text.lineEnd(content);
    }
    if (start < 0) {
      return false;
    } else if (isScalar) {
      text.judge(label, start, end);
    } else {
      inside(label, start, end);
    }
    return true;
  }

  /** Judges every value between two indexes, which all lie under a label. */
  void inside(Label label, int from, int to) {
    Label own = Label.VARIANT;
    for (int i = from; i < to; ) {
      if (!words.beginsAt(i) || text.has(i, "- ") || text.has(i, "+ ")) {
        own = text.nextLine(i) > i ? Label.VARIANT : own;
        i = words.afterSign(i);
        continue;
      }
      Matcher name = words.nameAt(i, words.end(i));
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
}
