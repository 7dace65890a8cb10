package dev.aer1.server;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.Anchoring;
import dev.aer1.journal.Journal;
import dev.aer1.journal.Keep;
import dev.aer1.journal.Redaction;
import dev.aer1.journal.ledger.Witnessing;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.JsonObject;
import dev.aer1.server.console.OwnersConsole;
import dev.aer1.server.http.Exchange;
import dev.aer1.server.http.HttpListener;
import dev.aer1.server.http.Router;
import dev.aer1.server.mcp.McpRoute;
import dev.aer1.server.routes.OwnerRoutes;
import dev.aer1.server.routes.ReaderRoutes;
import dev.aer1.server.routes.TokenAccess;
import dev.aer1.server.routes.Urls;
import dev.aer1.server.routes.WitnessRoutes;
import dev.aer1.server.state.ServerState;
import dev.aer1.server.state.WitnessedLogs;
import dev.aer1.server.write.LoggedAnchoring;
import dev.aer1.server.write.Logging;
import dev.aer1.server.write.ServerIssuer;
import dev.aer1.verify.Identity;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.Signer;
import dev.aer1.verify.Trust;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A running journal server. Agents log calls to it or publish their own journals, and readers
 * follow share links. A token's owner signs in at {@code /console}. Under {@code /witness} it
 * cosigns the checkpoints of its tokens' ledgers.
 *
 * <pre>{@code
 * String token = Tokens.in(store).create("billing", Trust.of(agentKey));
 * try (JournalServer server = JournalServer.builder().store(store).identity(identity).start()) {
 *   runAgents(server.baseUrl(), token);
 * }
 * }</pre>
 *
 * <p>A write is durable before it is acknowledged. All state lies in the store, so several servers
 * may share one. They need the same issuer's name and secret, and must {@linkplain Builder#trust
 * trust} each other's keys. The server speaks plain HTTP: beyond loopback, put a TLS proxy before
 * it.
 *
 * <h2>The MCP endpoint</h2>
 *
 * <p>{@code POST /mcp}, or {@code /api/mcp}, answers in JSON and keeps no session, so {@code
 * initialize} is optional. It accepts only the base URL as an {@code Origin}. By {@code
 * MCP-Protocol-Version}:
 *
 * <ul>
 *   <li>None, or {@code 2025-03-26}: also takes a batch of up to 100 messages. Each counts against
 *       the rate, and is answered on its own.
 *   <li>{@code 2024-11-05}, {@code 2025-06-18}, {@code 2025-11-25}: one message to a request.
 *   <li>{@code 2026-07-28}: needs {@code Mcp-Method}, {@code Mcp-Name} for a tool call, and the
 *       version and the client's capabilities in {@code params._meta}.
 * </ul>
 *
 * <p>The arguments of {@code journal_log} become these parts of the receipt:
 *
 * <ul>
 *   <li>{@code job_id}, required: the job, which starts on first use.
 *   <li>{@code tool_name}, required; {@code tool_version}: {@code tool}.
 *   <li>{@code executor_identity}, required: the caller's pseudonym, which differs from token to
 *       token, and the executor unless {@code external_executor} is given.
 *   <li>{@code external_executor}: the executor, cut to a host's or a program's bare name.
 *   <li>{@code inputs}, {@code outputs}, {@code error}: salted commitments only, unless the server
 *       runs with {@code --keep}.
 *   <li>{@code outcome}: {@code succeeded}, {@code failed}, {@code cancelled}, {@code refused} or
 *       {@code unknown}. Default: failed with an {@code error} or with {@code isError: true} in
 *       {@code outputs}; succeeded with {@code outputs} that show no sign of failure; else unknown.
 *   <li>{@code metadata}, {@code redacted_inputs_hash}, {@code completed_at}: attributes, readable
 *       by whoever can read the receipt. They are redacted, except for the time and a hash of the
 *       form {@code sha256:HEX}.
 *   <li>{@code started_at}, {@code duration_ms}: claims. The receipt's own time is the server's.
 *   <li>{@code goal}: the job's goal, if it starts now.
 *   <li>{@code idempotency_key}: a pseudonym. A repeat returns the first receipt and writes
 *       nothing, on any server of the store.
 * </ul>
 *
 * <p>As on the hosted service, {@code inputs} that are only {@code {"operation": TEXT}} serve as
 * the key when none is given. Other arguments are refused, except that those beginning with {@code
 * _} are ignored.
 *
 * <p>The result's {@code structuredContent} has {@code status} ({@code logged}), {@code
 * provenance_class}, {@code job_id}, {@code receipt_id}, {@code entry} ({@code entry_id}, {@code
 * sequence}, {@code tool_name}, {@code entry_hash}, {@code prev_hash}), the whole signed {@code
 * receipt}, and {@code receipt_url} if the job is public. The id is also in {@code
 * _meta["dev.zambo/receipt"].id}. The tool {@code workflow_close} closes the job that {@code
 * job_id} or {@code _session_id} names, and returns the job's state.
 *
 * <p>A tool's refusal is a result with {@code isError: true} and {@code structuredContent.error}
 * {@code {code, message}}, and has no receipt. The codes are {@code invalid_tool_arguments}, {@code
 * job_closed}, {@code wrong_kind}, {@code job_full}, {@code job_unwritable}, {@code not_found} and
 * {@code idempotency_conflict}: the key was used with other arguments. All come with HTTP 200,
 * except that on {@code /api/mcp} the last has 409, as on the hosted service.
 *
 * <h2>Other answers</h2>
 *
 * <p>In a job's state, {@code root_hash} and {@code seal} are the {@code prev_digest} and {@code
 * prev_seal} that the next line must have, and {@code withheld} says that the last line which was
 * not erased lacks its payload. A job's {@code /verify} has {@code valid}, {@code status}, {@code
 * break_at}, {@code reason} and {@code report}, and reads the whole job each time. A receipt's has
 * {@code api_version}, {@code id}, {@code receipt}, {@code verification_status} and {@code checks}.
 * A record comes with the header {@code Aer1-Anchors} if it has anchors, and {@code Aer1-Revoked}
 * if a signer is revoked. A request that accepts {@code text/html} gets errors as pages.
 *
 * <p>Every answer has {@code Cache-Control: no-store} and {@code Referrer-Policy: no-referrer}, and
 * all but public pages have {@code X-Robots-Tag: noindex}. The hosted service's {@code /handover}
 * is not served. Its other routes and tools follow captured answers, and were not compared with the
 * live service.
 *
 * <h2>Limits</h2>
 *
 * <p>Eight jobs are verified at once. The sitemap lists 50,000 jobs, and a job's page embeds its
 * last 20 anchors. The server sends up to 512 long answers at once, and holds up to 128 MiB for
 * them; past either limit it cuts off the one that has waited longest for its reader. A token can
 * have 100 requests whose bodies are still arriving, and any more get 503. A logged job that is
 * full can still be closed.
 */
