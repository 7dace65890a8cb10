package dev.aer1.journal.redact;

import java.util.ArrayList;
import java.util.List;

/** Finds the cells under a telling heading: in tables, in CSV, and in SQL's and JSON's lists. */
final class Columns {
  private static final int LONGEST_HEADER = 2000;

  /** Stands for the gap between columns that are only aligned. */
  private static final char GAP = ' ';

  private static final LazyPattern HEADING =
      new LazyPattern("(?:[\\p{L}_#(][\\p{L}\\p{M}\\w .()#/'-]{0,60})?");
  private static final LazyPattern RULE =
      new LazyPattern("[-=+|:\\u2500-\\u257f \\t]{3,}+(?=$|[\\r\\n\\\\])");
  private static final LazyPattern NEXT_LIST =
      new LazyPattern(
          "(?i)[\\s,]*+(?:[\\\\\"']*+(?:values?|rows|data|records)[\\\\\"':\\s]*+(?:\\[\\s*+(?=[\\[(]))?+)?+(?=[\\[(])");
  private static final LazyPattern HTML_ROW =
      new LazyPattern("(?is)(?:\\s|</?t(?:head|body)>)*+<tr.*?</tr>");

  private record Cell(int start, int end) {}

  private final Text text;
  private final Names names;
  private int read;

  Columns(Text text, Names names) {
    this.text = text;
    this.names = names;
  }

  /** Judges the table that has a name among its headings, and tells whether there is one. */
  boolean under(int start, int end) {
    if (start < read) {
      return false;
    }
    int line = start;
    while (line > start - LONGEST_HEADER
        && !text.startsLine(line)
        && !text.isAt(line - 1, "([")
        && !text.has(line, "<tr")) {
      line--;
    }
    if (text.has(line, "<tr")) {
      return html(line);
    }
    int open = text.isAt(line - 1, "([") ? line : listStart(line);
    if (open > 0 && text.isAt(text.skip(end, " \r\n\\\"'`"), ",)]") && lists(open - 1)) {
      return true;
    }
    return text.startsLine(line) && lines(line, end);
  }

  /** Returns where a list of names begins that goes on at an index, or else -1. */
  private int listStart(int index) {
    int open = index;
    while (open > Math.max(0, index - LONGEST_HEADER)
        && (Text.isAlphanumeric(text.at(open - 1)) || text.isAt(open - 1, "_,\"`\r\n "))) {
      open--;
    }
    return text.isAt(open - 1, "([") ? open : -1;
  }

  private boolean lists(int open) {
    int end = text.bracketEnd(open);
    List<Label> labels = labels(cells(open + 1, end - 1, ','));
    if (text.has(end, " FROM stdin;")) {
      return rows(labels, text.lineEnd(end), '\t', List.of());
    }
    boolean hasRow = false;
    for (int row; !labels.isEmpty() && (row = NEXT_LIST.endAt(text, end)) > 0; hasRow = true) {
      end = text.bracketEnd(row);
      judge(labels, cells(row + 1, end - 1, ','));
      read = end;
    }
    return hasRow;
  }

  private boolean html(int start) {
    int end = HTML_ROW.endAt(text, start);
    boolean hasHeadings = end > 0 && !text.subSequence(start, end).contains("<td");
    List<Label> labels = hasHeadings ? labels(cells(start, end, '<')) : List.of();
    for (int row = end; !labels.isEmpty() && (end = HTML_ROW.endAt(text, row)) > 0; row = end) {
      judge(labels, cells(row, end, '<'));
      read = end;
    }
    return !labels.isEmpty();
  }

  private boolean lines(int line, int nameEnd) {
    int end = text.lineEnd(nameEnd);
    if (end - line > LONGEST_HEADER || end == text.length()) {
      return false;
    }
    char delimiter = delimiter(text.subSequence(line, end));
    int rule = text.nextLine(end);
    boolean isRuled = RULE.endAt(text, rule) > 0;
    List<Integer> offsets = isRuled && delimiter == GAP ? offsets(rule) : List.of();
    List<Label> labels =
        labels(offsets.size() > 1 ? aligned(offsets, line, end) : cells(line, end, delimiter));
    // Without a rule beneath it, "password  x" is more likely a row of names and values.
    boolean isRow = delimiter != ',' && labels.size() == 2 && labels.get(0).isTelling();
    if (labels.isEmpty()
        || (!isRuled
            && (isRow || labels.size() < 2 || followsRow(line, delimiter, labels.size())))) {
      return false;
    }
    return rows(labels, end, delimiter, offsets);
  }

