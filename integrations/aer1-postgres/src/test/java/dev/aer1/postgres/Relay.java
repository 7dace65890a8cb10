package dev.aer1.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** The network between a store and the tests' server, which counts requests and can delay one. */
final class Relay implements AutoCloseable {
  private static final String SYNC = "S\0\0\0\4";
  private static final String IDLE = "Z\0\0\0\5I";

  private final InetAddress loopback = InetAddress.getLoopbackAddress();
  private final ServerSocket listener = new ServerSocket(0, 50, loopback);
  private final AtomicInteger roundTrips = new AtomicInteger();
  private final CompletableFuture<Void> released = new CompletableFuture<>();
  private final CompletableFuture<String> lateAnswer = new CompletableFuture<>();
  private final String direct;
  private final int port;
  private volatile String heldBack;
  private volatile CompletableFuture<Void> flowing = CompletableFuture.completedFuture(null);

  private interface Loop {
    void run() throws IOException;
  }

  Relay(String url) throws IOException {
    direct = url;
    port = URI.create(url.replace("jdbc:", "")).getPort();
    start(this::accept);
  }

  String url() {
    return direct.replace(":" + port + "/", ":" + listener.getLocalPort() + "/");
  }

  int roundTrips() {
    return roundTrips.get();
  }

  /** Keeps the request that has this text from the server, and hangs up on its client. */
  void holdBack(String text) {
    heldBack = text;
  }

  /** Passes nothing on, as when packets are dropped, until the network is mended. */
  void silenceUntil(CompletableFuture<Void> mended) {
    flowing = mended;
  }

  /** Lets that request arrive after all, and returns the server's answer. */
  String deliver() {
    released.complete(null);
    return lateAnswer.join();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private void accept() throws IOException {
    while (true) {
      Socket client = listener.accept();
      Socket server = new Socket(loopback, port);
      start(() -> requests(client, server));
      start(() -> answers(server, client));
    }
  }

  private void requests(Socket client, Socket server) throws IOException {
    for (String text = read(client); text != null; text = read(client)) {
      roundTrips.addAndGet(text.split(SYNC, -1).length - 1);
      if (heldBack != null && text.contains(heldBack)) {
        client.close();
        released.join();
      }
      server.getOutputStream().write(text.getBytes(ISO_8859_1));
    }
  }

  private void answers(Socket server, Socket client) throws IOException {
    try (server;
        client) {
      StringBuilder late = new StringBuilder();
      for (String text = read(server); text != null; text = read(server)) {
        if (!client.isClosed()) {
          client.getOutputStream().write(text.getBytes(ISO_8859_1));
        } else if (late.append(text).toString().endsWith(IDLE)) {
          lateAnswer.complete(late.toString());
          return;
        }
      }
    }
  }

  private String read(Socket socket) throws IOException {
    byte[] bytes = new byte[1 << 16];
    int count = socket.getInputStream().read(bytes);
    flowing.join();
    return count < 0 ? null : new String(bytes, 0, count, ISO_8859_1);
  }

  private static void start(Loop loop) {
    Thread thread =
        new Thread(
            () -> {
              try {
                loop.run();
              } catch (IOException closed) {
                // That is how each loop ends.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}
