package dev.aer1.cli.shell;

import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.UsageMessageSpec;

/**
 * What standard output can show.
 *
 * @param interactive whether a person is watching, so that a line can be drawn over
 */
public record Terminal(boolean colour, boolean interactive, int columns) {
  /** A pipe or a file. */
  public static final Terminal NONE = new Terminal(false, false, 120);

  /** The SGR codes of each look. */
  public enum Style {
    BOLD("1"),
    DIM("2"),
    GOOD("32"),
    BAD("31"),
    DOUBTFUL("33"),
    GREEN_LABEL("1;30;42"),
    RED_LABEL("1;97;41"),
    YELLOW_LABEL("1;30;43"),
    BLUE_LABEL("1;97;44"),
    CYAN_LABEL("1;30;46"),
    GREY_LABEL("1;30;47");

    private final String code;

    Style(String code) {
      this.code = code;
    }
  }

  /** Picocli knows the conventions: NO_COLOR, CLICOLOR, CLICOLOR_FORCE and Windows' consoles. */
  @SuppressWarnings("SystemConsoleNull") // Where it is never null, picocli asks isTerminal.
  public static Terminal detect() {
    if (!Ansi.AUTO.enabled() || "dumb".equals(System.getenv("TERM"))) {
      return NONE;
    }
    boolean interactive = System.console() != null;
    int columns = new UsageMessageSpec().width(NONE.columns).autoWidth(interactive).width();
    return new Terminal(true, interactive, columns);
  }

  public String paint(Style style, String text) {
    return colour && !text.isEmpty() ? "\033[" + style.code + "m" + text + "\033[0m" : text;
  }

  /** Returns a word on a coloured ground, or else in brackets. Both are two columns wider. */
  public String label(Style style, String text) {
    return colour ? paint(style, " " + text + " ") : "[" + text + "]";
  }
}