  /** Judges the lines after an index for as long as they have a cell for each label. */
  private boolean rows(List<Label> labels, int end, char delimiter, List<Integer> offsets) {
    boolean hasRow = false;
    while (end < text.length()) {
      int row = text.nextLine(end);
      end = text.lineEnd(row);
      if (RULE.endAt(text, row) < 0) {
        List<Cell> cells =
            offsets.size() > 1 ? aligned(offsets, row, end) : cells(row, end, delimiter);
        if (delimiter == GAP && cells.size() == labels.size() + 1) {
          cells.remove(0); // A data frame's index has no heading.
        }
        if (cells.size() != labels.size() || row == end || text.at(row) == '(') {
          break;
        }
        judge(labels, cells);
        read = end;
        hasRow = true;
      }
    }
    return hasRow;
  }

  private boolean followsRow(int line, char delimiter, int count) {
    int above = line < 2 ? line : text.lineStart(line - 2);
    above = above >= 2 && RULE.endAt(text, above) > 0 ? text.lineStart(above - 2) : above;
    return above < line
        && RULE.endAt(text, above) < 0
        && text.at(above) != '$'
        && cells(above, text.lineEnd(above), delimiter).size() == count;
  }

  private static char delimiter(String header) {
    for (char delimiter : "|│┃\t,;".toCharArray()) {
      if (header.indexOf(delimiter) >= 0) {
        return delimiter;
      }
    }
    return GAP;
  }

  /** Returns the label of each heading, or none if a cell cannot be a heading. */
  private List<Label> labels(List<Cell> headings) {
    List<Label> labels = new ArrayList<>();
    for (Cell cell : headings) {
      String heading = text.subSequence(cell.start, cell.end);
      if (!HEADING.matches(heading)
          || Looks.count(heading, ' ', ' ') > 3
          || Looks.count(heading, '0', '9') > 2) {
        return List.of();
      }
      labels.add(names.of(heading));
    }
    return labels;
  }

  private void judge(List<Label> labels, List<Cell> cells) {
    for (int i = 0; i < Math.min(labels.size(), cells.size()); i++) {
      Cell cell = cells.get(i);
      boolean isCommand =
          labels.get(i) == Label.TOKEN && text.subSequence(cell.start, cell.end).contains(" ");
      text.judge(isCommand ? Label.NONE : labels.get(i), cell.start, cell.end);
    }
  }

  /** Returns how far into the line each run of dashes begins. */
  private List<Integer> offsets(int rule) {
    List<Integer> offsets = new ArrayList<>();
    for (int i = text.skip(rule, " "); text.isAt(i, "-="); i = text.skip(text.skip(i, "-="), " ")) {
      offsets.add(i - rule);
    }
    return offsets;
  }

  private List<Cell> aligned(List<Integer> offsets, int row, int end) {
    List<Cell> cells = new ArrayList<>();
    for (int i = 0; i < offsets.size(); i++) {
      int next = i + 1 < offsets.size() ? Math.min(end, row + offsets.get(i + 1)) : end;
      cells.add(cell(Math.min(end, row + offsets.get(i)), next));
    }
    return cells;
  }

  /** Splits a row at the delimiters that are in no string or call. */
  private List<Cell> cells(int from, int to, char delimiter) {
    List<Cell> cells = new ArrayList<>();
    int start = text.skip(from, " ");
    for (int i = start; i < to; ) {
      int after = afterDelimiter(i, delimiter);
      if (after > i) {
        cells.add(cell(start, i));
        start = text.skip(after, " \r\n");
        i = start;
      } else if (text.quoteAt(i) >= 0
          && (i == start || (delimiter == ',' && text.at(i - 1) == 'N'))) {
        i = Math.max(i + 1, text.skip(text.quotedEnd(i), "\\") + 1);
      } else {
        i =
            delimiter == ',' && text.at(i) == '(' && text.isAt(i + 1, "')")
                ? text.bracketEnd(i)
                : i + 1;
      }
    }
    if (start < to || delimiter != GAP) {
      cells.add(cell(Math.min(start, to), to));
    }
    return cells;
  }

  private int afterDelimiter(int index, char delimiter) {
    boolean isDelimiter =
        switch (delimiter) {
          case GAP -> text.has(index, "  ");
          case '<' -> text.has(index, "</td") || text.has(index, "</th>");
          case '|', '│', '┃' -> text.isAt(index, "|│┃");
          default -> text.at(index) == delimiter;
        };

    return isDelimiter ? index + (delimiter == '<' ? 5 : 1) : index;
  }

  /** Returns a cell without the spaces, quotes and tags around its content. */
  private Cell cell(int from, int to) {
    int start = text.skip(from, " \r\n\ufeff");
    while (start < to && (text.has(start, "<t") || text.has(start, "</t"))) {
      start = text.skip(text.bareEnd(start, ">") + 1, " \r\n");
    }
    int end = text.skipBack(to, " \r\n");
    int quote = text.quoteAt(start);
    if (quote >= 0 && quote < end - 1 && text.at(end - 1) == text.at(quote)) {
      return new Cell(quote + 1, Math.max(quote + 1, end - 1 - (quote - start)));
    }
    return new Cell(Math.min(start, to), Math.max(Math.min(start, to), end));
  }
}
