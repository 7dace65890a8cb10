package dev.aer1.cli.gateway;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.Ending;
import dev.aer1.mcp.wire.Admission;
import dev.aer1.model.Outcome;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import javax.net.ssl.SSLException;
import okhttp3.Call;
import okhttp3.MediaType;
import okhttp3.Response;
import okio.BufferedSource;
import org.jspecify.annotations.Nullable;

/** Relays one HTTP request and its answer. */
final class Exchange {
  /** From this revision on, a client cancels a request by dropping its stream. */
  private static final String DROP_CANCELS_SINCE = "2026-07-28";

  /** A client signs in only to the URL that it calls, and a token for ours would be refused. */
  private static final String OAUTH_ADVICE =
      "the server wants a token, and a client cannot sign in with OAuth through --url. Have the"
          + " client send an Authorization header, or let a bridge sign in: aer1 gateway --name"
          + " NAME -- npx -y mcp-remote URL";

  private static final Ending UNKNOWN = Ending.of(Outcome.UNKNOWN);

  private final ClientConnection caller;
  private final Upstream upstream;
  private final Sessions.Visit visit;
  private final Duration patience;
  private final Consumer<String> notes;
  private final String method;
  private final boolean dropCancels;
  private final EventStream events;
  private volatile @Nullable Admission admission;
  private volatile @Nullable Call call;
  private volatile boolean clientGone;
  private volatile boolean superseded;

  /** {@code patience} is how long an answer is awaited once its client has gone. */
  Exchange(
      ClientConnection caller,
      Upstream upstream,
      Sessions.Visit visit,
      Duration patience,
      Consumer<String> notes) {
    this.upstream = upstream;
    this.caller = caller;
    this.visit = visit;
    this.patience = patience;
    this.notes = notes;
    this.method = caller.request().getMethod();
    this.dropCancels = caller.header("MCP-Protocol-Version").compareTo(DROP_CANCELS_SINCE) >= 0;
    this.events = new EventStream(visit.frames()::fromServer, this::noteUnread);
  }

  /**
   * Returns when all of the answer has been written.
   *
   * @throws IOException if the answer broke off after it had begun
   */
  void relay(byte[] frame) throws HttpRefusal, IOException {
    boolean post = method.equals("POST");
    Upstream.Body body = post ? new Upstream.Body(frame) : null;
    String query = caller.request().getHttpURI().getQuery();
    Call prepared = upstream.call(method, query, caller.headersToForward(), body);
    if (post && !admit(frame)) {
      return;
    }
    if (!caller.header("Last-Event-ID").isEmpty()) {
      visit.exchanges().forEach(Exchange::yieldToResumption);
    }
    call = prepared;
    visit.exchanges().add(this);
    caller.watch(this::onClientGone);
    try (Response response = send(prepared, body)) {
      passOn(response);
    } catch (IOException | RuntimeException e) {
      if (!superseded) {
        giveUp(UNKNOWN.withError("the server's answer broke off"));
      }
      throw e;
    } finally {
      visit.exchanges().remove(this);
    }
  }

  private boolean admit(byte[] frame) {
    Admission decided = visit.frames().fromClient(frame);
    admission = decided;
    if (!decided.isForwarded()) {
      Optional<byte[]> reply = decided.reply();
      caller.answer(reply.isPresent() ? 200 : 400, "application/json", reply.orElse(new byte[0]));
    }
    return decided.isForwarded();
  }

  private Response send(Call prepared, Upstream.@Nullable Body body)
      throws HttpRefusal, IOException {
    try {
      return prepared.execute();
    } catch (IOException e) {
      if (prepared.isCanceled()) {
        throw e;
      }
      boolean mayHaveRun = body != null && body.wasSent();
      String reason = mayHaveRun ? "the server did not answer" : unreachable(e);
      giveUp((mayHaveRun ? UNKNOWN : Ending.of(Outcome.FAILED)).withError(reason));
      throw new HttpRefusal(502, reason);
    }
  }

