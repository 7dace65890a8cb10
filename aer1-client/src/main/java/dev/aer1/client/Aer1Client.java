package dev.aer1.client;

import dev.aer1.client.internal.Dependencies;
import dev.aer1.client.internal.Http;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.json.JsonObject;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * A client of one server: our journal server, or the hosted AER-1 service. It contacts no other
 * host, believes none of the server's checks, and needs no closing. Thread-safe.
 *
 * <pre>{@code
 * Aer1Client client = Aer1Client.builder("https://receipts.example").token(token).build();
 * client.job("refund-4711").publish(journal.store(), Publish.WHOLE);
 * String link = client.job("refund-4711").share().url();
 * }</pre>
 *
 * <p>A request that does not succeed throws a {@link ClientException}. It is tried again first, but
 * only where that cannot make anything happen twice.
 *
 * <p>Reads, uploads, the owner's actions, and {@code log} and {@code closeJob} on our server are
 * retried after any temporary failure, as is any {@code log} with a key. Other requests, such as
 * {@code call} and {@code share}, are retried only if no connection was made, after a 429 with the
 * code {@code rate_limited}, or once after a 404 that ends an MCP session. A {@code Retry-After} of
 * more than a minute ends the request at once.
 *
 * <p>Journals stream. Any other answer may have 8 MiB and 64 KiB after decompression, or 24 MiB for
 * a page. A {@code GET} follows up to 5 redirects, to the same host and port or from its HTTP to
 * its HTTPS.
 */
public final class Aer1Client {
  private final Transport transport;
  private final McpCalls mcp;

  private Aer1Client(Transport transport, @Nullable String zamboKey) {
    this.transport = transport;
    this.mcp = new McpCalls(transport, zamboKey);
  }

  /** Returns a client without credentials, which can read what is public. */
  public static Aer1Client at(String baseUrl) {
    return builder(baseUrl).build();
  }

  /** Begins a client of the server whose routes lie under this URL. */
  public static Builder builder(String baseUrl) {
    return new Builder(baseUrl);
  }

  /** Returns the public receipt with this id. */
  public Remote receipt(String id) {
    return remote(Route.receipt(transport.url(), id, null, false));
  }

  /** Returns a public receipt together with its page, which must pass the six page checks. */
  public Remote page(String receiptId) {
    return remote(Route.receipt(transport.url(), receiptId, null, true));
  }

  /** Returns the public job with this id. */
  public Remote journal(String jobId) {
    HttpUrl named = transport.url(jobId);
    return remote(
        Route.job(transport.url(), named.encodedPathSegments().get(named.pathSize() - 1)));
  }

  /** Returns the hosted service's handover bundle with this id. */
  public Remote bundle(String id) {
    return remote(Route.bundle(transport.url(), id));
  }

  /** As {@link Remote#at}, with this client's time-outs and limits but none of its credentials. */
  public Remote link(String url) {
    return Remote.at(url, transport.timeouts);
  }

  /**
   * Calls one of the server's tools. The call is never repeated once it may have been received: see
   * {@link ClientException#mayHaveTakenEffect}. On the hosted service, the argument {@code
   * _session_id} names the job.
   *
   * @throws ClientException also if the tool refuses or fails, with its {@link
   *     ClientException#answer}
   */
  public ToolAnswer call(String tool, JsonObject arguments) throws IOException {
    return mcp.call(tool, arguments, Transport.Kind.ONCE);
  }

  /**
   * Has the server sign a report. With a token the server is taken to be ours, and retries are made
   * safe by a key. The hosted service's are only if the entry has a {@linkplain LogEntry#key key}.
   */
  public ToolAnswer log(LogEntry entry) throws IOException {
    if (transport.hasToken()) {
      LogEntry keyed = entry.hasKey() ? entry : entry.key(UUID.randomUUID().toString());
      return mcp.call("journal_log", keyed.forOurServer(), Transport.Kind.REPEATABLE);
    }
    return mcp.call(
        "journal_log",
        entry.forHostedService(),
        entry.hasKey() ? Transport.Kind.REPEATABLE : Transport.Kind.ONCE);
  }

  /** Closes a job that was made by calls or reports, on either kind of server. */
  public ToolAnswer closeJob(String jobId) throws IOException {
    JsonObject arguments = JsonObject.builder().put("_session_id", jobId).build();
    return mcp.call(
        "workflow_close",
        arguments,
        transport.hasToken() ? Transport.Kind.REPEATABLE : Transport.Kind.ONCE);
  }

