package dev.aer1.server.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.canonical.Sha256;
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
  public static final String PLAIN_STYLE = join(".css", "base", "plain");

  public static final String STYLE =
      join(".css", "base", "indicator", "timeline", "details", "phone", "print");

  public static final String SCRIPT =
      "const WORDS = "
          + text("words.json")
          + ";\nconst STYLE = "
          + JsonForm.SECTION_7_1.text(new JsonString(STYLE))
          + ";\n"
          + join(
              ".js",
              "json",
              "entry",
              "verdict",
              "calls",
              "dom",
              "values",
              "anchors",
              "indicator",
              "timeline",
              "page");

  public static final String POLICY =
      String.join(
          "; ",
          "default-src 'none'",
          "script-src " + source(SCRIPT),
          "style-src " + source(STYLE),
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