  /** An exception's own message could quote the URL. */
  private static String unreachable(IOException e) {
    if (e instanceof UnknownHostException) {
      return "the server's host is not known";
    } else if (e instanceof SSLException) {
      return "there is no trusted TLS connection to the server";
    }
    return e instanceof SocketException || e instanceof SocketTimeoutException
        ? "the server cannot be reached"
        : "the server did not answer";
  }

  private void passOn(Response response) throws HttpRefusal, IOException {
    int status = response.code();
    if (response.isRedirect()) {
      // A client that followed it would go past the gateway.
      String reason = "the server redirects (" + status + "); give its final address as --url";
      giveUp(UNKNOWN.withError(reason));
      throw new HttpRefusal(502, reason);
    }
    if (status == 401 && asksForSignIn(response)) {
      notes.accept(OAUTH_ADVICE);
    }
    // A server with no route for GET answers that with 404 too, and its session goes on.
    boolean expired = status == 404 && !method.equals("GET");
    if (expired || (method.equals("DELETE") && response.isSuccessful())) {
      visit.endSession();
    }
    caller.setHead(status, response.headers());
    BufferedSource body = response.body().source();
    MediaType type = response.body().contentType();
    boolean readable =
        response.headers("Content-Encoding").stream().allMatch("identity"::equalsIgnoreCase);
    if (readable && type != null && type.subtype().equals("event-stream")) {
      copy(body, events::take);
      events.end();
      if (!isResumable()) {
        giveUp(unanswered(status));
      }
    } else if (readable && !body.request(Gateway.FRAME_BYTES + 1L)) {
      byte[] frame = body.readByteArray();
      visit.frames().fromServer(frame);
      giveUp(unanswered(status));
      if (frame.length > 0) {
        caller.setLength(frame.length);
        caller.write(frame, frame.length);
      }
    } else {
      noteUnread();
      giveUp(UNKNOWN.withError("the answer could not be read"));
      copy(body, (bytes, length) -> {});
    }
  }

  /** Servers of 2025-03-26 ask with a bare 401. */
  private static boolean asksForSignIn(Response response) {
    return response.challenges().stream().noneMatch(it -> it.scheme().equalsIgnoreCase("Basic"));
  }

  /** Each piece is shown to the reader before the client gets it. */
  private void copy(BufferedSource body, ObjIntConsumer<byte[]> reader) throws IOException {
    byte[] piece = new byte[8 << 10];
    for (int length = 0; length >= 0; length = body.read(piece)) {
      reader.accept(piece, length);
      caller.write(piece, length);
    }
  }

  private static Ending unanswered(int status) {
    boolean rejected = status / 100 == 4 && status != 408;
    return (rejected ? Ending.of(Outcome.FAILED) : UNKNOWN)
        .withError("HTTP status " + status + " without a reply");
  }

  private boolean isResumable() {
    return visit.hasId() && !dropCancels && events.hasIds();
  }

  /** In the older revisions the tool runs on, so the gateway stays to hear how it ends. */
  private void onClientGone() {
    clientGone = true;
    // A call that the gateway's own stop cut off was not cancelled by the client.
    if (dropCancels && !upstream.isCutOff()) {
      giveUp(Ending.of(Outcome.CANCELLED));
    }
    if (dropCancels || !method.equals("POST")) {
      requireNonNull(call).cancel();
    } else {
      // Some servers neither answer a cancelled call nor end its stream.
      caller.unlessAnsweredWithin(patience, requireNonNull(call)::cancel);
    }
  }

  /** A server would go on writing to the stream that we hold, and not to the client's new one. */
  private void yieldToResumption() {
    if (isResumable() && (clientGone || caller.hasHungUp())) {
      superseded = true;
      requireNonNull(call).cancel();
    }
  }

  private void giveUp(Ending ending) {
    Admission admitted = admission;
    if (admitted != null) {
      admitted.giveUp(ending);
    }
  }

  private void noteUnread() {
    notes.accept(
        "passed on an answer unread: it is larger than "
            + (Gateway.FRAME_BYTES >> 20)
            + " MiB, or in an encoding that was not asked for");
  }
}
