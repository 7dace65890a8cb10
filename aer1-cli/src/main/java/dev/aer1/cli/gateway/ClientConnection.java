package dev.aer1.cli.gateway;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import okhttp3.Headers;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.Scheduler;

/** The client's end of one HTTP request. */
final class ClientConnection {
  private static final int WATCH_MILLIS = 100;

  /** The headers that describe one connection, and not the message. */
  private static final Pattern HOP_BY_HOP =
      Pattern.compile(
          "(?i)connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|http2-settings"
              + "|expect|host|content-length|accept-encoding|alt-svc");

  private final Request request;
  private final Response response;
  private final Callback callback;
  private final EndPoint connection;
  private Runnable onGone = () -> {};
  private Scheduler.Task deadline = () -> false;
  private boolean watching;
  private boolean spoilt;
  private boolean broken;

  ClientConnection(Request request, Response response, Callback callback) {
    this.request = request;
    this.response = response;
    this.callback = callback;
    this.connection = request.getConnectionMetaData().getConnection().getEndPoint();
  }

  Request request() {
    return request;
  }

  /** Returns a header's values, or the empty text. */
  String header(String name) {
    return String.join(",", request.getHeaders().getValuesList(name));
  }

  Headers headersToForward() {
    Headers.Builder headers = new Headers.Builder();
    for (HttpField field : request.getHeaders()) {
      if (isEndToEnd(field.getName(), header("Connection"))) {
        headers.addUnsafeNonAscii(field.getName(), forOkHttp(field.getValue()));
      }
    }
    return headers.build();
  }

  /** Waits for the answer as long as it takes. The action is run if the client does not. */
  synchronized void watch(Runnable action) {
    request.addIdleTimeoutListener(timeout -> false);
    onGone = action;
    watching = true;
    lookLater();
  }

  /** Runs an action if the answer is still under way after some time. */
  synchronized void unlessAnsweredWithin(Duration time, Runnable action) {
    if (watching) {
      deadline = request.getComponents().getScheduler().schedule(action, time);
    }
  }

  void setHead(int status, Headers headers) {
    response.setStatus(status);
    String connectionHeader = String.join(",", headers.values("Connection"));
    for (int i = 0; i < headers.size(); i++) {
      if (isEndToEnd(headers.name(i), connectionHeader)) {
        response.getHeaders().add(headers.name(i), forJetty(headers.value(i)));
      }
    }
  }

  void setLength(int length) {
    response.getHeaders().put("Content-Length", length);
  }

  /** Sends bytes at once, after the head. Those for a client that has gone are dropped. */
  void write(byte[] bytes, int length) {
    if (broken) {
      return;
    }
    try {
      Content.Sink.write(response, false, ByteBuffer.wrap(bytes, 0, length));
    } catch (IOException e) {
      broken = true;
      gone();
    }
  }

  void answer(int status, String type, byte[] body) {
    setHead(status, Headers.of("Content-Type", type));
    setLength(body.length);
    write(body, body.length);
  }

  void refuse(HttpRefusal refusal) {
    response.reset();
    // What is left of the request is not read.
    response.getHeaders().put("Connection", "close");
    byte[] text = ("aer1 gateway: " + refusal.getMessage() + "\n").getBytes(UTF_8);
    answer(refusal.status(), "text/plain; charset=utf-8", text);
    finish();
  }

  void finish() {
    if (stopWatching()) {
      callback.succeeded();
    } else {
      response.write(true, null, Callback.from(callback, () -> connection.close()));
    }
  }

  /** Breaks the connection, so that a part of an answer is not taken for all of it. */
  void abort(Exception cause) {
    stopWatching();
    connection.close();
    callback.failed(cause);
  }

  /** Returns whether the connection can take another request. */
  private synchronized boolean stopWatching() {
    watching = false;
    deadline.cancel();
    return !spoilt;
  }

  private void lookLater() {
    request
        .getComponents()
        .getScheduler()
        .schedule(this::look, WATCH_MILLIS, TimeUnit.MILLISECONDS);
  }

  private void look() {
    if (hasHungUp()) {
      request.getComponents().getExecutor().execute(this::gone);
    } else if (isWatching()) {
      lookLater();
    }
  }

  private synchronized boolean isWatching() {
    return watching;
  }

  /** Jetty reads nothing from a connection while it answers, so it would not notice the end. */
  synchronized boolean hasHungUp() {
    if (!watching) {
      return false;
    }
    try {
      int count = connection.fill(BufferUtil.allocate(256));
      spoilt |= count != 0; // A request that was sent ahead is lost, and its sender must know.
      return count < 0;
    } catch (IOException e) {
      return true;
    }
  }

  private void gone() {
    Runnable action;
    synchronized (this) {
      action = onGone;
      onGone = () -> {};
    }
    action.run();
  }

  /** Jetty takes a header's bytes as ISO-8859-1, and OkHttp as UTF-8. */
  private static String forOkHttp(String value) {
    String decoded = new String(value.getBytes(ISO_8859_1), UTF_8);
    return decoded.contains("\uFFFD") ? value : decoded;
  }

  private static String forJetty(String value) {
    return new String(value.getBytes(UTF_8), ISO_8859_1);
  }

  private static boolean isEndToEnd(String name, String connectionHeader) {
    return !HOP_BY_HOP.matcher(name).matches()
        && Arrays.stream(connectionHeader.split(",", -1))
            .noneMatch(named -> named.strip().equalsIgnoreCase(name));
  }
}