  /** Returns one of the token's jobs, to publish, share or take down. It contacts no one yet. */
  public RemoteJob job(String id) {
    return new RemoteJob(new OwnerApi(transport), id);
  }

  /** Returns all of the token's jobs, by id. */
  public List<JobState> jobs() throws IOException {
    return new OwnerApi(transport).jobs();
  }

  /**
   * Carries a store's new erasures and retirements to this server's copies, and returns how many it
   * took. The server is asked about each job by its id. A {@link Publisher} does this by itself.
   */
  public long publishRemovals(JournalStore store) throws IOException {
    return new RemovalUpload(new OwnerApi(transport), store, null).send(false);
  }

  /** As {@link #publishRemovals}, with those that were sent before, as a restored server needs. */
  public long publishAllRemovals(JournalStore store) throws IOException {
    return new RemovalUpload(new OwnerApi(transport), store, null).send(true);
  }

  /** Begins a publisher, which follows a store in the background. */
  public Publisher.Builder publisher(JournalStore store, Publish what) {
    return new Publisher.Builder(new OwnerApi(transport), store, what);
  }

  private Remote remote(Route route) {
    return new Remote(transport, route, false);
  }

  /** Collects a client's settings. Not thread-safe. */
  public static final class Builder {
    private final HttpUrl base;
    private @Nullable String token;
    private @Nullable String zamboKey;
    private Duration timeout = Timeouts.DEFAULT.timeout();
    private Duration downloadTimeout = Timeouts.DEFAULT.downloadTimeout();
    private long downloadBytes = Timeouts.DEFAULT.downloadBytes();
    private int retries = Timeouts.DEFAULT.retries();
    private Duration firstPause = Timeouts.DEFAULT.firstPause();

    private Builder(String baseUrl) {
      Dependencies.requireHttp();
      base = Secrets.parse(baseUrl);
      if (base.query() != null || !Route.secretsIn(base).values().isEmpty()) {
        throw new IllegalArgumentException("a server's URL has no query, and is not a share link");
      }
    }

    /** Sets the token of our server. It is sent only with writes and the owner's requests. */
    public Builder token(String token) {
      this.token = credential("the token", token);
      return this;
    }

    /** Sets the hosted service's {@code _zambo_key}, which is sent only as an argument of tools. */
    public Builder zamboKey(String key) {
      zamboKey = credential("the key", key);
      return this;
    }

    /** Sets the time for one exchange, and for a pause in a download. The default is 30 seconds. */
    public Builder timeout(Duration timeout) {
      this.timeout = Http.requirePositive("the timeout", timeout);
      return this;
    }

    /** Bounds the download of a journal. The defaults are 2 GiB and 30 minutes. */
    public Builder downloadLimit(long bytes, Duration time) {
      if (bytes <= 0) {
        throw new IllegalArgumentException("the download limit is not positive: " + bytes);
      }
      downloadBytes = bytes;
      downloadTimeout = Http.requirePositive("the download's time", time);
      return this;
    }

    /**
     * Sets how often a request is tried again, and the first pause, which doubles up to a minute.
     * The defaults are 3 and half a second.
     */
    public Builder retries(int count, Duration firstPause) {
      if (count < 0) {
        throw new IllegalArgumentException("the count of retries is negative: " + count);
      }
      retries = count;
      this.firstPause = Http.requirePositive("the pause", firstPause);
      return this;
    }

    /**
     * Returns the client. It contacts no one yet.
     *
     * @throws IllegalArgumentException if a credential would go over plain HTTP beyond loopback
     */
    public Aer1Client build() {
      Secrets secrets =
          new Secrets(
              Stream.concat(Stream.ofNullable(token), Stream.ofNullable(zamboKey)).toList());
      Timeouts timeouts =
          new Timeouts(timeout, downloadTimeout, downloadBytes, retries, firstPause);
      return new Aer1Client(new Transport(base, token, secrets, timeouts), zamboKey);
    }

    private static String credential(String name, String given) {
      String text = given.strip();
      if (!text.matches("[!-~]+")) {
        throw new IllegalArgumentException(name + " is empty, or is not one word of ASCII");
      }
      return text;
    }
  }
}
