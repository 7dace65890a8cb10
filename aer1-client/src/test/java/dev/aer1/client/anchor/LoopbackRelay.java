package dev.aer1.client.anchor;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.model.Link;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import javax.net.ssl.SSLSocketFactory;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okhttp3.WebSocket;
import okhttp3.WebSocketListener;

/** A NIP-01 relay that behaves as it is told. */
final class LoopbackRelay implements AutoCloseable {
  enum Manner {
    ACCEPTS,
    REFUSES,
    STALLS,
    DUPLICATE,
    /** Speaks of another event, and gives out ours with another signature. */
    WRONG_EVENT,
    FLOODS,
    DOWN
  }

  volatile Manner manner;
  final Map<String, JsonObject> events = new ConcurrentHashMap<>();

  /** Each event that was sent, whatever became of it. */
  final BlockingQueue<JsonObject> offered = new LinkedBlockingQueue<>();

  private final List<WebSocket> sockets = new CopyOnWriteArrayList<>();
  private final MockWebServer server = new MockWebServer();
  private final String scheme;

  LoopbackRelay(Manner manner) throws IOException {
    this(manner, null);
  }

  LoopbackRelay(Manner manner, SSLSocketFactory tls) throws IOException {
    this.manner = manner;
    scheme = tls == null ? "ws" : "wss";
    if (tls != null) {
      server.useHttps(tls);
    }
    server.setDispatcher(
        new Dispatcher() {
          @Override
          public MockResponse dispatch(RecordedRequest request) {
            MockResponse.Builder response = new MockResponse.Builder();
            return (LoopbackRelay.this.manner == Manner.DOWN
                    ? response.code(503)
                    : response.webSocketUpgrade(new Talk()))
                .build();
          }
        });
    server.start(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0);
  }

  String url() {
    return scheme + "://127.0.0.1:" + server.getPort();
  }

  void hangUp() {
    sockets.forEach(socket -> socket.close(1000, null));
  }

  int connections() {
    return server.getRequestCount();
  }

  private final class Talk extends WebSocketListener {
    @Override
    public void onMessage(WebSocket socket, String text) {
      sockets.add(socket);
      List<Json> message = ((JsonArray) JsonReader.read(text)).items();
      socket.send("[\"NOTICE\",\"hello\"]");
      if (manner == Manner.FLOODS) {
        socket.send("[\"NOTICE\",\"" + "x".repeat(4 * LimitedSockets.BYTES) + "\"]");
      } else if (message.get(0).equals(new JsonString("EVENT"))) {
        take(socket, (JsonObject) message.get(1));
      } else {
        give(
            socket,
            JsonForm.RFC_8785.text(message.get(1)),
            ((JsonObject) message.get(2)).array("ids"));
      }
    }

    private void take(WebSocket socket, JsonObject event) {
      String id = event.string("id").get();
      if (manner != Manner.REFUSES && manner != Manner.STALLS) {
        events.put(id, event);
      }
      switch (manner) {
        case ACCEPTS -> socket.send("[\"OK\",\"" + id + "\",true,\"\"]");
        case REFUSES -> socket.send("[\"OK\",\"" + id + "\",false,\"blocked: pay\\u001b first\"]");
        case DUPLICATE -> socket.send("[\"OK\",\"" + id + "\",false,\"duplicate: have it\"]");
        case WRONG_EVENT -> {
          socket.send("[\"OK\",\"" + Link.GENESIS + "\",true,\"\"]");
          socket.close(1000, null);
        }
        default -> {}
      }
      offered.add(event);
    }

    private void give(WebSocket socket, String subscription, List<Json> ids) {
      if (manner == Manner.REFUSES) {
        socket.send("[\"CLOSED\"," + subscription + ",\"restricted: members only\"]");
      } else if (manner != Manner.STALLS) {
        for (Json id : ids) {
          JsonObject event = events.get(((JsonString) id).value());
          if (event != null) {
            JsonObject given =
                manner == Manner.WRONG_EVENT
                    ? event.with("sig", new JsonString("1".repeat(128)))
                    : event;
            socket.send("[\"EVENT\"," + subscription + "," + JsonForm.RFC_8785.text(given) + "]");
          }
        }
        socket.send("[\"EOSE\"," + subscription + "]");
      }
    }
  }

  @Override
  public void close() {
    server.close();
  }
}
