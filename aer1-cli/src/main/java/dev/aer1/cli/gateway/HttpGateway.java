package dev.aer1.cli.gateway;

import dev.aer1.journal.CloseReason;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Listens on loopback, and relays each request to a Streamable HTTP endpoint. */
final class HttpGateway implements Gateway {
  private static final String ADDRESS = "127.0.0.1";
  private static final int THREADS = 1_000;

  private final Recording recording;
  private final Upstream upstream;
  private final Duration patience;
  private final Consumer<String> notes;
  private final Sessions sessions;
  private final Server server = new Server(new QueuedThreadPool(THREADS));
  private final ServerConnector connector;

  /** {@code notes} takes messages for the user. They hold nothing of a request or a reply. */
  HttpGateway(Recording recording, Upstream upstream, Consumer<String> notes) {
    this(recording, upstream, Duration.ofMinutes(30), notes);
  }

  /** {@code patience} is how long a session or a stream is kept without its client. */
  HttpGateway(Recording recording, Upstream upstream, Duration patience, Consumer<String> notes) {
    this.recording = recording;
    this.upstream = upstream;
    this.patience = patience;
    this.notes = notes;
    this.sessions = new Sessions(recording);
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    http.setSendDateHeader(false);
    http.setHeaderCacheCaseSensitive(true);
    // Tokens, and arguments that are mirrored in headers, outgrow the default.
    http.setRequestHeaderSize(64 << 10);
    http.setMaxResponseHeaderSize(64 << 10);
    connector = new ServerConnector(server, new HttpConnectionFactory(http));
    connector.setHost(ADDRESS);
    server.addConnector(connector);
    server.setHandler(
        new Handler.Abstract() {
          @Override
          public boolean handle(Request request, Response response, Callback callback) {
            relay(new ClientConnection(request, response, callback));
            return true;
          }
        });
  }

  /** Starts on a port, or with 0 on any that is free, and returns the URL for clients. */
  URI listen(int port) throws IOException {
    connector.setPort(port);
    try {
      server.start();
    } catch (Exception e) {
      String reason = Objects.requireNonNullElse(e.getCause(), e).getMessage();
      throw new IOException("cannot listen on port " + port + ": " + reason + "; see --port", e);
    }
    sweepLater();
    return URI.create("http://" + ADDRESS + ":" + connector.getLocalPort() + RequestFilter.PATH);
  }

  /** Clients are cut off first, so that none learns an outcome that is recorded as unknown. */
  @Override
  public void stop() {
    connector.close();
    upstream.cutOff();
    connector.getConnectedEndPoints().forEach(client -> client.close());
    recording.close(CloseReason.SHUTDOWN);
    try {
      server.stop();
    } catch (Exception e) {
      notes.accept("the listener did not stop: " + e.getClass().getSimpleName());
    }
  }

  private void relay(ClientConnection caller) {
    try {
      byte[] frame = RequestFilter.admit(caller.request());
      try (Sessions.Visit visit = sessions.enter(caller.header("Mcp-Session-Id"))) {
        new Exchange(caller, upstream, visit, patience, notes).relay(frame);
      }
      caller.finish();
    } catch (HttpRefusal refusal) {
      notes.accept(refusal.reason());
      caller.refuse(refusal);
    } catch (IOException | RuntimeException e) {
      caller.abort(e);
    }
  }

  private void sweepLater() {
    Runnable sweep =
        () -> {
          sessions.closeIdle(patience);
          sweepLater();
        };
    server.getScheduler().schedule(sweep, 1, TimeUnit.MINUTES);
  }
}
