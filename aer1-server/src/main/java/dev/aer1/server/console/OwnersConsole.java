package dev.aer1.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.aer1.server.Token;
import dev.aer1.server.console.Sessions.Session;
import dev.aer1.server.html.Notice;
import dev.aer1.server.http.Capacity;
import dev.aer1.server.http.Exchange;
import dev.aer1.server.http.Router;
import dev.aer1.server.routes.Urls;
import dev.aer1.server.state.ServerState;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.Trust;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Admits a token's owner to the console of a journal server, for that token's jobs alone. */
public final class OwnersConsole implements Gate {
  private static final String COOKIE = "aer1_console";
  private static final int FORM_BYTES = 8 << 10;

  private final Sessions sessions;
  private final Function<String, Records> recordsOf;
  private final Map<String, Records> owners = new ConcurrentHashMap<>();
  private final String origin;
  private final String path;

  /** Anyone can send a form, and slowly, so forms get only a few of the threads. */
  private final Capacity forms = new Capacity(8, Duration.ZERO);

  public OwnersConsole(ServerState state, IssuerSecret secret, Trust serverKeys, Urls urls) {
    this.sessions = new Sessions(state.tokens(), secret);
    this.recordsOf = owner -> new OwnedJobs(state, owner, serverKeys, urls.of(List.of()));
    this.origin = urls.origin();
    this.path = URI.create(urls.of(List.of("console"))).getRawPath();
  }

  public void addTo(Router router) {
    router.add("GET", "/console", exchange -> form(exchange, 200, "", false));
    router.add("POST", "/console", exchange -> forms.using(1, () -> signIn(exchange)));
    router.add("POST", pattern() + "/sign-out", this::signOut);
    new ConsoleRoutes(this).addTo(router);
  }

  public void close() {
    owners.values().forEach(Records::close);
  }

  @Override
  public String pattern() {
    return "/console/{key}";
  }

  @Override
  public Optional<Visit> admit(Exchange exchange) throws IOException {
    if (refusesOrigin(exchange)) {
      return Optional.empty();
    }
    String key = exchange.parameter("key");
    for (String cookie : exchange.cookies(COOKIE)) {
      Optional<Token> token = sessions.token(new Session(key, cookie), Instant.now());
      if (token.isPresent()) {
        Records records = owners.computeIfAbsent(token.get().name(), recordsOf);
        return Optional.of(new Visit(records, new Links(path + "/" + key), true));
      }
    }
    form(exchange, 403, exchange.method().equals("POST") ? "" : view(exchange), false);
    return Optional.empty();
  }

  private void signIn(Exchange exchange) throws IOException {
    if (refusesOrigin(exchange)) {
      return;
    }
    Map<String, String> fields = exchange.form(FORM_BYTES);
    String asked = fields.getOrDefault("view", "");
    String view = asked.matches("[/?][!-~]*") ? asked : "";
    Optional<Session> session =
        sessions.begin(fields.getOrDefault("token", "").strip(), Instant.now());
    if (session.isEmpty()) {
      form(exchange, 403, view, true);
      return;
    }
    String home = path + "/" + session.get().key();
    setCookie(exchange, session.get().cookie(), home);
    exchange.redirect(home + view);
  }

  private void signOut(Exchange exchange) throws IOException {
    Optional<Visit> visit = admit(exchange);
    if (visit.isPresent()) {
      setCookie(exchange, "; Max-Age=0", visit.get().links().home());
      exchange.redirect(path);
    }
  }

  private void setCookie(Exchange exchange, String value, String home) {
    String secure = origin.startsWith("https:") ? "; Secure" : "";
    exchange.set(
        "Set-Cookie",
        COOKIE + "=" + value + "; Path=" + home + "; HttpOnly; SameSite=Strict" + secure);
  }

  /** The origin is the base URL's, or without a proxy whichever name the reader used. */
  private boolean refusesOrigin(Exchange exchange) {
    String direct = "http://" + exchange.header("Host").orElse("");
    if (SameOrigin.admits(exchange, List.of(origin, direct))) {
      return false;
    }
    exchange.notice(403, Notice.ofStatus(403));
    return true;
  }

  private void form(Exchange exchange, int status, String view, boolean refused) {
    Templates.send(
        exchange,
        status,
        Map.of("title", "Sign in"),
        "sign-in",
        Map.of("action", path, "view", view, "refused", refused));
  }

  /** Returns what follows the key in the URL, for the reader to reach after signing in. */
  private static String view(Exchange exchange) {
    return exchange.segments().stream()
            .skip(2)
            .map(segment -> "/" + URLEncoder.encode(segment, UTF_8))
            .collect(joining())
        + exchange.rawQuery();
  }
}
