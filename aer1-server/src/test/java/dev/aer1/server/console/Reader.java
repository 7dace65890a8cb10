package dev.aer1.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.server.pages.Browser;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Reads a test's own console over a plain socket, so that it can send any header. */
record Reader(URI home, List<String> headers) {
  record Answer(int status, String head, String body) {
    Document page() {
      return Jsoup.parse(body);
    }

    String header(String name) {
      return head.lines()
          .filter(line -> line.startsWith(name + ": "))
          .map(line -> line.substring(name.length() + 2))
          .findFirst()
          .orElse("");
    }
  }

  Reader(URI home) {
    this(home, List.of());
  }

  Reader with(String... more) {
    List<String> all = new ArrayList<>(headers);
    all.addAll(List.of(more));
    return new Reader(home, all);
  }

  /** Gets a view by what follows the overview's path. */
  Answer view(String suffix) throws IOException {
    return get(home.getRawPath() + suffix);
  }

  Answer follow(Element link) throws IOException {
    return get(link.attr("href").replaceFirst("#.*", ""));
  }

  Answer get(String path) throws IOException {
    return send("GET", path, "");
  }

  Answer send(String method, String path, String body) throws IOException {
    List<String> lines = new ArrayList<>(List.of(method + " " + path + " HTTP/1.1"));
    if (headers.stream().noneMatch(header -> header.startsWith("Host:"))) {
      lines.add("Host: " + home.getAuthority());
    }
    lines.addAll(headers);
    lines.addAll(List.of("Connection: close", "Content-Length: " + body.length(), "", body));
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), home.getPort())) {
      socket.getOutputStream().write(String.join("\r\n", lines).getBytes(UTF_8));
      String[] parts =
          new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
      return new Answer(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
    }
  }

  /** Returns the audit's view, once it has a verdict. */
  Document audit() throws Exception {
    Browser.await("the audit", () -> view("/audit").page().select("[data-pending]").isEmpty());
    return view("/audit").page();
  }
}
