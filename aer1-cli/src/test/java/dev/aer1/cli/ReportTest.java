package dev.aer1.cli;

import static dev.aer1.cli.Desk.refusal;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.cli.shell.Text;
import dev.aer1.server.pages.ReportFile;
import dev.aer1.testing.Programs.Result;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.VerifyingKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReportTest extends OnADesk {
  private String job;
  private String report;
  private String fingerprint;

  @BeforeEach
  void writeAReport() throws IOException {
    job = desk.sampleJob();
    report = desk.path("report.html");
    fingerprint = VerifyingKey.read(Path.of(desk.pub())).id();
    assertThat(desk.ok("report", "--job", "sample", "-o", report)).contains(fingerprint);
  }

  private Result verify(String input) {
    return desk.run("verify", "--trust-fingerprint", fingerprint, input);
  }

  @Test
  void aReportIsVerifiedByAFingerprintOrAKeyAndNeverByItsOwnKey() {
    assertThat(verify(report).exitCode()).isZero();
    assertThat(verify(report).err()).contains("the journal in it, not on the text");
    assertThat(desk.ok("verify", "--trust", desk.pub(), "--json", report))
        .contains("\"entries\":8");
    assertThat(desk.run("verify", report).exitCode()).isEqualTo(3);
  }

  @Test
  void anotherFingerprintFailsEvenIfItLooksLikeAnOption() {
    Result result = desk.run("verify", "--trust-fingerprint", "-h" + "A".repeat(41), report);

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.out()).contains("unknown_key");
    assertThat(refusal(desk.run("verify", "--trust-fingerprint", "abc", report), 2)).contains("43");
  }

  @Test
  void aKeyCannotBorrowAFingerprint() throws IOException {
    String own = VerifyingKey.read(Path.of(desk.pub())).toJwk().string("x").orElseThrow();
    String other = SigningKey.generate().publicKey().toJwk().string("x").orElseThrow();

    assertThat(verify(desk.edited(report, html -> html.replace(own, other))).out())
        .contains("no_key");
  }

  @Test
  void aRevocationOutranksAFingerprint() throws IOException {
    String jwk = Text.json(VerifyingKey.read(Path.of(desk.pub())).toJwk());
    String revoked = desk.write("revoked.json", jwk.replace("}", ",\"revoked\":true}"));

    Result result =
        desk.run("verify", "--trust", revoked, "--trust-fingerprint", fingerprint, report);

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.out()).contains("revoked_key");
  }

  @Test
  void aFingerprintAloneCannotCheckABareJournal() {
    assertThat(verify(job).exitCode()).isEqualTo(2);
    assertThat(verify(job).out()).contains("does not carry the key");
  }

  @Test
  void aReportIsReadAsPeopleSaveAndSendIt() throws IOException {
    String html = Files.readString(Path.of(report));

    assertThat(verify(desk.write("windows.htm", "\ufeff" + html.replace("\n", "\r\n"))).exitCode())
        .isZero();
    assertThat(
            verify(Files.writeString(desk.folder.resolve("wide"), html, UTF_16).toString())
                .exitCode())
        .isZero();
    assertThat(desk.pipe(html, "verify", "--trust-fingerprint", fingerprint, "-").exitCode())
        .isZero();
  }

  @Test
  void aPageWithoutExactlyOneJournalIsUnreadable() throws IOException {
    Result none = verify(desk.write("login.html", "<html><body>Please sign in</body></html>"));
    Result two = verify(desk.edited(report, html -> html + "<p id=aer1-journal></p>"));

    assertThat(none.exitCode()).isEqualTo(2);
    assertThat(none.out()).contains("embeds no journal");
    assertThat(two.exitCode()).isEqualTo(2);
    assertThat(two.out()).contains("more than one journal");
  }

  @Test
  void aReportCutOffInItsJournalIsUnreadableRatherThanAShorterJob() throws IOException {
    String opening = "id=\"aer1-journal\">";
    Result result =
        verify(
            desk.edited(
                report,
                html -> html.substring(0, html.indexOf(opening) + opening.length() + 4000)));

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.out()).contains("cut off");
  }

  @Test
  void aReceivedReportIsDrawnAfreshFromItsJournal() throws IOException {
    String edited =
        desk.edited(report, html -> html.replace("Refund order 4711", "Nothing happened"));
    desk.environment.put("AER1_KEY", desk.path("absent.key"));

    desk.ok("report", edited, "-o", desk.path("fresh.html"));

    assertThat(desk.folder.resolve("fresh.html")).hasSameBinaryContentAs(Path.of(report));
  }

  @Test
  void aReportEmbedsTheJobsProofAndVerifyChecksIt() throws IOException {
    assertThat(verify(report).out()).contains("the job is in the ledger aer1/");

    String forged = desk.edited(report, html -> html.replaceFirst("nindex \\d+", "nindex 77"));
    assertThat(verify(forged).exitCode()).isEqualTo(1);
    assertThat(verify(forged).out()).contains("the proof does not hold");
  }

  @Test
  void oneExportedReceiptIsNotSaidToBeAnOpenJobWithARootHash() throws IOException {
    String line = desk.write("one.json", Files.readAllLines(Path.of(job)).get(3));

    for (String command : List.of("verify", "show")) {
      assertThat(desk.run(command, "--trust", desk.pub(), line).out())
          .contains("one entry of sample")
          .doesNotContain("not closed", "no closing line", "root hash");
    }
  }

  @Test
  void aBrokenJobGetsAReportAndAFailingExitCode() throws IOException {
    String broken = desk.edited(job, text -> text.replace("\"lookup\"", "\"lookups\""));

    Result result = desk.run("report", broken, "-o", desk.path("broken.html"));

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.err()).contains("line 3");
    assertThat(verify(desk.path("broken.html")).out()).contains("line 3");
  }

  @Test
  void whatCannotBecomeAUsefulReportIsRefused() throws IOException {
    String fresh = desk.path("fresh.html");
    String first = Files.readAllLines(Path.of(job)).get(0) + "\n";

    assertThat(refusal(desk.run("report", job, "-o", job), 2)).contains("never overwritten");
    assertThat(refusal(desk.run("report", desk.pub(), "-o", fresh), 2))
        .contains("needs a job's journal");
    assertThat(
            refusal(
                desk.pipe(first.repeat(ReportFile.MAX_ENTRIES + 1), "report", "-", "-o", fresh), 2))
        .contains(
            "at most 60,000 entries, and this job has 60,001", "aer1 publish --job ID --share");
    desk.environment.put("AER1_KEY", desk.path("absent.key"));
    assertThat(refusal(desk.run("report", job, "-o", fresh), 2)).contains(fingerprint, "--trust");
    assertThat(Path.of(fresh)).doesNotExist();
  }
}
