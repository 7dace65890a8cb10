package dev.aer1.springai.boot;

import static dev.aer1.springai.boot.SettingException.applying;

import dev.aer1.client.Aer1Client;
import dev.aer1.client.Publish;
import dev.aer1.client.Publisher;
import dev.aer1.journal.JournalListener;
import dev.aer1.journal.store.JournalStore;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** The publishing that the properties describe. It is closed after the journal. */
record ConfiguredPublisher(
    Optional<JournalListener> listener, Optional<Supplier<Duration>> lag, Runnable closing)
    implements AutoCloseable {
  static ConfiguredPublisher start(
      Aer1Properties.@Nullable Publishing settings, JournalStore store) {
    if (settings == null) {
      return new ConfiguredPublisher(Optional.empty(), Optional.empty(), () -> {});
    }
    String url = settings.url();
    String token = settings.token();
    if (url == null || token == null || !StringUtils.hasText(url) || !StringUtils.hasText(token)) {
      throw new SettingException(
          "aer1.publish needs a server and a token.",
          "Set aer1.publish.url and aer1.publish.token.");
    }
    SettingException.requireClient("aer1.publish");
    return applying("aer1.publish", () -> Client.start(url, token, settings, store));
  }

  @Override
  public void close() {
    closing.run();
  }

  /** Loaded only where aer1-client is. */
  private static final class Client {
    private Client() {}

    static ConfiguredPublisher start(
        String url, String token, Aer1Properties.Publishing settings, JournalStore store) {
      Publisher publisher =
          Aer1Client.builder(url)
              .token(token.strip())
              .build()
              .publisher(store, settings.withhold() ? Publish.WITHOUT_PAYLOADS : Publish.WHOLE)
              .every(settings.every())
              .start();
      return new ConfiguredPublisher(
          Optional.of(publisher), Optional.of(publisher::lag), publisher::close);
    }
  }
}
