package dev.aer1.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.BasicCollector;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.aer1.server.html.Assets;
import dev.aer1.server.http.Exchange;
import java.io.StringReader;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Fills the console's templates, and sends them under a policy that admits nothing else. */
final class Templates {
  static final String HTML = "text/html; charset=utf-8";

  private static final String STYLE = Assets.STYLE + text("console.css");
  private static final String SCRIPT = text("console.js");
  private static final String POLICY =
      String.join(
          "; ",
          "default-src 'none'",
          "script-src " + Assets.source(SCRIPT),
          "style-src " + Assets.source(STYLE),
          "img-src data:",
          "connect-src 'self'",
          "base-uri 'none'",
          "form-action 'self'",
          "frame-ancestors 'none'",
          "require-trusted-types-for 'script'",
          "trusted-types 'none'");

  private static final Map<String, Template> COMPILED = new ConcurrentHashMap<>();

  /** Without reflection, a name that a model lacks cannot reach into a string around it. */
  private static final class MapsOnly extends BasicCollector {
    @Override
    public <K, V> Map<K, V> createFetcherCache() {
      return new ConcurrentHashMap<>();
    }
  }

  private Templates() {}

  /**
   * Answers with a view inside the layout.
   *
   * @param layout the {@code title}, and with a {@code site} the masthead
   * @param model a name that it lacks is false
   */
  static void send(
      Exchange exchange, int status, Map<String, ?> layout, String view, Map<String, ?> model) {
    Model page =
        new Model().with("style", STYLE).with("script", SCRIPT).with("content", fill(view, model));
    page.putAll(layout);
    exchange.set("Content-Security-Policy", POLICY);
    exchange.send(status, HTML, fill("layout", page).getBytes(UTF_8));
  }

  private static String fill(String name, Map<String, ?> model) {
    return COMPILED.computeIfAbsent(name, Templates::compile).execute(model);
  }

  private static Template compile(String name) {
    return Mustache.compiler()
        .emptyStringIsFalse(true)
        .zeroIsFalse(true)
        .defaultValue("")
        .withCollector(new MapsOnly())
        .withLoader(part -> new StringReader(text(part + ".html")))
        .compile(text(name + ".html"));
  }

  private static String text(String name) {
    return Assets.text("/dev/aer1/server/console/" + name);
  }
}
