package dev.aer1.server.console;

import dev.aer1.journal.audit.Audit;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.server.html.Notice;
import dev.aer1.server.http.Exchange;
import dev.aer1.server.http.Router;
import dev.aer1.server.state.Secrets;
import dev.aer1.verify.Trust;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Admits whoever has the URL that it gave out, to a whole store. The secret is in the path and
 * never in a cookie, which a browser would also send to every other port of this machine.
 */
public final class LocalConsole implements Gate {
  /**
   * What a local console shows.
   *
   * @param keys those that jobs' pages embed
   * @param keyFile holds one more, once it exists
   * @param storeOptions what names the store on a command line
   */
  public record Settings(
      JournalStore store,
      Audit audit,
      Optional<Trust> keys,
      Optional<Path> keyFile,
      String name,
      String storeOptions) {}

  /** With the prefix of a share link, redaction removes it from the receipts of an agent. */
  private final String secret = Secrets.create("aer1s_");

  private final Records records;
  private final Set<String> origins;

  public LocalConsole(Settings settings, int port) {
    String suffix = port == 80 ? "" : ":" + port;
    this.records = new WholeStore(settings);
    this.origins = Set.of("http://127.0.0.1" + suffix, "http://localhost" + suffix);
  }

  public String path() {
    return "/" + secret;
  }

  public void addTo(Router router) {
    router.add("GET", "/", LocalConsole::refuse);
    new ConsoleRoutes(this).addTo(router);
    records.audit.begin();
  }

  public void close() {
    records.close();
  }

  @Override
  public String pattern() {
    return "/{key}";
  }

  @Override
  public Optional<Visit> admit(Exchange exchange) {
    // A name that someone else has pointed at this machine would make their page our origin.
    String host = exchange.header("Host").orElse("").toLowerCase(Locale.ROOT);
    if (origins.contains("http://" + host)
        && SameOrigin.admits(exchange, origins)
        && Secrets.matches(exchange.parameter("key"), Secrets.hash(secret))) {
      return Optional.of(new Visit(records, new Links(path()), false));
    }
    refuse(exchange);
    return Optional.empty();
  }

  private static void refuse(Exchange exchange) {
    exchange.notice(
        403,
        new Notice(
            "This is not the console's address",
            "Open the whole address that aer1 console printed. It holds a secret, which is new each time the console starts."));
  }
}
