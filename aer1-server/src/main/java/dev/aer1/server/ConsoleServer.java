package dev.aer1.server;

import dev.aer1.journal.audit.Audit;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.server.console.LocalConsole;
import dev.aer1.server.http.HttpListener;
import dev.aer1.server.http.Router;
import dev.aer1.verify.Trust;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Shows a whole store in a browser on this machine, as {@code aer1 console} does.
 *
 * <pre>{@code
 * try (ConsoleServer console = ConsoleServer.builder(store).audit(Audit.trusting(key)).start()) {
 *   System.out.println(console.url());
 * }
 * }</pre>
 *
 * <p>It listens on 127.0.0.1 and changes no record. Whoever has its URL can read every job.
 */
public final class ConsoleServer implements AutoCloseable {
  private final HttpListener listener;
  private final LocalConsole console;

  private ConsoleServer(HttpListener listener, LocalConsole console) {
    this.listener = listener;
    this.console = console;
  }

  /** Returns a builder for a store, which need not be writable. */
  public static Builder builder(JournalStore store) {
    return new Builder(store);
  }

  /** Returns the address to open. It holds a secret that is new at each start. */
  public URI url() {
    return listener.url().resolve(console.path());
  }

  /** Stops answering, and ends any audit or search that is under way. */
  @Override
  public void close() {
    console.close();
    listener.close();
  }

  /** Collects a console's settings. Not thread-safe. */
  public static final class Builder {
    private final JournalStore store;
    private Audit audit = Audit.keyless();
    private @Nullable Trust keys;
    private @Nullable Path keyFile;
    private String name = "";
    private String options = "--dir DIR";
    private int port;
    private BiConsumer<String, Throwable> failures =
        LoggerFactory.getLogger(ConsoleServer.class)::error;

    private Builder(JournalStore store) {
      this.store = store;
    }

    /** Sets the audit whose verdict is shown. The default has no key, so is at best intact. */
    public Builder audit(Audit audit) {
      this.audit = audit;
      return this;
    }

    /** Adds public keys for jobs' pages and reports to embed. The audit does not trust them. */
    public Builder keys(Trust more) {
      this.keys = keys == null ? more : keys.plus(more);
      return this;
    }

    /** As {@link #keys}, with a public key's file that need not exist until a job is recorded. */
    public Builder keyFile(Path file) {
      this.keyFile = file;
      return this;
    }

    /**
     * Says which store this is.
     *
     * @param name for the top of each view
     * @param options those that name it to {@code aer1}, for the commands that an empty store shows
     */
    public Builder describedAs(String name, String options) {
      this.name = name;
      this.options = options;
      return this;
    }

    /** Sets the port. The default, 0, takes any free one. */
    public Builder port(int port) {
      if (port < 0 || port > 65_535) {
        throw new IllegalArgumentException("the port is not between 0 and 65535");
      }
      this.port = port;
      return this;
    }

    /** Sends the console's own failures here, not to SLF4J. They never name its secret. */
    public Builder onFailure(BiConsumer<String, Throwable> listener) {
      this.failures = listener;
      return this;
    }

    /**
     * Starts the console, and its audit in the background.
     *
     * @throws IOException if the store cannot be read, or the port cannot be listened on
     */
    public ConsoleServer start() throws IOException {
      store.areaNames(); // A store that cannot be reached is better found now than by each view.
      HttpListener listener = HttpListener.open("127.0.0.1", port, failures);
      LocalConsole console =
          new LocalConsole(
              new LocalConsole.Settings(
                  store,
                  audit,
                  Optional.ofNullable(keys),
                  Optional.ofNullable(keyFile),
                  name,
                  options),
              listener.port());
      ConsoleServer server = new ConsoleServer(listener, console);
      try {
        Router router = new Router(failures);
        console.addTo(router);
        listener.start(router);
        return server;
      } catch (IOException | RuntimeException e) {
        server.close();
        throw e;
      }
    }
  }
}
