package dev.aer1.server.pages;

import static dev.aer1.server.pages.Jobs.REFUND;
import static dev.aer1.server.pages.Jobs.editLine;
import static dev.aer1.server.pages.Jobs.editLines;
import static dev.aer1.server.pages.Jobs.editRecord;
import static dev.aer1.server.pages.Jobs.payload;
import static dev.aer1.server.pages.Jobs.withPayload;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.canonical.Sha256;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Report;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.line.Hashes;
import java.util.Base64;
import java.util.Collections;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The script and the Java verifier give one verdict, at one entry, under one rule. */
class AgreementTest extends InABrowser {
  static Stream<Arguments> journals() {
    String open = editLines(REFUND, lines -> lines.remove(12));
    return Stream.of(
        arguments("verified", REFUND),
        arguments("verified", "\ufeff" + REFUND.replace("\n", "\r\n\r\n")),
        arguments("verified", REFUND.strip()),
        arguments(
            "verified",
            editLines(
                REFUND, lines -> lines.replaceAll(line -> JsonForm.pretty(Jobs.parse(line))))),
        arguments("verified", Jobs.byTwoKeys()),
        arguments(
            "verified",
            Jobs.record(
                "é",
                job ->
                    ReceiptingToolWrapper.of(job)
                        .call(Tool.of("é\u007f\u2028😀\"\\"), 1e-7, () -> 1e21))),
        arguments(
            "verified",
            signedWith(
                    "x",
                    "{\"😀\":9007199254740991,\"\\uffff\":1000000000000000000000,\"__proto__\":[],\"10\":1,\"9\":2}")
                .replace(":1e+21", ":1" + "0".repeat(21))),
        arguments("closed", open),
        arguments("closed", editLines(REFUND, lines -> lines.subList(1, 13).clear())),
        arguments("torn_line", open + "{\"canonical_by"),
        arguments("withheld", editRecord(REFUND, 4, record -> record.without("canonical_bytes"))),
        arguments(
            "output_hash",
            editRecord(
                REFUND, 6, record -> withPayload(record, text -> text.replace("89.90", "8.90")))),
        arguments(
            "signature",
            editRecord(
                REFUND,
                6,
                record -> rehashed(withPayload(record, text -> text.replace("89.90", "8.90"))))),
        arguments(
            "signature",
            editLine(REFUND, 13, line -> line.replace("{\"canonical", "{\"note\":1,\"canonical"))),
        arguments(
            "signature",
            editLine(open, 12, line -> line.replace("\"close\":false", "\"close\":true"))),
        arguments("signature", editRecord(REFUND, 5, record -> record.without("signature"))),
        arguments("signature", editLine(REFUND, 5, line -> line.replace("Ed25519", "none"))),
        arguments(
            "unknown_key",
            editLine(REFUND, 5, line -> line.replace(Jobs.KEY.id(), "A".repeat(43)))),
        arguments(
            "metadata_hash", editRecord(REFUND, 2, record -> record.without("metadata_hash"))),
        arguments(
            "metadata_hash",
            editLine(
                editRecord(REFUND, 2, record -> record.without("canonical_bytes")),
                2,
                line -> line.replace("find_order", "x"))),
        arguments(
            "binding",
            editLine(REFUND, 12, line -> line.replace("LOGGED BY AGENT", "EXECUTED BY ACME"))),
        arguments("binding", editLine(REFUND, 3, line -> line.replace("\"start\"", "\"result\""))),
        arguments(
            "binding",
            editLine(REFUND, 1, line -> line.replace("\"created_at\":\"2", "\"created_at\":\"1"))),
        arguments(
            "created_at",
            editLine(REFUND, 2, line -> line.replaceFirst("-\\d\\d-\\d\\dT", "-02-30T"))),
        arguments(
            "canonical_bytes",
            editLine(REFUND, 2, line -> line.replace("bytes\":\"", "bytes\":\" "))),
        arguments(
            "duplicate_member",
            editLine(
                REFUND,
                7,
                line -> line.replace("{\"canonical", "{\"\\u0069d\":\"x\",\"canonical"))),
        arguments(
            "binding",
            resignedLast(
                record -> withPayload(record, text -> "{\"outputs\":1," + text.substring(1)))),
        arguments(
            "profile",
            resignedLast(
                record -> withPayload(record, text -> text.replace("aer1-java/1", "other")))),
        arguments(
            "issuer",
            resignedLast(
                record -> withPayload(record, text -> text.replace("\"Acme\"", "\"Bank\"")))),
        arguments(
            "closing_issuer",
            resignedLast(
                record -> withPayload(record, text -> text.replace("\"Acme\"", "\"ACME\"")))),
        arguments(
            "prev_digest", resignedLast(record -> inChain(record, "prev_digest", "1".repeat(64)))),
        arguments(
            "prev_seal", resignedLast(record -> inChain(record, "prev_seal", "1".repeat(64)))),
        arguments("job_id", resignedLast(record -> inChain(record, "job_id", "another"))),
        arguments("number", editLine(REFUND, 4, line -> line.replace("\"seq\":4", "\"seq\":4.0"))),
        arguments(
            "number",
            signedWith("x", "9007199254740992").replace("9007199254740992", "9007199254740993")),
        arguments("seq", editLines(REFUND, lines -> lines.remove(7))),
        arguments("seq", editLines(REFUND, lines -> lines.remove(0))),
        arguments("seq", editLines(REFUND, lines -> Collections.swap(lines, 3, 4))),
        arguments("after_close", editLines(REFUND, lines -> lines.add(lines.get(1)))),
        arguments("after_close", REFUND + "{\"canonical_by"),
        arguments("json_syntax", editLine(REFUND, 9, line -> line.substring(0, 500))));
  }

