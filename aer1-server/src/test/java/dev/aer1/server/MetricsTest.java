package dev.aer1.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import org.junit.jupiter.api.Test;

class MetricsTest extends OnAServer {
  @Test
  void countsRequestsByRouteOnAPortOfTheirOwnAndNamesNothingThatAClientChose() throws IOException {
    JournalServer metered = start(builder -> builder.metrics("127.0.0.1", 0));
    Visitor owner = new Visitor(metered.baseUrl(), acme.token());
    owner.log("private-job").receipt();
    assertThat(owner.get("/api/jobs/private-job/download").status()).isEqualTo(200);
    assertThat(owner.get("/private-path").status()).isEqualTo(404);
    assertThat(owner.get("/metrics").status()).isEqualTo(404);

    URI url = metered.metricsUrl().orElseThrow();
    Visitor prometheus = new Visitor(URI.create("http://" + url.getAuthority()), "");
    assertThat(prometheus.get(url.getPath()).body())
        .contains("aer1_up 1.0", "aer1_lag_seconds{part=\"ledger\"}")
        .contains("aer1_requests_seconds_count{route=\"POST /mcp\",status=\"200\"} 1")
        .contains("aer1_requests_seconds_count{route=\"none\",status=\"404\"} 2")
        .doesNotContain("private", "acme");
    assertThat(prometheus.get("/health").status()).isEqualTo(404);
    assertThat(server.metricsUrl()).isEmpty();
    assertThatThrownBy(() -> start(builder -> builder.metrics("127.0.0.1", url.getPort())))
        .hasMessageContaining("cannot listen on 127.0.0.1 port " + url.getPort());
  }
}
