package dev.aer1.client.anchor;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.client.internal.Endpoint;
import dev.aer1.client.internal.Http;
import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.Relay;
import dev.aer1.verify.Verifier;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import okhttp3.ConnectionPool;
import okhttp3.OkHttpClient;
import okhttp3.Response;
import okhttp3.WebSocket;
import okhttp3.WebSocketListener;
import org.jspecify.annotations.Nullable;

/**
 * A Nostr relay, spoken to as NIP-01 says, for {@link Verifier#withRelays}. Each exchange has its
 * own connection, follows no redirect, and is bounded in time and bytes. Thread-safe.
 */
public final class NostrRelay implements Relay {
  private static final String EXTENSIONS = "Sec-WebSocket-Extensions";
  private static final JsonString SUBSCRIPTION = new JsonString("aer1");

  /** Relays cap what one request returns, and say nothing of the rest. */
  private static final int IDS_PER_REQUEST = 20;

  private final Endpoint endpoint;
  private final OkHttpClient client;

  private NostrRelay(Endpoint endpoint) {
    this.endpoint = endpoint;
    client =
        endpoint
            .client()
            .socketFactory(new LimitedSockets())
            .connectionPool(new ConnectionPool())
            // Compression would let a small reply grow past the ration.
            .addInterceptor(
                chain ->
                    chain
                        .proceed(chain.request().newBuilder().removeHeader(EXTENSIONS).build())
                        .newBuilder()
                        .removeHeader(EXTENSIONS)
                        .build())
            .build();
  }

  /**
   * Returns the relay at a {@code wss://} or {@code ws://} URL, with 10 seconds for an exchange.
   */
  public static NostrRelay at(String url) {
    return at(url, Endpoint.DEFAULT_TIMEOUT);
  }

  /** As {@link #at(String)}, with another time for an exchange. */
  public static NostrRelay at(String url, Duration timeout) {
    return new NostrRelay(new Endpoint(url, "ws", "a relay", timeout));
  }

  /** Returns the URL without any user, password or query. */
  @Override
  public String name() {
    return endpoint.name();
  }

  @Override
  public List<JsonObject> fetch(Set<String> eventIds) throws IOException {
    List<String> ids = List.copyOf(eventIds);
    List<JsonObject> events = new ArrayList<>();
    for (int from = 0; from < ids.size(); from += IDS_PER_REQUEST) {
      events.addAll(request(ids.subList(from, Math.min(ids.size(), from + IDS_PER_REQUEST))));
    }
    return events;
  }

  /** Sends an event, and returns what the relay said of it. */
  Anchor.Answer publish(Anchor.Nostr anchor) {
    Json id = new JsonString(anchor.eventId());
    try {
      return exchange(
          List.of(new JsonString("EVENT"), anchor.event()),
          message -> {
            if (!is(message, "OK", id) || message.size() < 3) {
              return null;
            }
            String text =
                message.size() > 3 && message.get(3) instanceof JsonString said ? said.value() : "";
            boolean has = message.get(2) == JsonLiteral.TRUE || text.startsWith("duplicate:");
            return new Anchor.Answer(
                name(), has ? Anchor.Reply.ACCEPTED : Anchor.Reply.REFUSED, Http.brief(text));
          });
    } catch (IOException e) {
      return new Anchor.Answer(name(), Anchor.Reply.NONE, Http.brief(e));
    }
  }

  private List<JsonObject> request(List<String> ids) throws IOException {
    List<JsonObject> events = new ArrayList<>();
    Json filter = JsonObject.builder().put("ids", JsonArray.ofStrings(ids)).build();
    return exchange(
        List.of(new JsonString("REQ"), SUBSCRIPTION, filter),
        message -> {
          if (is(message, "CLOSED", SUBSCRIPTION)) {
            throw new IOException("the relay refused the request");
          }
          if (is(message, "EVENT", SUBSCRIPTION)
              && message.size() > 2
              && message.get(2) instanceof JsonObject event
              && ids.contains(event.string("id").orElse(""))) {
            events.add(event);
          }
          return is(message, "EOSE", SUBSCRIPTION) ? List.copyOf(events) : null;
        });
  }

  private static boolean is(List<Json> message, String type, Json about) {
    return message.size() > 1
        && message.get(0).equals(new JsonString(type))
        && message.get(1).equals(about);
  }

  /** Reads a relay's messages in turn. */
  private interface Reader<T> {
    /** Returns the result, or null to go on. */
    @Nullable T read(List<Json> message) throws IOException;
  }

  private <T> T exchange(List<Json> request, Reader<T> reader) throws IOException {
    CompletableFuture<T> result = new CompletableFuture<>();
    WebSocket socket =
        client.newWebSocket(endpoint.request().build(), new Listener<>(reader, result));
    try {
      socket.send(JsonForm.RFC_8785.text(new JsonArray(request)));
      return result.get(endpoint.timeout().toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw new IOException(Http.brief(Objects.requireNonNullElse(e.getCause(), e)), e);
    } catch (TimeoutException e) {
      throw new IOException("no answer in time", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    } finally {
      socket.cancel();
    }
  }

  private static final class Listener<T> extends WebSocketListener {
    private final Reader<T> reader;
    private final CompletableFuture<T> result;

    Listener(Reader<T> reader, CompletableFuture<T> result) {
      this.reader = reader;
      this.result = result;
    }

    @Override
    public void onMessage(WebSocket socket, String text) {
      try {
        T read =
            JsonReader.read(text) instanceof JsonArray message
                ? reader.read(message.items())
                : null;
        if (read != null) {
          result.complete(read);
        }
      } catch (FormatException e) {
        result.completeExceptionally(new IOException("the relay sent something that is not JSON"));
      } catch (IOException e) {
        result.completeExceptionally(e);
      }
    }

    @Override
    public void onClosing(WebSocket socket, int code, String reason) {
      result.completeExceptionally(new IOException("the relay hung up without an answer"));
    }

    @Override
    public void onFailure(WebSocket socket, Throwable cause, @Nullable Response response) {
      result.completeExceptionally(cause);
    }
  }
}
