package dev.aer1.server.pages;

import static dev.aer1.server.pages.Jobs.REFUND;
import static dev.aer1.server.pages.Jobs.VARIED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.canonical.JsonForm;
import dev.aer1.verify.Trust;
import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class DamageInBrowserTest extends InABrowser {
  @Test
  void aReportThatIsCutOffAnywhereSaysThatItIsIncomplete() throws Exception {
    String html = report(REFUND);
    open(html);
    assertThat(browser.text("body")).doesNotContain("incomplete");

    int data = html.indexOf("id=\"aer1-page\"");
    int journalEnd = html.lastIndexOf("</script>");
    for (int end : new int[] {2_000, 9_000, 70_000, data + 40, journalEnd - 8_000, journalEnd}) {
      open(html.substring(0, end));

      assertThat(browser.text("body")).as("cut at " + end).startsWith("This file is incomplete");
      assertThatThrownBy(
              () ->
                  ReportFile.read(new ByteArrayInputStream(html.substring(0, end).getBytes(UTF_8))))
          .hasMessageContaining("incomplete");
    }
  }

  @Test
  void theMissingEndOfAJournalIsTheHeadline() throws Exception {
    String lastLinesGone = Jobs.editLines(REFUND, lines -> lines.subList(9, 13).clear());
    for (String cut : List.of(lastLinesGone, REFUND.substring(0, lastLinesGone.length() + 300))) {
      open(report(cut));
      trustTheSigner();

      assertThat(browser.text(".verdict h2")).isEqualTo("The end of this job is missing");
      assertThat(browser.text(".indicator"))
          .contains("Nothing follows entry 9", "No closing entry")
          .doesNotContain("Nothing has changed", "still open");
    }
  }

  @Test
  void aRemovedLineIsNamedAndTheOthersKeepTheirSignedNumbers() throws Exception {
    open(report(Jobs.editLines(REFUND, lines -> lines.remove(3))));

    assertThat(browser.text(".verdict h2")).isEqualTo("Entry 4 is missing");
    assertThat(browser.text(".position, .missing").lines())
        .containsExactly(
            "1", "2", "3, 7", "Entry 4 is missing", "5, 6", "8, 9", "10, 11", "12", "13");
    assertThat(browser.count("[data-state=broken]")).isZero();

    open(report(Jobs.editLines(REFUND, lines -> lines.subList(7, 11).clear())));
    assertThat(browser.text(".verdict h2")).isEqualTo("Entries 8 to 11 are missing");
  }

  @Test
  void aLineThatIsMovedOrRenumberedIsNotCalledMissing() throws Exception {
    open(report(Jobs.editLines(REFUND, lines -> Collections.swap(lines, 3, 4))));
    assertThat(browser.text(".verdict")).contains("Broken at entry 4", "out of order");
    assertThat(browser.count(".missing")).isZero();

    open(report(Jobs.editLine(REFUND, 4, line -> line.replace("\"seq\":4", "\"seq\":40"))));
    assertThat(browser.text(".verdict")).contains("Broken at entry 4", "its number was changed");
    assertThat(browser.text("[data-state=broken] .position")).isEqualTo("4");
    assertThat(browser.count(".missing")).isZero();
  }

  @Test
  void anOpenedCallShowsTheEntryThatFailsBeforeItsSoundResult() throws Exception {
    open(
        report(
            Jobs.editRecord(
                REFUND,
                5,
                start -> Jobs.withPayload(start, text -> text.replace("89.90", "1.00")))));

    browser.click(".verdict button");

    awaitText("[open] .inside", "Entry 5");
    assertThat(browser.text("[open]"))
        .containsSubsequence(
            "Entry 5, the start, fails the check", "1.00 EUR", "Entry 6, the result", "89.90 EUR");
  }

  @Test
  void aWithheldCopySaysSoAndCountsNoHashAsWrong() throws Exception {
    open(
        report(
            Jobs.editLines(
                REFUND,
                lines ->
                    lines.replaceAll(
                        line ->
                            JsonForm.LOSSLESS.text(Jobs.parse(line).without("canonical_bytes"))))));

    assertThat(browser.text(".checks")).contains("Not in this copy").doesNotContain("0 of");
  }

  @Test
  void anErasureIsToldWithItsTimeAndReasonAsTheMakersWord() throws Exception {
    String erased = Jobs.editRecord(VARIED, 9, line -> line.without("canonical_bytes"));
    Instant time = Instant.parse("2027-03-01T09:30:00Z");
    open(
        html(
            reportFile(erased)
                .with(JobNotes.NONE.withErasure(8, 9, time, "Asked to be <forgotten>"))));
    trustTheSigner();

    assertThat(verdict()).isEqualTo("intact");
    assertThat(browser.text(".gaps"))
        .contains("For 1 entry, the content was erased, says the report's maker");
    assertThat(browser.text(".call:has([data-outcome=erased])"))
        .startsWith("9")
        .contains("1 March 2027, 09:30:00 UTC, says the report's maker", "Asked to be <forgotten>");
  }

  @Test
  void aRevocationThatTheMakerKnewOfIsPassedOnAndNoOther() throws Exception {
    Trust keys = Trust.of(Jobs.KEY, Jobs.SECOND_KEY).revoking(Jobs.KEY).revoking(Jobs.SECOND_KEY);
    String html = html(reportFile(REFUND).with(JobNotes.NONE.withRevocations(keys)));
    open(html);
    trustTheSigner();

    assertThat(browser.text(".verdict h2"))
        .isEqualTo("The signer's key is revoked, says the report's maker");
    assertThat(html).doesNotContain(Jobs.SECOND_KEY.id());
  }
}
