package dev.aer1.fuzz;

import static dev.aer1.fuzz.Samples.JOB;
import static dev.aer1.fuzz.Samples.RECEIPTS;
import static dev.aer1.fuzz.Samples.TRUSTING;
import static dev.aer1.fuzz.Samples.text;
import static dev.aer1.fuzz.Samples.unlessRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.canonical.Sha256;
import dev.aer1.model.Anchor;
import dev.aer1.model.Commitment;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.server.pages.ReportFile;
import dev.aer1.verify.AnchorFinding;
import dev.aer1.verify.Anchors;
import dev.aer1.verify.CheckOutcome;
import dev.aer1.verify.Report;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.anchor.NostrEvents;
import dev.aer1.verify.anchor.Schnorr;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.CheckedJournal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a verifier is handed by someone whom it does not trust. */
class EvidenceTest {
  private static final Verifier SINGLE = TRUSTING.singleReceipt();
  private static final Verifier ANCHORED = TRUSTING.withAuthorities(authorities());
  private static final Commitment COMMITMENT =
      Commitment.of(JsonReader.record(Samples.bytes("commitment.json")));

  private static List<X509Certificate> authorities() {
    try {
      return Anchors.readCertificates(Samples.FOLDER.resolve("authority.pem"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void theSamplesVerifyUnchanged() throws IOException {
    List<Anchor> anchors = Anchors.read(Samples.FOLDER.resolve("anchors.jsonl"));

    assertThat(ANCHORED.withAnchors(anchors).withCommitment(COMMITMENT).verify(JOB).verdict())
        .isEqualTo(Verdict.VERIFIED);
  }

  static Stream<Arguments> journals() {
    String spread = JsonForm.pretty(RECEIPTS.get(0).toJson());
    return Samples.seeds(text("job.jsonl"), spread + "\r\n" + spread);
  }

  @MethodSource("journals")
  @FuzzTest
  void onlyTheSignedJournalIsVerified(byte[] input) throws Exception {
    CheckedJournal journal = CheckedJournal.of(() -> new ByteArrayInputStream(input), TRUSTING);
    if (journal.report().isVerified()) {
      assertThat(Samples.receipts(input))
          .map(EvidenceTest::canonical)
          .isEqualTo(RECEIPTS.stream().map(EvidenceTest::canonical).toList());
    }
    if (journal.report().kind() == Report.Kind.JOURNAL) {
      try (Stream<Call> calls = journal.calls()) {
        calls.forEach(EvidenceTest::readAll);
      }
    }
  }

  static Stream<Arguments> records() {
    String receipt = canonical(RECEIPTS.get(1));
    return Samples.seeds(
        receipt,
        "{\"receipt\":" + receipt + "}",
        text("timeline.json"),
        text("workflow.json"),
        "{\"kind\":\"zambo_handover\",\"receipts\":[" + receipt + "]}");
  }

  @MethodSource("records")
  @FuzzTest
  void onlyASignedRecordIsVerified(byte[] input) {
    assertThat(Verifier.keyless().verify(input).isVerified()).isFalse();
    Report report = SINGLE.verify(input);
    assertThat(JsonReader.read(JsonForm.LOSSLESS.write(report.toJson())))
        .isEqualTo(report.toJson());
    if (report.isVerified() && report.kind() == Report.Kind.RECEIPT) {
      assertThat(Samples.receipts(input))
          .map(EvidenceTest::canonical)
          .isSubsetOf(RECEIPTS.stream().map(EvidenceTest::canonical).toList());
    }
  }

  static Stream<Arguments> payloads() {
    return Samples.seeds(
        RECEIPTS.stream()
            .map(receipt -> JsonForm.RFC_8785.text(Call.of(receipt).payload()))
            .toArray(String[]::new));
  }

  /** Chance never gives a payload its right hash, so this target does. */
  @MethodSource("payloads")
  @FuzzTest
  void anotherPayloadIsReadButNotVerified(byte[] payload) throws Exception {
    JsonObject record =
        RECEIPTS
            .get(1)
            .toJson()
            .with("canonical_bytes", new JsonString(Base64.getEncoder().encodeToString(payload)))
            .with(
                "output_hash",
                new JsonString(
                    "sha256:" + HexFormat.of().formatHex(Sha256.newDigest().digest(payload))));

    assertThat(SINGLE.verify(JsonForm.RFC_8785.write(record)).isVerified())
        .isEqualTo(record.equals(RECEIPTS.get(1).toJson()));
    unlessRefused(() -> Receipt.of(record)).map(Call::of).ifPresent(EvidenceTest::readAll);
  }

  static Stream<Arguments> commitments() {
    return Samples.seeds(text("commitment.json"));
  }

  @MethodSource("commitments")
  @FuzzTest
  void onlyTheJobsOwnCommitmentMatches(byte[] input) throws Exception {
    Optional<Commitment> read = unlessRefused(() -> Commitment.of(JsonReader.record(input)));
    if (read.isPresent() && TRUSTING.withCommitment(read.get()).verify(JOB).isVerified()) {
      assertThat(read.get())
          .usingRecursiveComparison()
          .ignoringFields("publishedAt")
          .isEqualTo(COMMITMENT);
    }
  }

  static Stream<Arguments> anchors() {
    Anchor.Subject subject =
        new Anchor.Prefix(3, TRUSTING.verify(JOB).job().orElseThrow().rootHash());
    JsonObject event =
        NostrEvents.sign(
            subject,
            Instant.parse("2027-01-04T09:30:00Z"),
            new Schnorr("k".repeat(32).getBytes(UTF_8)));
    Anchor.Answer answer = new Anchor.Answer("wss://relay.example", Anchor.Reply.NONE, "");
    Anchor nostr = new Anchor(subject, new Anchor.Nostr(event, List.of(answer)));
    return Samples.seeds(text("anchors.jsonl"), new String(Anchors.line(nostr), UTF_8));
  }

  @MethodSource("anchors")
  @FuzzTest
  void anAnchorProvesOnlyWhatItsAuthoritySigned(byte[] input) throws Exception {
    Optional<List<Anchor>> anchors =
        unlessRefused(() -> Anchors.read(new ByteArrayInputStream(input)));
    if (anchors.isPresent()) {
      assertOnlyTheTrueOneHolds(anchors.get());
    }
  }

  static Stream<Arguments> tokens() throws IOException {
    Anchor.Timestamp proof = (Anchor.Timestamp) trueAnchor().proof();
    return Stream.of(Arguments.of((Object) Base64.getDecoder().decode(proof.token())));
  }

  @MethodSource("tokens")
  @FuzzTest
  void aTimestampProvesOnlyWhatItsAuthoritySigned(byte[] token) throws Exception {
    Optional<Anchor.Timestamp> proof =
        unlessRefused(
            () ->
                new Anchor.Timestamp(
                    "https://tsa.example", Base64.getEncoder().encodeToString(token)));
    if (proof.isPresent()) {
      assertOnlyTheTrueOneHolds(List.of(new Anchor(trueAnchor().subject(), proof.get())));
    }
  }

  static Stream<Arguments> reports() throws IOException {
    byte[] html = ReportFile.of(new ByteArrayInputStream(JOB), List.of(Samples.KEY)).toHtml();
    // The style and the script are most of a page, and none of what is read.
    return Samples.seeds(
        new String(html, UTF_8).replaceAll("(?s)<(style|script)( type=\"module\")?>.*?</\\1>", ""));
  }

  @MethodSource("reports")
  @FuzzTest
  void aReportGivesAJournalThatIsJudgedLikeAnyOther(byte[] html) throws Exception {
    Optional<ReportFile> report =
        unlessRefused(() -> ReportFile.read(new ByteArrayInputStream(html)));
    if (report.isPresent()) {
      onlyTheSignedJournalIsVerified(report.get().journal().readAllBytes());
    }
  }

  @MethodSource("journals")
  @FuzzTest
  void aReportOfAnyJournalKeepsItsVerdict(byte[] input) throws Exception {
    Optional<ReportFile> made =
        unlessRefused(() -> ReportFile.of(new ByteArrayInputStream(input), List.of(Samples.KEY)));
    if (made.isPresent()) {
      ReportFile read = ReportFile.read(new ByteArrayInputStream(made.get().toHtml()));
      assertThat(TRUSTING.verify(read.journal()).verdict())
          .isEqualTo(TRUSTING.verify(input).verdict());
    }
  }

  private static Anchor trueAnchor() throws IOException {
    return Anchors.read(Samples.FOLDER.resolve("anchors.jsonl")).get(0);
  }

  private static void assertOnlyTheTrueOneHolds(List<Anchor> anchors) throws IOException {
    for (AnchorFinding finding : ANCHORED.withAnchors(anchors).verify(JOB).anchors()) {
      if (finding.outcome() == CheckOutcome.VERIFIED) {
        assertThat(finding)
            .isEqualTo(ANCHORED.withAnchors(List.of(trueAnchor())).verify(JOB).anchors().get(0));
      }
    }
  }

  private static String canonical(Receipt receipt) {
    return JsonForm.RFC_8785.text(receipt.toJson());
  }

  private static void readAll(Call call) {
    assertThat(
            List.of(
                call.id(),
                call.outcome(),
                call.startedAt(),
                call.duration(),
                call.claimedDuration(),
                call.parent(),
                call.executor(),
                call.issuer(),
                call.inputs(),
                call.outputs(),
                call.error(),
                call.attributes(),
                call.marks(),
                call.isLate(),
                call.toString()))
        .doesNotContainNull();
  }
}
