package dev.aer1.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.client.ClientException.Reason;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.Identity;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.SocketEffect;
import okhttp3.HttpUrl;
import okio.Buffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TransportTest extends OnAReplay {
  private static final Identity ACME = Identity.generate();
  private static final Verifier TRUSTING = Verifier.trusting(ACME.key().publicKey());

  private Fetched fetch() throws IOException {
    return client.journal("a").verify(TRUSTING);
  }

  private static MockResponse.Builder cutShort(String job) {
    String firstLine = job.substring(0, job.indexOf('\n') + 1);
    return status(200)
        .body(firstLine)
        .setHeader("Content-Length", job.length())
        .onResponseEnd(new SocketEffect.CloseSocket());
  }

  @Test
  void aReadIsRepeatedThroughAnErrorAndACutDownload() throws IOException {
    String job = job(ACME, "a", 2);
    answer(500, "");
    answer(cutShort(job));
    answer(200, job);
    assertThat(fetch().isVerified()).isTrue();
  }

  @Test
  void aCutDownloadIsAnErrorAndNoOpenJobAndReplacesNoFile(@TempDir Path folder) throws IOException {
    client = builder().retries(0, Duration.ofMillis(1)).build();
    String job = job(ACME, "a", 2);
    Path file = folder.resolve("a.jsonl");
    answer(200, job);
    assertThat(client.journal("a").save(file, TRUSTING).isVerified()).isTrue();
    answer(cutShort(job));
    fails(Reason.DISCONNECTED, this::fetch);
    answer(cutShort(job));
    fails(Reason.DISCONNECTED, () -> client.journal("a").save(file, TRUSTING));
    assertThat(Files.readString(file)).isEqualTo(job);
    assertThat(folder.toFile().list()).hasSize(1);
  }

  @Test
  void anotherJobOfTheSameSignerFailsAndOneLineIsNoJob() throws IOException {
    answer(200, job(ACME, "b", 1));
    assertThat(fetch().verdict()).isEqualTo(Verdict.FAILED);
    answer(200, job(ACME, "a", 1).lines().toList().get(2));
    assertThat(fetch().isVerified()).isFalse();
  }

  @Test
  void anotherEntryThanTheUrlNamesFails() throws IOException {
    answer(200, job(ACME, "a", 2).lines().toList().get(2));
    assertThat(Remote.at(base + "/journal/a/entries/2").verify(TRUSTING).verdict())
        .isEqualTo(Verdict.FAILED);
  }

  @Test
  void retriesEndAndRememberThatAnEarlierAttemptMayHaveActed() {
    answer(503, "");
    answer(429, "");
    answer(429, "");
    assertThat(fails(Reason.RATE_LIMITED, this::fetch).mayHaveTakenEffect()).isTrue();
    assertThat(server.getRequestCount()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "3600|3600",
        "Mon, 04 Jan 2027 11:00:00 GMT|7200",
        "99999999999999999999|2147483647"
      })
  void aLongRetryAfterIsHandedToTheCaller(String header, long seconds) {
    answer(
        status(503)
            .setHeader("Retry-After", header)
            .setHeader("Date", "Mon, 04 Jan 2027 09:00:00 GMT"));
    assertThat(fails(Reason.SERVER_ERROR, this::fetch).retryAfter())
        .contains(Duration.ofSeconds(seconds));
    assertThat(server.getRequestCount()).isOne();
  }

  @Test
  void pausesDoubleAndAreNeverShorterThanAsked() {
    assertThat(Timeouts.DEFAULT.pause(0, null).get().toMillis()).isBetween(250L, 500L);
    assertThat(Timeouts.DEFAULT.pause(2, Duration.ZERO).get().toMillis()).isBetween(1000L, 2000L);
    assertThat(Timeouts.DEFAULT.pause(0, Duration.ofSeconds(7))).contains(Duration.ofSeconds(7));
    assertThat(Timeouts.DEFAULT.pause(3, null)).isEmpty();
  }

  @Test
  void aServerThatStallsTimesOutAndOneThatIsGoneIsUnreachable() {
    client = builder().timeout(Duration.ofSeconds(2)).retries(0, Duration.ofMillis(1)).build();
    answer(status(200).onResponseStart(SocketEffect.Stall.INSTANCE));
    fails(Reason.TIMED_OUT, this::fetch);
    server.close();
    assertThat(
            fails(Reason.UNREACHABLE, () -> client.call("a", JsonObject.EMPTY))
                .mayHaveTakenEffect())
        .isFalse();
  }

  @Test
  void bodiesAreBoundedAfterDecompression() throws IOException {
    Buffer packed = new Buffer();
    try (OutputStream out = new GZIPOutputStream(packed.outputStream())) {
      out.write(new byte[9 << 20]);
    }
    answer(status(200).body(packed).setHeader("Content-Encoding", "gzip"));
    fails(Reason.TOO_LARGE, () -> client.receipt(ID).verify(KEYLESS));
    client = builder().downloadLimit(2000, Duration.ofMinutes(1)).build();
    answer(status(200).chunkedBody(job(ACME, "a", 2), 100));
    fails(Reason.TOO_LARGE, this::fetch);
  }

  @Test
  void aRedirectIsFollowedOnlyWithinTheServerAndNotForEver() throws IOException {
    answer(status(302).setHeader("Location", "/moved"));
    answer(200, job(ACME, "a", 1));
    assertThat(fetch().isVerified()).isTrue();
    try (MockWebServer other = loopback()) {
      answer(status(302).setHeader("Location", "http://127.0.0.1:" + other.getPort() + "/private"));
      assertThat(fails(Reason.REDIRECTED, this::fetch)).hasMessageNotContaining("private");
      assertThat(other.getRequestCount()).isZero();
    }
    IntStream.range(0, 6).forEach(i -> answer(status(302).setHeader("Location", "/again")));
    fails(Reason.REDIRECTED, this::fetch);
  }

  @Test
  void theTokenGoesOnlyWithTheOwnersRequestsAndALinkIsMadeOnce() throws Exception {
    client = builder().token("hush").build();
    answer(404, "");
    fails(Reason.NOT_FOUND, this::fetch);
    assertThat(server.takeRequest().getHeaders().get("Authorization")).isNull();
    answer(503, "");
    fails(Reason.SERVER_ERROR, () -> client.job("a").share());
    assertThat(server.takeRequest().getHeaders().get("Authorization")).isEqualTo("Bearer hush");
    assertThat(server.getRequestCount()).isEqualTo(2);
  }

  @Test
  void aWebSiteThatAnswersAnythingHasUnpublishedNothing() {
    answer(200, "<html>");
    fails(Reason.BAD_ANSWER, () -> builder().token("hush").build().job("a").unpublish());
  }

  @Test
  void aShareLinkIsInNoNameAndNoMessage() {
    Remote remote = Remote.at(base + "/s/aer1s_0123abcd?signature=5678");
    answer(404, quoted("{'error':'not_found','message':'no /s/aer1s_0123abcd'}"));
    assertThat(remote + " " + fails(Reason.NOT_FOUND, () -> remote.verify(KEYLESS)))
        .doesNotContain("0123", "5678");
  }

  /** These only build, which contacts no one. */
  @ParameterizedTest
  @ValueSource(strings = {"a.invalid", "localhost.invalid", "127.0.0.1.invalid"})
  void nothingSecretIsSetUpToGoInClearBeyondLoopback(String host) {
    assertThatThrownBy(() -> Aer1Client.builder("http://" + host).token("hush").build())
        .hasMessageContaining("plain HTTP");
    assertThatThrownBy(() -> Aer1Client.builder("http://" + host).zamboKey("hush").build())
        .hasMessageContaining("plain HTTP");
    assertThatThrownBy(() -> Remote.at("http://" + host + "/s/aer1s_0123"))
        .hasMessageContaining("plain HTTP")
        .hasMessageNotContaining("0123");
  }

  @Test
  void anIdThatWouldNameAnotherRouteIsRefused() {
    Aer1Client owner = builder().token("hush").build();
    assertThatThrownBy(() -> owner.job("a").revoke(".."))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> owner.job("a").revoke(""))
        .isInstanceOf(IllegalArgumentException.class);
    assertThat(server.getRequestCount()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "/journal/a%2Fb/, /api/journal/a%2Fb, a/b",
    "/api/journal/a/verify, /api/journal/a, a",
    "/x/by/api/journal/download, /x/by/api/api/journal/download, download",
    "/by/journal/journal/a/download, /by/journal/api/journal/a, a",
    "/s/aer1s_01/entries/3, /s/aer1s_01/entries/3/download, 3",
    "/s/aer1s_01/download, /s/aer1s_01/download, ''",
    "/journal/a.jsonl, /journal/a.jsonl, ''"
  })
  void aUrlLeadsToTheBytesAndNamesTheId(String path, String data, String id) {
    Route route = Route.of(HttpUrl.get(base + path));
    assertThat(route.data().encodedPath()).isEqualTo(data);
    assertThat(route.id()).isEqualTo(id);
  }
}
