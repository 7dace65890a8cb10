package dev.aer1.verify;

import static dev.aer1.verify.CheckOutcome.ABSENT;
import static dev.aer1.verify.CheckOutcome.NOT_CHECKED;
import static dev.aer1.verify.CheckOutcome.UNRESOLVABLE;
import static dev.aer1.verify.CheckOutcome.VERIFIED;
import static dev.aer1.verify.Fixtures.TIME;
import static dev.aer1.verify.Fixtures.TRUSTING;
import static dev.aer1.verify.Fixtures.gist;
import static dev.aer1.verify.Fixtures.job;
import static dev.aer1.verify.Fixtures.publicJson;
import static dev.aer1.verify.Fixtures.set;
import static dev.aer1.verify.Fixtures.text;
import static dev.aer1.verify.Fixtures.verify;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import dev.aer1.model.Link;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.testing.PublicData;
import dev.aer1.verify.anchor.NostrEvents;
import dev.aer1.verify.anchor.Schnorr;
import dev.aer1.verify.line.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bouncycastle.crypto.prng.FixedSecureRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NostrAnchorTest {
  private static final HexFormat HEX = HexFormat.of();
  private static final Schnorr AUTHOR = new Schnorr(new byte[] {7});
  private static final String BUNDLE = "hosted/handover-60b51198.json";

  private final List<JsonObject> job = job(5);

  static Anchor.Prefix prefix(List<JsonObject> job, int n) {
    return new Anchor.Prefix(n, Hashes.entryDigest(Receipt.of(job.get(n - 1))));
  }

  private static Anchor anchor(Anchor.Subject subject) {
    return anchor(subject, NostrEvents.sign(subject, Instant.parse(TIME), AUTHOR));
  }

  private static Anchor anchor(Anchor.Subject subject, JsonObject event) {
    return new Anchor(
        subject,
        new Anchor.Nostr(
            event, List.of(new Anchor.Answer("wss://listed.invalid", Anchor.Reply.ACCEPTED, ""))));
  }

  private static JsonObject event(Anchor anchor) {
    return ((Anchor.Nostr) anchor.proof()).event();
  }

  private record Holding(String name, List<JsonObject> events) implements Relay {
    @Override
    public List<JsonObject> fetch(Set<String> eventIds) {
      return events;
    }
  }

  private static List<Relay> holding(JsonObject... events) {
    return List.of(new Holding("a relay", List.of(events)));
  }

  private static Report check(Anchor anchor, List<JsonObject> lines) {
    return verify(TRUSTING.withAnchors(List.of(anchor)), lines);
  }

  @Test
  void theBip340VectorsPass() throws IOException {
    List<String> rows = Files.readAllLines(PublicData.path("vectors/bip340/test-vectors.csv"));
    int signed = 0;
    for (String row : rows.subList(1, rows.size())) {
      String[] cell = row.split(",", -1);
      byte[] message = HEX.parseHex(cell[4]);
      assertThat(Schnorr.verify(HEX.parseHex(cell[2]), message, HEX.parseHex(cell[5])))
          .as(cell[0])
          .isEqualTo(cell[6].equals("TRUE"));
      if (!cell[1].isEmpty()) {
        Schnorr key = new Schnorr(HEX.parseHex(cell[1]));
        assertThat(key.publicKey()).isEqualTo(HEX.parseHex(cell[2]));
        assertThat(key.sign(message, new FixedSecureRandom(HEX.parseHex(cell[3]))))
            .isEqualTo(HEX.parseHex(cell[5]));
        signed++;
      }
    }
    assertThat(List.of(rows.size() - 1, signed)).containsExactly(19, 8);
  }

  @Test
  void theDerivedEventsAreReproducedFromTheirAuthorAndContent() throws IOException {
    JsonArray events =
        (JsonArray)
            JsonReader.read(
                Files.readAllBytes(
                    PublicData.path("vectors/hosted/derived-nostr-events-unsigned.json")));
    assertThat(events.items()).hasSize(4);
    for (Json item : events.items()) {
      JsonObject event = (JsonObject) item;
      assertThat(NostrEvents.unsigned(event.string("pubkey").get(), event.string("content").get()))
          .isEqualTo(event);
    }
  }

  @Test
  void theBundlesSignedEventHoldsOfflineAndIsVerifiedOnlyOnARelay() throws IOException {
    JsonObject bundle = publicJson(BUNDLE);
    JsonObject event = bundle.object("workflow_receipt").object("_anchor_event");

    Report offline = verify(Verifier.keyless(), bundle);
    assertThat(offline.verdict()).isEqualTo(Verdict.INTACT);
    assertThat(offline.anchors())
        .singleElement()
        .asString()
        .startsWith("not checked")
        .contains("id, signature and digest hold");

    Report online = verify(Verifier.keyless().withRelays(holding(event)), bundle);
    assertThat(online.verdict()).isEqualTo(Verdict.INTACT);
    assertThat(online.anchors()).extracting(AnchorFinding::outcome).containsExactly(VERIFIED);
  }

  @Test
  void aReceiptsEventIsInTheHostedLayout() throws IOException {
    JsonObject closing = publicJson(BUNDLE).object("workflow_receipt");
    JsonObject ours =
        NostrEvents.sign(
            new Anchor.Fingerprint(closing.string("id").get(), closing.string("output_hash").get()),
            Instant.parse(closing.string("timestamp").get()),
            AUTHOR);
    assertThat(ours.without("id").without("sig").without("pubkey"))
        .isEqualTo(closing.object("_anchor_event").without("id").without("sig").without("pubkey"));
  }

  @Test
  void aHostedAnchorIsReportedAndNeverChangesTheVerdict() throws IOException {
    JsonObject receipt = publicJson("hosted/api-v1-receipt-e9106453.json");
    Map<JsonObject, String> expected =
        Map.of(
            receipt,
            "not checked: .* id and digest hold and its signature is not at hand.*",
            publicJson("hosted/api-v2-verify-2e9ebf1f.json"),
            "not checked: .* pubkey is not legible",
            publicJson("aer1/base/test-vectors/valid/legacy-real-2.json"),
            "not checked: .* id and digest hold.*",
            set(receipt, "anchor/event_id", Link.GENESIS),
            "verification failed: .* event_id does not follow.*",
            set(publicJson(BUNDLE), "workflow_receipt/_anchor_event/sig", "1".repeat(128)),
            "verification failed: .* signature does not hold");
    expected.forEach(
        (input, line) -> {
          Report report = verify(Verifier.keyless(), input);
          assertThat(report.verdict()).isEqualTo(Verdict.INTACT);
          assertThat(report.anchors()).singleElement().asString().matches(line);
        });
  }

  @Test
  void anOfflineCheckNeverVerifiesAnAnchor() {
    Report report = check(anchor(prefix(job, 5)), job);
    assertThat(report.verdict()).isEqualTo(Verdict.VERIFIED);
    assertThat(report.anchors()).extracting(AnchorFinding::outcome).containsExactly(NOT_CHECKED);
    assertThat(report.anchors().get(0).online()).isFalse();
  }

  @Test
  void anEarlierHeadChecksThatPrefixAndTheReportGivesItsLength() {
    Anchor third = anchor(prefix(job, 3));
    Verifier verifier = TRUSTING.withAnchors(List.of(third)).withRelays(holding(event(third)));
    JsonObject reported = (JsonObject) verify(verifier, job).toJson().array("anchors").get(0);
    assertThat(reported.string("outcome")).contains("verified");
    assertThat(reported.integer("entries")).hasValue(3);

    Fixtures later = new Fixtures().calls(3);
    later.outputs = new JsonString("rewritten");
    assertThat(verify(verifier, later.calls(1).close()).verdict()).isEqualTo(Verdict.VERIFIED);
  }

  @Test
  void aJobThatIsCutShortOrRewrittenWithTheTrueKeyFails() {
    Anchor whole = anchor(prefix(job, 5));
    for (int kept = 0; kept < 4; kept++) {
      Fixtures rewrite = new Fixtures().calls(kept);
      rewrite.outputs = new JsonString("rewritten");
      List<JsonObject> rewritten = rewrite.calls(4 - kept).close();
      assertThat(verify(TRUSTING, rewritten).isVerified()).isTrue();
      assertThat(check(whole, rewritten).toString()).startsWith("failed").contains("rewritten");
      assertThat(check(whole, job.subList(0, kept + 1)).toString())
          .startsWith("failed")
          .contains("cut short");
      assertThat(gist(check(whole, job(kept + 1)))).isEqualTo("failed anchor");
    }
  }

  @Test
  void anotherJobsAnchorFailsAndSoDoesAnExcerpt() {
    Fixtures other = new Fixtures();
    other.jobId = "job-2";
    assertThat(gist(check(anchor(prefix(other.calls(4).close(), 5)), job)))
        .isEqualTo("failed anchor");
    assertThat(check(anchor(prefix(job, 5)), job.subList(4, 5)).toString())
        .startsWith("failed")
        .contains("from its first line");
  }

  @Test
  void aCopyWithoutPayloadsStillMatches() {
    Report report =
        check(
            anchor(prefix(job, 5)),
            job.stream().map(line -> line.without("canonical_bytes")).toList());
    assertThat(report.verdict()).isEqualTo(Verdict.INTACT);
    assertThat(report.anchors().get(0).reason()).contains("digest hold");
  }

  @Test
  void aReceiptsAnchorIsMatchedAloneAndInsideItsJob() {
    Anchor second = anchor(Anchor.Fingerprint.of(Receipt.of(job.get(1))));
    Verifier verifier = TRUSTING.withAnchors(List.of(second)).withRelays(holding(event(second)));
    assertThat(verify(verifier, job).isVerified()).isTrue();
    assertThat(verifier.verify(Receipt.of(job.get(1))).isVerified()).isTrue();
    assertThat(verifier.verify(Receipt.of(job.get(2))).toString())
        .startsWith("failed")
        .contains("not in the input");

    Fixtures rewrite = new Fixtures();
    rewrite.outputs = new JsonString("rewritten");
    assertThat(verify(verifier, rewrite.calls(4).close()).toString())
        .startsWith("failed")
        .contains("another output hash");
  }

  @Test
  void aChangeToAnyMemberOfTheEventFails() {
    Anchor.Prefix whole = prefix(job, 5);
    JsonObject event = event(anchor(whole));
    JsonObject other =
        NostrEvents.sign(prefix(job, 4), Instant.EPOCH, new Schnorr(new byte[] {8}))
            .with("kind", JsonNumber.of(2));
    for (int i = 0; i < event.size(); i++) {
      String name = event.name(i);
      assertThat(gist(check(anchor(whole, event.with(name, other.get(name))), job)))
          .as(name)
          .isEqualTo("failed anchor");
    }
    assertThat(check(anchor(whole, event(anchor(prefix(job, 4)))), job).toString())
        .contains("about another digest");
  }

  @Test
  void namedRelaysThatLackTheEventLeaveTheJobIntactUnlessALongerAnchorIsThere() {
    Anchor early = anchor(prefix(job, 2));
    Anchor late = anchor(prefix(job, 5));
    Verifier verifier = TRUSTING.withAnchors(List.of(early, late));

    Report lacksLate = verify(verifier.withRelays(holding(event(early))), job);
    assertThat(gist(lacksLate)).isEqualTo("intact anchor");
    assertThat(lacksLate.anchors())
        .extracting(AnchorFinding::outcome)
        .containsExactly(VERIFIED, UNRESOLVABLE);
    assertThat(verify(verifier.withRelays(holding(event(late))), job).isVerified()).isTrue();
    assertThat(verify(TRUSTING.withRelays(holding()), job).reasons())
        .extracting(Finding::outcome)
        .containsExactly(ABSENT);
  }

  @Test
  void aFileGivesTheSameAnchorsHoweverItIsSaved(@TempDir Path folder) throws IOException {
    Anchor published = anchor(prefix(job, 5));
    Anchor pending = new Anchor(published.subject(), new Anchor.Nostr(event(published), List.of()));
    String text =
        new String(Anchors.line(pending), UTF_8) + new String(Anchors.line(published), UTF_8);
    Path file = folder.resolve("anchors");
    for (String saved :
        List.of(
            text,
            "\uFEFF" + text.replace("\n", "\r\n\r\n"),
            text.strip(),
            JsonForm.pretty(published.toJson()))) {
      assertThat(Anchors.read(Files.writeString(file, saved))).containsExactly(published);
    }
    Map.of(
            "",
            "no anchor",
            text(job),
            "line 1: this is not an anchor",
            text.replace("aer1-anchor/1", "aer1-anchor/2"),
            "schema_version",
            text.substring(0, 90),
            "not JSON")
        .forEach(
            (bad, message) ->
                assertThatThrownBy(() -> Anchors.read(Files.writeString(file, bad)))
                    .isInstanceOf(FormatException.class)
                    .hasMessageContainingAll(file.toString(), message));
  }
}