public final class JournalServer implements AutoCloseable {
  /** The port that is used unless another is given. */
  public static final int DEFAULT_PORT = 8421;

  private final HttpListener listener;
  private final OwnersConsole console;
  private final Runnable stopWriting;
  private final URI baseUrl;
  private final Optional<HttpListener> metrics;

  private JournalServer(
      HttpListener listener,
      OwnersConsole console,
      Runnable stopWriting,
      URI baseUrl,
      Optional<HttpListener> metrics) {
    this.metrics = metrics;
    this.console = console;
    this.listener = listener;
    this.stopWriting = stopWriting;
    this.baseUrl = baseUrl;
  }

  /** Returns a builder, which needs a store and an identity. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the URL under which links are given out, without a slash at its end. */
  public URI baseUrl() {
    return baseUrl;
  }

  /** Returns the port on which it listens. */
  public int port() {
    return listener.port();
  }

  /** Returns where Prometheus scrapes it, if it was given {@link Builder#metrics}. */
  public Optional<URI> metricsUrl() {
    return metrics.map(own -> own.url().resolve("/metrics"));
  }

  /**
   * Stops taking requests, and gives those under way 20 seconds to finish. Jobs stay open, for the
   * next server to carry on.
   */
  @Override
  public void close() {
    console.close();
    listener.close();
    metrics.ifPresent(HttpListener::close);
    stopWriting.run();
  }

