package dev.aer1.verify;

import static dev.aer1.verify.Fixtures.KEY;
import static dev.aer1.verify.Fixtures.OTHER_KEY;
import static dev.aer1.verify.Fixtures.TIME;
import static dev.aer1.verify.Fixtures.TRUSTING;
import static dev.aer1.verify.Fixtures.codes;
import static dev.aer1.verify.Fixtures.edit;
import static dev.aer1.verify.Fixtures.gist;
import static dev.aer1.verify.Fixtures.id;
import static dev.aer1.verify.Fixtures.job;
import static dev.aer1.verify.Fixtures.posingAs;
import static dev.aer1.verify.Fixtures.set;
import static dev.aer1.verify.Fixtures.text;
import static dev.aer1.verify.Fixtures.verify;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.model.Commitment;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.hosted.HostedRecords;
import dev.aer1.verify.line.Hashes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JournalVerificationTest {
  private final List<JsonObject> five = job(5);
  private final Verifier keyless = Verifier.keyless();
  private final Verifier both = Verifier.trusting(KEY.publicKey(), OTHER_KEY.publicKey());

  @Test
  void aClosedJobIsVerifiedWithItsKeyAndIntactWithout() {
    JsonObject json = verify(TRUSTING, five).toJson();
    assertThat(text(json.without("checks")))
        .isEqualTo(
            "{\"closed\":true,\"entries\":5,\"job_id\":\"job-1\",\"kind\":\"journal\",\"root_hash\":\"%s\",\"signers\":[{\"issuer\":\"Acme\",\"key_id\":\"%s\",\"self_declared\":true,\"trusted\":true}],\"verdict\":\"verified\"}",
            rootHash(five), KEY.publicKey().id());
    assertThat(gist(verify(keyless, five))).isEqualTo("intact signature");
  }

  @Test
  void aCutTailIsIncompleteACutFrontFailsAndNothingIsUnreadable() {
    Report tail = verify(TRUSTING, five.subList(0, 3));
    Report front = verify(TRUSTING, five.subList(2, 5));
    Report empty = verify(TRUSTING, "");
    assertThat(
            Stream.of(tail, front, empty)
                .map(report -> gist(report) + " " + report.verdict().exitCode()))
        .containsExactly("intact closed 3", "failed seq at 1 1", "unreadable empty 2");
    assertThat(gist(verify(TRUSTING.withCommitment(commitment()), five.subList(0, 3))))
        .isEqualTo("failed commitment");
  }

  @Test
  void aCommitmentShowsAJobThatItsOwnIssuerRewrote() {
    Fixtures again = new Fixtures();
    again.outputs = new JsonString("otherwise");
    Verifier committed = TRUSTING.withCommitment(commitment());
    assertThat(gist(verify(committed, five))).isEqualTo("verified");
    assertThat(gist(verify(committed, again.calls(4).close()))).isEqualTo("failed commitment");
    assertThat(gist(verify(committed, new Fixtures().loose()))).isEqualTo("failed commitment");
    assertThat(
            gist(
                verify(
                    TRUSTING
                        .singleReceipt()
                        .withCommitment(new Commitment("job-1", rootHash(five), 1, TIME)),
                    five.get(4))))
        .isEqualTo("failed commitment");
  }

  @Test
  void aJobSignedAnewOrStrippedFailsWithAPinnedKeyAndIsOnlyIntactWithout() {
    Fixtures forger = new Fixtures();
    forger.signer = OTHER_KEY;
    forger.editRecord = record -> set(record, "signature/jwk", OTHER_KEY.publicKey().toJwk());
    List<JsonObject> resigned = forger.calls(4).close();
    List<JsonObject> stripped = five.stream().map(line -> line.without("signature")).toList();
    assertThat(gist(verify(TRUSTING, resigned))).isEqualTo("failed unknown_key at 1");
    assertThat(gist(verify(TRUSTING, stripped))).isEqualTo("failed signature at 1");
    assertThat(verify(keyless, resigned).verdict()).isEqualTo(Verdict.INTACT);
    assertThat(verify(keyless, stripped).verdict()).isEqualTo(Verdict.INTACT);
    assertThat(gist(verify(keyless, edit(five, 2, line -> line.without("signature")))))
        .isEqualTo("failed prev_seal at 3");
  }

  @Test
  void rotationIsNoForgeryAndRevokedAndUnknownKeysEachHaveTheirReason() {
    Fixtures writer = new Fixtures().calls(2);
    writer.signer = OTHER_KEY;
    List<JsonObject> rotated = writer.calls(2).close();
    Trust trust = Trust.of(KEY.publicKey(), OTHER_KEY.publicKey());
    assertThat(verify(both, rotated).signers()).hasSize(2);
    assertThat(gist(verify(both, rotated))).isEqualTo("verified");
    assertThat(gist(verify(TRUSTING, rotated))).isEqualTo("failed unknown_key at 3");
    assertThat(
            gist(verify(Verifier.trusting(trust.revoking(KEY.publicKey()).plus(trust)), rotated)))
        .isEqualTo("failed revoked_key at 1");
    assertThatThrownBy(() -> Verifier.trusting()).hasMessageContaining("at least one key");
  }

  @Test
  void oneTrustedKeyCannotVouchForLinesThatItForgedInAnothersName() {
    Fixtures writer = new Fixtures().calls(1);
    writer.signer = posingAs(KEY.publicKey());
    writer.calls(2).signer = OTHER_KEY;
    assertThat(gist(verify(both, writer.calls(1).close()))).isEqualTo("failed signature at 2");
  }

  @Test
  void theFirstForgedLineIsNamedThoughAllAfterItWereRelinked() {
    for (int first = 1; first <= 9; first++) {
      Fixtures writer = new Fixtures().calls(first - 1);
      writer.signer = posingAs(KEY.publicKey());
      Report report = verify(TRUSTING, writer.calls(9 - first).close());
      assertThat(gist(report)).isEqualTo("failed signature at " + first);
      assertThat(report.reasons()).hasSize(1);
    }
  }

  @Test
  void theFirstForgedLineIsFoundInALongStreamThatCanBeReadOnlyOnce() {
    Fixtures writer = new Fixtures();
    writer.editRecord = record -> set(record, "note", "x".repeat(50_000));
    writer.calls(100).signer = posingAs(KEY.publicKey());
    Report report = verify(TRUSTING, writer.calls(100).close());
    assertThat(gist(report)).isEqualTo("failed signature at 101");
    assertThat(report.reasons()).singleElement().extracting(Finding::count).isEqualTo(1L);
  }

  @Test
  void anAddedMemberIsBlamedOnItsOwnLine() {
    List<JsonObject> added = edit(five, 3, line -> set(line, "approved_by", "the board"));
    assertThat(verify(TRUSTING, added).reasons())
        .singleElement()
        .hasToString(
            "line 3: the signature does not match: the receipt was changed after key "
                + KEY.publicKey().id()
                + " signed it, or that key never did [signature]");
    assertThat(gist(verify(keyless, added))).isEqualTo("failed prev_seal at 4");
  }

  @Test
  void membersThatWereSignedAreIgnoredIfUnknown() {
    Fixtures writer = new Fixtures();
    writer.editRecord =
        record ->
            set(
                set(set(record, "receipt/a", "b"), "chain/later", "c"),
                "kind",
                HostedRecords.BUNDLE_KIND);
    assertThat(gist(verify(TRUSTING, writer.calls(2).close()))).isEqualTo("verified");
  }

  @Test
  void aRepeatedMemberFailsInAnySpellingEvenOnALastLineWithoutItsLineFeed() {
    for (String name : List.of("tool", "\\u0074ool")) {
      String last = "{\"" + name + "\":{}," + text(five.get(4)).substring(1);
      assertThat(gist(verify(TRUSTING, text(five.subList(0, 4)) + last)))
          .isEqualTo("failed duplicate_member at 5");
    }
  }

  @Test
  void aNumberInAnotherSpellingFails() {
    assertThat(gist(verify(TRUSTING, text(five).replace("\"seq\":3", "\"seq\":3.0"))))
        .isEqualTo("failed number at 3");
  }

  @Test
  void aChainThatIsNoObjectIsNeverALoneVerifiedReceipt() {
    Fixtures writer = new Fixtures();
    writer.editRecord = record -> set(record, "chain", JsonLiteral.NULL);
    assertThat(gist(verify(TRUSTING, writer.loose()))).isEqualTo("failed chain");
    assertThat(gist(verify(TRUSTING, five.get(2).without("chain")))).isEqualTo("failed signature");
  }

  @Test
  void aSignedRecordMustSayWhatItsPayloadSays() {
    Map.of(
            "id", id(99),
            "created_at", "2020-01-01T00:00:00Z",
            "tool/version", "2",
            "entry/kind", "start",
            "entry/call_id", id(99),
            "provenance_class", "LOGGED BY AGENT",
            "receipt_schema_version", "0.3")
        .forEach(
            (path, value) -> {
              Fixtures writer = new Fixtures();
              writer.editRecord = record -> set(record, path, value);
              assertThat(gist(verify(TRUSTING, writer.loose())))
                  .as(path)
                  .isEqualTo("failed binding");
            });
    Map.of("issuer_claims/profile", "failed profile", "issuer_claims/issuer", "failed issuer")
        .forEach(
            (path, gist) -> {
              Fixtures writer = new Fixtures();
              writer.editPayload = payload -> set(payload, path, "other");
              assertThat(gist(verify(TRUSTING, writer.loose()))).isEqualTo(gist);
            });
  }

  @Test
  void onlyTheIssuerOfLineOneMayCloseEvenWithPayloadsWithheld() {
    Fixtures writer = new Fixtures().calls(1);
    writer.issuer = "Partner";
    List<JsonObject> lines = writer.calls(1).close();
    assertThat(gist(verify(TRUSTING, lines))).isEqualTo("failed closing_issuer at 3");
    assertThat(gist(verify(TRUSTING, withheld(lines)))).isEqualTo("failed closing_issuer at 3");

    writer = new Fixtures().calls(1);
    writer.issuer = "Partner";
    writer.calls(1).issuer = "Acme";
    assertThat(gist(verify(TRUSTING, writer.close()))).isEqualTo("verified");
  }

  @Test
  void aKeyThatIsTiedToAnIssuerSignsForNoOther() {
    Verifier acme = Verifier.trusting(Trust.issuer("Acme", KEY.publicKey()));
    Verifier other =
        Verifier.trusting(Trust.issuer("Other", KEY.publicKey()).plus(Trust.of(KEY.publicKey())));
    assertThat(verify(acme, five).signers())
        .containsExactly(new Report.Signatory(KEY.publicKey().id(), "Acme", true, false));
    assertThat(gist(verify(other, five))).isEqualTo("failed issuer at 1");
    assertThat(gist(verify(other, withheld(five)))).isEqualTo("failed issuer at 1");
    assertThat(gist(verify(acme, withheld(five)))).isEqualTo("intact withheld at 1");
  }

  @Test
  void aWithheldPayloadLeavesTheJobIntactAndItsLineProtected() {
    assertThat(gist(verify(TRUSTING, edit(five, 2, line -> line.without("canonical_bytes")))))
        .isEqualTo("intact withheld at 2");
    assertThat(
            gist(
                verify(
                    TRUSTING, edit(withheld(five), 2, line -> set(line, "entry/kind", "start")))))
        .isEqualTo("failed signature at 2");
    assertThat(
            gist(
                verify(
                    TRUSTING,
                    edit(five, 2, line -> set(line, "canonical_bytes", JsonLiteral.NULL)))))
        .isEqualTo("failed canonical_bytes at 2");
    assertThat(gist(verify(keyless, edit(withheld(five), 5, line -> line.without("signature")))))
        .isEqualTo("failed canonical_bytes at 5");
    assertThat(gist(verify(TRUSTING, new Fixtures().loose().without("canonical_bytes"))))
        .isEqualTo("intact withheld");
  }

  @Test
  void oneLineOfAJobIsVerifiedOnlyWhenAskedForAsAReceipt() {
    for (JsonObject line : List.of(five.get(0), five.get(2), five.get(4), job(1).get(0))) {
      assertThat(verify(TRUSTING, line).verdict()).isEqualTo(Verdict.INTACT);
      assertThat(gist(verify(TRUSTING.singleReceipt(), line))).isEqualTo("verified");
      assertThat(gist(TRUSTING.verify(Receipt.of(line)))).isEqualTo("verified");
    }
    assertThat(verify(TRUSTING, five.get(4)).job().orElseThrow().closed()).isFalse();
    assertThat(gist(verify(TRUSTING.singleReceipt(), five.subList(1, 5))))
        .isEqualTo("failed seq at 1");
  }

  @Test
  void looseReceiptsAreEachCheckedAndAtBestIntact() {
    Fixtures writer = new Fixtures();
    List<JsonObject> loose = List.of(writer.loose(), writer.loose(), writer.loose());
    assertThat(gist(verify(TRUSTING, loose.get(0)))).isEqualTo("verified");
    assertThat(gist(verify(TRUSTING, loose))).isEqualTo("intact loose_receipts");
    for (int seq = 1; seq <= 3; seq++) {
      assertThat(gist(verify(TRUSTING, edit(loose, seq, line -> set(line, "a", "b")))))
          .isEqualTo("failed signature at " + seq);
    }
  }

  @Test
  void aSoundLooseReceiptCannotBeSlippedIntoAJob() {
    for (int at = 0; at <= 5; at++) {
      List<JsonObject> lines = new ArrayList<>(five);
      lines.add(at, new Fixtures().loose());
      Report report = verify(TRUSTING, lines);
      assertThat(codes(report)).containsExactly(at == 5 ? "after_close" : "chain");
      assertThat(report.reasons().get(0).line()).isEqualTo(at + 1);
    }
  }

  @Test
  void nothingButWhiteSpaceMayFollowTheClosingLine() {
    Fixtures writer = new Fixtures().calls(1);
    writer.close();
    assertThat(gist(verify(TRUSTING, writer.close()))).isEqualTo("failed after_close at 3");
    for (String more : List.of("x", "{", "{}\n", "\0", text(five))) {
      assertThat(gist(verify(TRUSTING, text(five) + more))).isEqualTo("failed after_close at 6");
    }
  }

  @Test
  void linesOfTwoJobsDoNotMix() {
    Fixtures writer = new Fixtures().calls(2);
    writer.jobId = "job-2";
    assertThat(gist(verify(TRUSTING, writer.close()))).isEqualTo("failed job_id at 3");
  }

  @Test
  void digestsAreGivenOnlyAsFarAsTheChainHolds() {
    Report report =
        verify(
            TRUSTING.withDigestsAt(List.of(2L, 4L, 9L)),
            edit(five, 3, line -> set(line, "canonical_bytes", "e30=")));
    assertThat(report.digestAt(2)).contains(rootHash(five.subList(0, 2)));
    assertThat(report.digestAt(4)).isEmpty();
    assertThat(report.digestAt(9)).isEmpty();
  }

  @Test
  void aReportStaysSmallWhenEveryLineIsBad() {
    List<JsonObject> lines = new ArrayList<>(job(600));
    Collections.reverse(lines);
    Report report = verify(TRUSTING, lines);
    assertThat(report.checks())
        .hasSizeLessThan(60)
        .anyMatch(found -> found.check().equals("more") && found.count() > 100);
    assertThat(report.job().orElseThrow().entries()).isEqualTo(600);
  }

  @Test
  void trustNamesTheFaultOfOneLine() {
    Trust trust = Trust.of(KEY.publicKey());
    JsonObject line = five.get(2);
    assertThat(trust.fault(Receipt.of(line))).isEmpty();
    assertThat(trust.fault(Receipt.of(set(line, "a", "b"))).orElseThrow())
        .contains("signature does not match");
    assertThat(trust.fault(Receipt.of(set(line, "canonical_bytes", "e30="))).orElseThrow())
        .contains("output_hash");
    assertThat(trust.revoking(KEY.publicKey()).fault(Receipt.of(line)).orElseThrow())
        .contains("revoked");
  }

  private Commitment commitment() {
    return new Commitment("job-1", rootHash(five), 5, TIME);
  }

  private static String rootHash(List<JsonObject> lines) {
    return Hashes.entryDigest(Receipt.of(lines.get(lines.size() - 1)));
  }

  private static List<JsonObject> withheld(List<JsonObject> lines) {
    return lines.stream().map(line -> line.without("canonical_bytes")).toList();
  }
}
