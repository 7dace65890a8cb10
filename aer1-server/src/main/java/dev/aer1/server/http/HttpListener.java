package dev.aer1.server.http;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.http.UriCompliance.Violation;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.server.handler.MinimumDataRateHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.HostPort;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The HTTP server, with its bounds on threads, connections and slow clients. */
public final class HttpListener {
  public static final int THREADS = 200;
  private static final int SENDER_THREADS = 8;
  private static final int CONNECTIONS = 2_000;
  private static final int SLOWEST_BYTES_PER_SECOND = 1_024;
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(20);

  private final Server server;
  private final ServerConnector connector;
  private final BiConsumer<String, Throwable> failures;
  private final GracefulHandler inFlight = new GracefulHandler();
  private final Transfers transfers;
  private int port;

  private HttpListener(BiConsumer<String, Throwable> failures) {
    this.failures = failures;
    QueuedThreadPool threads = new QueuedThreadPool(THREADS);
    threads.setName("aer1-server");
    server = new Server(threads);
    QueuedThreadPool senders = new QueuedThreadPool(SENDER_THREADS, 1);
    senders.setName("aer1-server-send");
    senders.setReservedThreads(0);
    server.addBean(senders);
    transfers = new Transfers(senders, failures);
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    // Paths name no files here, and a job's id may hold any of these, encoded.
    http.setUriCompliance(
        UriCompliance.DEFAULT.with(
            "job ids",
            Violation.AMBIGUOUS_PATH_SEPARATOR,
            Violation.AMBIGUOUS_PATH_ENCODING,
            Violation.SUSPICIOUS_PATH_CHARACTERS));
    connector = new ServerConnector(server, new HttpConnectionFactory(http));
    server.addConnector(connector);
    server.addBean(new NetworkConnectionLimit(CONNECTIONS, server));
    server.setErrorHandler(Router::handleError);
  }

  /** Binds the port, which the routes may need to know before they are made. */
  public static HttpListener open(String host, int port, BiConsumer<String, Throwable> failures)
      throws IOException {
    HttpListener listener = new HttpListener(failures);
    listener.connector.setHost(host);
    listener.connector.setPort(port);
    try {
      listener.connector.open();
    } catch (IOException e) {
      String reason = Objects.requireNonNullElse(e.getCause(), e).getMessage();
      throw new IOException("cannot listen on " + host + " port " + port + ": " + reason, e);
    }
    listener.port = listener.connector.getLocalPort();
    return listener;
  }

  public int port() {
    return port;
  }

  public URI url() {
    return URI.create("http://" + HostPort.normalizeHost(connector.getHost()) + ":" + port);
  }

  public void start(Router router) throws IOException {
    Handler routes =
        new Handler.Abstract() {
          @Override
          public boolean handle(Request request, Response response, Callback callback) {
            return router.handle(request, response, callback, transfers);
          }
        };
    inFlight.setHandler(
        new MinimumDataRateHandler(routes, SLOWEST_BYTES_PER_SECOND, SLOWEST_BYTES_PER_SECOND));
    server.setHandler(inFlight);
    try {
      server.start();
    } catch (Exception e) {
      throw new IOException("the server did not start: " + e.getMessage(), e);
    }
  }

  // Jetty's own graceful stop would also wait for idle connections, and cut off slow uploads.
  public void close() {
    try {
      inFlight.shutdown().orTimeout(STOP_TIMEOUT.toSeconds(), TimeUnit.SECONDS).join();
    } catch (CompletionException e) {
      failures.accept(
          "requests were cut off at shutdown", new IOException("they took too long", e));
    }
    try {
      server.stop();
    } catch (Exception e) {
      failures.accept("the server did not stop cleanly", e);
    } finally {
      connector.close();
    }
  }
}
