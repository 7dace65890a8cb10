package dev.aer1.server.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.canonical.Sha256;
import dev.aer1.model.display.CallSummary;
import dev.aer1.model.display.RecordedText;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.stream.Stream;

/** The template, style and script that all pages share, and the policy that admits only those. */
public final class Assets {
  /** The sentences that both the template and the script show. */
  public static final JsonObject WORDS = (JsonObject) JsonReader.read(text("words.json"));

  public static final Template TEMPLATE = template(text("page.html"));

  /** Enough for a page that its script has not drawn. */
  public static final String PLAIN_STYLE = join(".css", "base", "notice", "plain");

  public static final String STYLE =
      join(".css", "base", "indicator", "notice", "timeline", "details", "phone", "print");

  /** The most bytes of journal that a page reads. */
  public static final int MOST_JOURNAL_BYTES = 192 << 20;

  /** Its files share one scope: the checks, then what talks to the outside, then the views. */
  public static final String SCRIPT =
      constant("WORDS", WORDS)
          + constant("STYLE", new JsonString(STYLE))
          + constant("MOST_JOURNAL_BYTES", JsonNumber.of(MOST_JOURNAL_BYTES))
          + constant("PATTERNS", patterns())
          + join(".js", "json", "entry", "reading", "verdict", "timestamp", "anchors", "proof")
          + join(".js", "calls", "summary", "tokens", "search", "address", "server", "wording")
          + join(".js", "dom", "text", "values", "inside", "row", "rows", "pager", "timeline")
          + join(".js", "indicator", "facts", "layout", "page");

  public static final String POLICY =
      String.join(
          "; ",
          "default-src 'none'",
          "script-src " + source(SCRIPT),
          "style-src " + source(PLAIN_STYLE) + " " + source(STYLE),
          "img-src data:",
          "connect-src 'self'",
          "base-uri 'none'",
          "form-action 'none'",
          "require-trusted-types-for 'script'",
          "trusted-types 'none'");

  private Assets() {}

  public static Template template(String text) {
    return Mustache.compiler().emptyStringIsFalse(true).zeroIsFalse(true).compile(text);
  }

  /** Reads one of the pages' files, or with a name that begins with a slash any of the module's. */
  public static byte[] bytes(String name) {
    String path = name.startsWith("/") ? name : "/dev/aer1/server/pages/" + name;
    try (InputStream in = requireNonNull(Assets.class.getResourceAsStream(path), name)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The rules that the script shares with the command line and the console. */
  private static JsonObject patterns() {
    return JsonObject.builder()
        .put("invisible", RecordedText.INVISIBLE.pattern())
        .put("rightToLeft", RecordedText.RIGHT_TO_LEFT)
        .put("rightToLeftWords", RecordedText.RIGHT_TO_LEFT_WORDS.pattern())
        .put("command", CallSummary.COMMAND.pattern())
        .put("subject", CallSummary.SUBJECT.pattern())
        .build();
  }

  private static String constant(String name, Json value) {
    return "const " + name + " = " + JsonForm.SECTION_7_1.text(value) + ";\n";
  }

  private static String join(String ending, String... names) {
    return Stream.of(names).map(name -> text(name + ending)).collect(joining("\n"));
  }

  /** A browser hashes inline text after it has turned each CR LF into LF. */
  public static String text(String name) {
    return new String(bytes(name), UTF_8).replace("\r\n", "\n");
  }

  /** Returns what admits this inline script or style in a policy. */
  public static String source(String inline) {
    return "'sha256-" + Base64.getEncoder().encodeToString(Sha256.of(inline.getBytes(UTF_8))) + "'";
  }
}
