package dev.aer1.springai.boot;

import dev.aer1.journal.Health;
import dev.aer1.journal.Journal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.util.function.SingletonSupplier;

/** What health and the gauges show. It makes no bean until it is asked. */
final class Vitals {
  private final SingletonSupplier<Journal> journal;
  private final ObjectProvider<ConfiguredPublisher> publisher;

  Vitals(ObjectProvider<Journal> journal, ObjectProvider<ConfiguredPublisher> publisher) {
    this.journal = SingletonSupplier.of(journal::getObject);
    this.publisher = publisher;
  }

  Health health() {
    return journal.obtain().health();
  }

  /** Returns the lag of each part that this application has, by name. */
  Map<String, Supplier<Duration>> lags() {
    Journal own = journal.obtain();
    Map<String, Supplier<Duration>> lags = new LinkedHashMap<>();
    lags.put("ledger", () -> own.ledger().status().lag());
    if (own.witnessStatus().isPresent()) {
      lags.put("witness", () -> own.witnessStatus().orElseThrow().lag());
    }
    publisher.ifAvailable(
        configured -> configured.lag().ifPresent(lag -> lags.put("publishing", lag)));
    return lags;
  }
}
