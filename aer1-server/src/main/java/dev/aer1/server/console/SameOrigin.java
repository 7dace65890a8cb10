package dev.aer1.server.console;

import dev.aer1.server.http.Exchange;
import java.util.Collection;

/** Keeps the pages of other origins from using the console, even if they know an address in it. */
final class SameOrigin {
  private SameOrigin() {}

  /** Of another origin's requests only a followed link passes, whose answer it cannot read. */
  static boolean admits(Exchange exchange, Collection<String> ownOrigins) {
    exchange.set("Cross-Origin-Resource-Policy", "same-origin");
    exchange.set("Cross-Origin-Opener-Policy", "same-origin");
    boolean posts = exchange.method().equals("POST");
    // Under no-referrer, a browser gives the origin of the console's own forms as "null".
    boolean ownOrigin =
        exchange
            .header("Origin")
            .map(origin -> ownOrigins.contains(origin) || (posts && origin.equals("null")))
            .orElse(true);
    String site = exchange.header("Sec-Fetch-Site").orElse("none");
    boolean followsLink = !posts && exchange.header("Sec-Fetch-Dest").orElse("").equals("document");
    return ownOrigin && (site.equals("none") || site.equals("same-origin") || followsLink);
  }
}
