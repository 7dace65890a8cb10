package dev.aer1.server.pages;

import static dev.aer1.server.pages.Jobs.REFUND;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.model.Anchor;
import dev.aer1.model.Receipt;
import dev.aer1.testing.OpensslAuthority;
import dev.aer1.verify.line.Hashes;
import java.io.ByteArrayInputStream;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

class AnchorsInBrowserTest extends InABrowser {
  private static final Receipt FIFTH = Receipt.of(Jobs.parse(REFUND.lines().toList().get(4)));
  private static final Anchor.Subject FIVE_LINES = new Anchor.Prefix(5, Hashes.entryDigest(FIFTH));

  private void open(String journal, Anchor.Subject subject) throws Exception {
    ReportFile report =
        ReportFile.of(new ByteArrayInputStream(journal.getBytes(UTF_8)), List.of(Jobs.KEY));
    Anchor anchor = new Anchor(subject, new Anchor.Timestamp("</script>", "AAAA"));
    open(new String(report.withAnchors(List.of(anchor)).toHtml(), UTF_8));
    trustTheSigner();
  }

  @Test
  void anAnchorThatMatchesIsNotCheckedAndSaysHowToCheckIt() throws Exception {
    open(REFUND, FIVE_LINES);
    assertThat(verdict()).isEqualTo("verified");
    assertThat(browser.text("dl.card.facts"))
        .contains("Not checked: timestamp for entries 1 to 5", "--tsa-cert");

    open(REFUND, Anchor.Fingerprint.of(FIFTH));
    assertThat(browser.text("dl.card.facts")).contains("Not checked: timestamp for one receipt");
    assertThat(browser.errors).isEmpty();
  }

  @Test
  void aTimestampShowsItsTimeAndItsAuthorityAndFailsIfItIsForSomethingElse() throws Exception {
    byte[] token;
    try (OpensslAuthority authority = new OpensslAuthority(folder.resolve("tsa"))) {
      token = authority.token("-cert -sha256 -digest " + FIVE_LINES.digest());
    }
    Anchor.Timestamp proof =
        new Anchor.Timestamp("https://tsa.example", Base64.getEncoder().encodeToString(token));
    open(html(reportFile(REFUND).withAnchors(List.of(new Anchor(FIVE_LINES, proof)))));

    assertThat(browser.text(".anchor"))
        .containsPattern(
            "It states \\d+ \\w+ 20\\d\\d, [\\d:]{8} UTC, by Stamper, asked at https://tsa.example");
    trustTheSigner();
    assertThat(browser.text(".command"))
        .matches("aer1 verify --trust-fingerprint " + Jobs.KEY.id() + " page\\d+\\.html");

    open(
        html(
            reportFile(REFUND)
                .withAnchors(List.of(new Anchor(Anchor.Fingerprint.of(FIFTH), proof)))));
    assertThat(browser.text(".verdict")).contains("Does not match its anchor", "something other");
  }

  @Test
  void aJobThatIsRewrittenOrCutShortFailsAgainstItsAnchor() throws Exception {
    open(Jobs.ofLength(13), FIVE_LINES);
    assertThat(verdict()).isEqualTo("failed");
    assertThat(browser.text(".verdict")).contains("Does not match its anchor", "rewritten");

    open(Jobs.editLines(REFUND, lines -> lines.subList(4, 13).clear()), FIVE_LINES);
    assertThat(browser.text("dl.card.facts")).contains("Verification failed", "cut short");
  }
}
