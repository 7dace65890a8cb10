package dev.aer1.server.html;

import static dev.aer1.model.display.RecordedText.INVISIBLE;
import static dev.aer1.model.display.RecordedText.RIGHT_TO_LEFT_WORDS;

import com.samskivert.mustache.Escapers;
import java.util.Locale;

/** Writes recorded text so that it reads as it was recorded. */
public final class RecordedHtml {
  private RecordedHtml() {}

  /** Returns escaped HTML in which only right-to-left words themselves run right to left. */
  public static String of(String text) {
    String escaped = Escapers.HTML.escape(spelt(text));
    return "<bdo dir=\"ltr\">"
        + RIGHT_TO_LEFT_WORDS.matcher(escaped).replaceAll("<bdi dir=\"rtl\">$0</bdi>")
        + "</bdo>";
  }

  /** Returns plain text, not escaped, with each invisible character spelt out. */
  public static String spelt(String text) {
    return INVISIBLE
        .matcher(text)
        .replaceAll(found -> String.format(Locale.ROOT, "⟨U+%04X⟩", found.group().codePointAt(0)));
  }
}
