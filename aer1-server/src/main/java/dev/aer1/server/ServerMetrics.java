package dev.aer1.server;

import dev.aer1.journal.Journal;
import dev.aer1.journal.ledger.Witnessing;
import dev.aer1.server.http.Exchange;
import dev.aer1.server.http.Router;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.Unit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * A server's metrics. No label holds a token's name, a path or anything else that a client chose.
 * This is the only class that names Prometheus's types, so it is not loaded without them.
 */
final class ServerMetrics implements Router.Observer {
  private final PrometheusRegistry registry = new PrometheusRegistry();
  private final PrometheusTextFormatWriter format = PrometheusTextFormatWriter.create();
  private final Histogram requests =
      Histogram.builder()
          .name("aer1_requests_seconds")
          .help("How long requests took until their answer began")
          .labelNames("route", "status")
          .classicOnly()
          .withoutExemplars()
          .register(registry);

  /** Takes a journal with the server's store and signer, and a live view of its tokens' ones. */
  ServerMetrics(Journal own, Collection<Journal> ofTokens) {
    GaugeWithCallback.builder()
        .name("aer1_up")
        .help("Whether the store and the signer work")
        .callback(gauge -> gauge.call(own.health().canRecord() ? 1 : 0))
        .register(registry);
    GaugeWithCallback.builder()
        .name("aer1_lag_seconds")
        .help("How far behind the slowest token's ledger and witnesses are")
        .labelNames("part")
        .callback(
            gauge -> {
              gauge.call(longest(ofTokens.stream().map(j -> j.ledger().status().lag())), "ledger");
              Stream<Witnessing.Status> witnessed =
                  ofTokens.stream().flatMap(journal -> journal.witnessStatus().stream());
              gauge.call(longest(witnessed.map(Witnessing.Status::lag)), "witness");
            })
        .register(registry);
  }

  @Override
  public void answered(String route, int status, long nanos) {
    requests.labelValues(route, Integer.toString(status)).observe(Unit.nanosToSeconds(nanos));
  }

  void scrape(Exchange exchange) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    format.write(text, registry.scrape());
    exchange.send(200, format.getContentType(), text.toByteArray());
  }

  private static double longest(Stream<Duration> lags) {
    return Unit.nanosToSeconds(lags.max(Comparator.naturalOrder()).orElse(Duration.ZERO).toNanos());
  }
}
