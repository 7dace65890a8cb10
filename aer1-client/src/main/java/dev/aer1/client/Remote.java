package dev.aer1.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.Anchors;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Trust;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.VerifyingKey;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;

/**
 * A receipt, journal, bundle or page on a server, which can be fetched and verified here. Immutable
 * and thread-safe.
 *
 * <pre>{@code
 * Fetched fetched = Remote.at(shareLink).verify(Verifier.trusting(signersKey));
 * }</pre>
 *
 * <p>Only the verifier that you give decides whom to trust. What the server sent ends in a verdict;
 * trouble in getting it is a {@link ClientException}, and says nothing of the record.
 *
 * <p>A sound record that is not the one that the URL names is {@code failed}, with the check {@code
 * asked_for}. The URLs that name one are {@code /api/receipt/ID}, {@code
 * /api/v2/receipt/ID/verify}, {@code /run/ID}, {@code /journal/JOB}, {@code /api/journal/JOB}, a
 * job's page with {@code /entries/SEQ}, and {@code /handover/ID}. The shape of the hosted service's
 * journals is not known, so they may be {@code unreadable}.
 *
 * <p>A receipt's page is checked once its record is found sound. A page that contradicts the record
 * is {@code failed}, and one that lacks a part is {@code unreadable}:
 *
 * <ul>
 *   <li>{@code page_status}: the page answers HTTP 200.
 *   <li>{@code page_title}: the title is {@code Verifiable Receipt <first 8 of id> — <tool> result
 *       \| <site>}. It only informs, since newer hosted pages have free titles.
 *   <li>{@code page_json_ld}: the page has one JSON-LD {@code DigitalDocument}.
 *   <li>{@code page_url}: its {@code @id}, {@code identifier} and {@code url} are the page's URL.
 *       If only the host or port differs, the verdict is at best {@code intact}.
 *   <li>{@code page_sha256}: its {@code sha256} is the record's output hash.
 *   <li>{@code page_tool}: its {@code tool} is the record's.
 * </ul>
 */
public final class Remote {
  private static final int KEYS_BYTES = 1 << 20;
  private static final int ANCHORS_BYTES = 64 << 20;
  private static final Finding REVOKED =
      ClientFindings.failed(
          "revoked_at_server", "the server says that a key which signed this is revoked");

  private final Transport transport;
  private final Route route;
  private final String name;
  private final boolean owned;

  /** Only the download of a token's own job is {@code owned}, and carries the token. */
  Remote(Transport transport, Route route, boolean owned) {
    this(transport, route, route.toString(), owned);
  }

  private Remote(Transport transport, Route route, String name, boolean owned) {
    this.transport = transport;
    this.route = route;
    this.name = name;
    this.owned = owned;
  }

  /**
   * Takes a share link, the URL of a page or of an API route, or that of a plain file. It contacts
   * no one yet.
   *
   * @throws IllegalArgumentException if it is no URL, or is a share link that would travel in clear
   */
  public static Remote at(String url) {
    return at(url, Timeouts.DEFAULT);
  }

  static Remote at(String text, Timeouts timeouts) {
    HttpUrl url = Secrets.parse(text);
    return new Remote(
        new Transport(url, null, Route.secretsIn(url), timeouts),
        Route.of(url),
        Route.nameOf(url),
        false);
  }

  /**
   * Fetches and verifies it, with the anchors that its server keeps. A journal streams through the
   * verifier, and is not kept.
   */
  public Fetched verify(Verifier verifier) throws IOException {
    return fetch(verifier, null);
  }

  /**
   * As {@link #verify}, and keeps the bytes that were verified in an owner-only file, whatever the
   * verdict. The file is replaced only by a download that is complete.
   */
  public Fetched save(Path file, Verifier verifier) throws IOException {
    Path part = Files.createTempFile(file.toAbsolutePath().getParent(), ".aer1-", ".part");
    try {
      Fetched fetched = fetch(verifier, part);
      Files.move(part, file, ATOMIC_MOVE);
      return fetched;
    } finally {
      Files.deleteIfExists(part);
    }
  }

  /**
   * Returns the keys that the server says are the signers'. <b>They are no ground for trust</b>:
   * use one only if its {@linkplain VerifyingKey#id id} is a fingerprint that the signer gave you.
   */
  public List<VerifyingKey> untrustedKeys() throws IOException {
    HttpUrl url = route.keys();
    if (url == null) {
      return List.of();
    }
    return transport.send(
        get(url),
        Transport.Kind.REPEATABLE,
        answer -> {
          try {
            return answer.response().code() == 404
                ? List.of()
                : Trust.parse(new String(answer.requireSuccess().bytes(KEYS_BYTES), UTF_8)).keys();
          } catch (FormatException noKeys) {
            return List.of();
          }
        });
  }

  /** Returns the URL, without its query and without the secret of a share link. */
  @Override
  public String toString() {
    return name;
  }

  private Fetched fetch(Verifier verifier, @Nullable Path copy) throws IOException {
    Optional<Fetched> unanchored =
        request(
            answer ->
                hasAnchors(answer) ? Optional.empty() : Optional.of(read(answer, verifier, copy)));
    Fetched fetched = unanchored.isPresent() ? unanchored.get() : fetchAnchored(verifier, copy);
    HttpUrl page = route.page();
    JsonObject record = fetched.record().orElse(null);
    return page == null || record == null
        ? fetched
        : fetched.and(
            transport.send(
                get(page), Transport.Kind.REPEATABLE, answer -> PageChecks.of(answer, record)));
  }

  private static boolean hasAnchors(Answer answer) {
    return answer.response().isSuccessful() && answer.response().header("Aer1-Anchors") != null;
  }

  /** The anchors come first, so that a job that grows meanwhile has all that they cover. */
  private Fetched fetchAnchored(Verifier verifier, @Nullable Path copy) throws IOException {
    List<Anchor> anchors =
        transport.send(
            get(route.anchors()),
            Transport.Kind.REPEATABLE,
            answer -> {
              try {
                return Anchors.read(answer.requireSuccess().stream(ANCHORS_BYTES));
              } catch (FormatException e) {
                throw answer.bad("something other than the record's anchors");
              }
            });
    return request(answer -> read(answer, verifier.withAnchors(anchors), copy));
  }

  private <T> T request(Transport.Reader<T> reader) throws IOException {
    return transport.send(
        get(route.data()), streams() ? Transport.Kind.DOWNLOAD : Transport.Kind.REPEATABLE, reader);
  }

  private boolean streams() {
    return route.subject() == Route.Subject.JOB || route.subject() == Route.Subject.ANYTHING;
  }

  private Fetched read(Answer answer, Verifier verifier, @Nullable Path copy) throws IOException {
    long limit = streams() ? transport.timeouts.downloadBytes() : Answer.JSON_BYTES;
    try (InputStream in = kept(answer.requireSuccess().stream(limit), copy)) {
      Fetched read =
          streams()
              ? Fetched.ofStream(verifier.verify(in), route)
              : Fetched.ofRecord(in.readAllBytes(), route, verifier);
      answer.requireUnbroken();
      return answer.response().header("Aer1-Revoked") == null ? read : read.and(List.of(REVOKED));
    }
  }

  private static InputStream kept(InputStream body, @Nullable Path copy) throws IOException {
    if (copy == null) {
      return body;
    }
    try (OutputStream out = Files.newOutputStream(copy)) {
      body.transferTo(out);
    }
    return Files.newInputStream(copy);
  }

  private Request get(HttpUrl url) {
    return (owned ? transport.authorized(url) : new Request.Builder().url(url)).build();
  }
}