  /** Collects a server's settings. Not thread-safe. */
  public static final class Builder {
    private @Nullable JournalStore store;
    private @Nullable Signer signer;
    private @Nullable IssuerSecret secret;
    private String issuer = "local";
    private @Nullable Trust trust;
    private Redaction redaction = Redaction.standard();
    private @Nullable Anchoring anchoring;
    private @Nullable Witnessing witnesses;
    private Keep keep = Keep.NOTHING;
    private String host = "127.0.0.1";
    private int port = DEFAULT_PORT;
    private @Nullable URI baseUrl;
    private @Nullable InetSocketAddress metricsAddress;
    private int writesPerMinute = 6_000;
    private long maxJobBytes = 1L << 30;
    private boolean replaceSecret;
    private BiConsumer<String, Throwable> failures =
        LoggerFactory.getLogger(JournalServer.class)::error;

    private Builder() {}

    /**
     * Sets where jobs and the server's state lie. Jobs that the store has already are not served.
     */
    public Builder store(JournalStore store) {
      this.store = store;
      return this;
    }

    /** Sets the key that signs logged jobs, and the secret behind their commitments. */
    public Builder identity(Identity identity) {
      return identity(identity.key(), identity.secret());
    }

    /** Signs with a key that lies elsewhere, such as in a KMS. */
    public Builder identity(Signer signer, IssuerSecret secret) {
      this.signer = signer;
      this.secret = secret;
      return this;
    }

    /** Sets the name under which the server signs. The default is {@code local}. */
    public Builder issuer(String name) {
      this.issuer = Syntax.requireIssuer(name);
      return this;
    }

    /** Adds the server's earlier keys, or its peers', whose logged jobs it will show and extend. */
    public Builder trust(Trust more) {
      this.trust = trust == null ? more : trust.plus(more);
      return this;
    }

    /** Replaces {@link Redaction#standard} for logged calls, usually with an extension of it. */
    public Builder redaction(Redaction rules) {
      this.redaction = rules;
      return this;
    }

    /** Sets which content of logged calls is stored, redacted. By default only commitments are. */
    public Builder keep(Keep content) {
      this.keep = content;
      return this;
    }

    /**
     * Has logged jobs anchored in the background, by an {@code Anchorer} of aer1-client. Published
     * jobs are their signers' to anchor.
     */
    public Builder anchoring(Anchoring anchoring) {
      this.anchoring = anchoring;
      return this;
    }

    /**
     * Has the ledgers of logged jobs, one for each token, cosigned in the background by the {@code
     * Witnesses} of aer1-client.
     */
    public Builder witnesses(Witnessing witnesses) {
      this.witnesses = witnesses;
      return this;
    }

    /**
     * Sets the address to listen on. The default is 127.0.0.1; any but loopback needs a base URL.
     */
    public Builder host(String host) {
      this.host = host;
      return this;
    }

    /** Sets the port, or with 0 takes any free one. */
    public Builder port(int port) {
      require(port >= 0 && port <= 65_535, "the port is not between 0 and 65535");
      this.port = port;
      return this;
    }

    /** Sets the URL by which readers reach the server. A proxy must strip any path that it has. */
    public Builder baseUrl(URI url) {
      require(
          String.valueOf(url.getScheme()).matches("(?i)https?")
              && url.getHost() != null
              && url.getUserInfo() == null
              && url.getQuery() == null
              && url.getFragment() == null,
          "the base URL is not like https://receipts.example.com, with at most a port and a path");
      this.baseUrl = url;
      return this;
    }

    /**
     * Serves Prometheus metrics at {@code /metrics} on a port of their own, to anyone who can reach
     * that. Depend on {@code prometheus-metrics-core} and {@code
     * prometheus-metrics-exposition-textformats}.
     */
    public Builder metrics(String host, int port) {
      require(port >= 0 && port <= 65_535, "the port for metrics is not between 0 and 65535");
      this.metricsAddress = InetSocketAddress.createUnresolved(host, port);
      return this;
    }

    /** Sets how often a token may write to this server. The default is 6,000 times a minute. */
    public Builder writesPerMinute(int writes) {
      require(writes > 0, "the rate is not positive");
      this.writesPerMinute = writes;
      return this;
    }

    /** Sets the size past which a job takes no more calls. The default is 1 GiB. */
    public Builder maxJobBytes(long bytes) {
      require(bytes > 0, "the size of a job is not positive");
      this.maxJobBytes = bytes;
      return this;
    }