  @BeforeAll
  static void openOneTab() throws Exception {
    browser.newTab();
  }

  /** The cases share a tab, since starting one takes longer than most of them. */
  @Override
  void openTab() {}

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("journals")
  void theBrowserJudgesAsTheVerifierDoes(String expected, String journal) throws Exception {
    Report report = requireAgreement(journal);

    assertThat(
            report.isVerified()
                ? Stream.of("verified")
                : report.reasons().stream().limit(2).map(Finding::check))
        .contains(expected);
    if (report.verdict() == Verdict.FAILED) {
      assertThat(browser.eval("document.querySelector('.indicator').dataset.rule"))
          .isEqualTo(expected);
    }
  }

  @Test
  @Tag("soak")
  void anyOneChangedCharacterIsPlacedAtTheSameEntry() throws Exception {
    Random random = new Random(1);
    String characters = "aZ09 \"\\{}[],:.-e\né";
    for (int round = 0; round < 500; round++) {
      StringBuilder journal = new StringBuilder(REFUND);
      journal.setCharAt(
          random.nextInt(journal.length()), characters.charAt(random.nextInt(characters.length())));
      requireAgreement(journal.toString());
    }
  }

  private Report requireAgreement(String journal) throws Exception {
    Report report = Verifier.trusting(Jobs.KEY, Jobs.SECOND_KEY).verify(journal.getBytes(UTF_8));
    open(report(journal));
    assertThat(verdict()).isNotEqualTo("verified");
    browser.type("#fingerprint", Jobs.KEY.id() + ", " + Jobs.SECOND_KEY.id());

    assertThat(browser.errors).isEmpty();
    assertThat(verdict()).as(report.toString()).isEqualTo(report.verdict().word());
    if (report.verdict() == Verdict.FAILED) {
      assertThat(browser.eval("document.querySelector('.indicator').dataset.entry"))
          .as(report.toString())
          .isEqualTo(Long.toString(report.reasons().get(0).seq()));
    } else {
      assertThat(browser.text(".facts")).contains(report.job().orElseThrow().rootHash());
    }
    return report;
  }

  private static JsonObject inChain(JsonObject record, String name, String value) {
    return record.with("chain", record.object("chain").with(name, new JsonString(value)));
  }

  private static JsonObject rehashed(JsonObject record) {
    JsonObject hashed = record.with("output_hash", new JsonString(Sha256.tagged(payload(record))));
    return hashed.with("metadata_hash", new JsonString(Hashes.metadataHash(hashed)));
  }

  private static String signedWith(String member, String json) {
    return resignedLast(record -> record.with(member, JsonReader.read(json)));
  }

  /** Only the key's holder could do this, which leaves a single rule to catch it. */
  private static String resignedLast(UnaryOperator<JsonObject> change) {
    return editRecord(
        REFUND,
        13,
        original -> {
          JsonObject record = rehashed(change.apply(original));
          byte[] signature = Jobs.SIGNER.key().sign(Hashes.signingInput(record));
          JsonString value =
              new JsonString(Base64.getUrlEncoder().withoutPadding().encodeToString(signature));
          return record.with("signature", record.object("signature").with("value", value));
        });
  }
}
