package dev.aer1.client.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the data of a {@code text/event-stream}. The library for this, okhttp-sse, works only
 * beside OkHttp of its own version, and an application's dependency management can part the two.
 */
public final class ServerSentEvents {
  private final BufferedReader lines;

  /** Takes a stream that has a limit of its own. */
  public ServerSentEvents(InputStream stream) {
    lines = new BufferedReader(new InputStreamReader(stream, UTF_8));
  }

  /** Returns the next event's data, or null at the end. An event that is cut off is dropped. */
  public @Nullable String next() throws IOException {
    List<String> data = new ArrayList<>();
    for (String line; (line = lines.readLine()) != null; ) {
      String field = line.startsWith("\ufeff") ? line.substring(1) : line;
      if (field.equals("data") || field.startsWith("data:")) {
        data.add(field.replaceFirst("data:? ?", ""));
      } else if (field.isEmpty() && !data.isEmpty()) {
        return String.join("\n", data);
      }
    }
    return null;
  }
}