    /**
     * Starts although the store was served with another secret, as after losing that one. A report
     * that was first logged under the old secret is logged again if it is retried.
     */
    public Builder replaceSecret() {
      this.replaceSecret = true;
      return this;
    }

    /** Sends the server's own failures here, not to SLF4J. They name no token and no share link. */
    public Builder onFailure(BiConsumer<String, Throwable> listener) {
      this.failures = listener;
      return this;
    }

    /**
     * Starts the server. On a store that version 0.1.0 served, it first migrates the state.
     *
     * @throws IOException if the store cannot be used, or the address cannot be listened on
     * @throws IllegalStateException if settings are missing, or conflict with the store's
     */
    public JournalServer start() throws IOException {
      if (store == null || signer == null || secret == null) {
        throw new IllegalStateException("a server needs a store and an identity");
      }
      if (baseUrl == null && !InetAddress.getByName(host).isLoopbackAddress()) {
        throw new IllegalStateException(
            "a server that listens beyond loopback needs a base URL to build its links from");
      }
      ServerIssuer signing = new ServerIssuer(issuer, signer, secret, trust, redaction);
      signing.introduceTo(store, replaceSecret);
      return serve(store, signing);
    }

    private JournalServer serve(JournalStore store, ServerIssuer signing) throws IOException {
      ServerState state = ServerState.open(store, maxJobBytes);
      LoggedAnchoring background = new LoggedAnchoring(anchoring, state.jobs(), signing);
      Logging logging = new Logging(state, signing, background, witnesses, keep, failures);
      Runnable stopWriting =
          () -> {
            logging.stop();
            background.close();
            store.releaseThreads();
          };
      HttpListener listener = HttpListener.open(host, port, failures);
      Optional<HttpListener> scraped = Optional.empty();
      try {
        Router.Observer observer = Router.Observer.NONE;
        if (metricsAddress != null) {
          ServerMetrics metrics =
              metricsOf(signing.journalOn(store).withoutLedger().build(), logging);
          Router scrapes = new Router(failures);
          scrapes.add("GET", "/metrics", metrics::scrape);
          scraped =
              Optional.of(
                  HttpListener.open(
                      metricsAddress.getHostString(), metricsAddress.getPort(), failures));
          scraped.get().start(scrapes);
          observer = metrics;
        }
        Urls urls = new Urls(baseUrl == null ? listener.url() : baseUrl);
        OwnersConsole console =
            new OwnersConsole(state, requireNonNull(secret), signing.keys(), urls);
        Router router = new Router(failures, observer);
        TokenAccess access = new TokenAccess(state.tokens(), writesPerMinute);
        new McpRoute(state.jobs(), logging, urls, access, failures).addTo(router);
        new OwnerRoutes(state, logging, urls).addTo(router, access);
        new ReaderRoutes(state, signing.keys(), urls).addTo(router);
        new WitnessRoutes(state.tokens(), new WitnessedLogs(store), requireNonNull(signer), urls)
            .addTo(router);
        console.addTo(router);
        router.add("GET", "/health", exchange -> health(store, exchange));
        background.resume(state.tokens());
        logging.resume(state.tokens());
        listener.start(router);
        return new JournalServer(
            listener, console, stopWriting, URI.create(urls.of(List.of())), scraped);
      } catch (IOException | RuntimeException e) {
        listener.close();
        scraped.ifPresent(HttpListener::close);
        stopWriting.run();
        throw e;
      }
    }

    private static ServerMetrics metricsOf(Journal own, Logging logging) {
      try {
        return new ServerMetrics(own, logging.ledgers());
      } catch (LinkageError e) {
        throw new IllegalStateException(
            "metrics need io.prometheus:prometheus-metrics-core and -exposition-textformats", e);
      }
    }

    /** It takes none of the readers' capacity, so a busy server is not reported as a broken one. */
    private static void health(JournalStore store, Exchange exchange) throws IOException {
      ServerIssuer.requireIntroducedTo(store);
      exchange.json(200, JsonObject.builder().put("status", "ok").build());
    }

    private static void require(boolean holds, String otherwise) {
      if (!holds) {
        throw new IllegalArgumentException(otherwise);
      }
    }
  }
}
