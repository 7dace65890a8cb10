package dev.aer1.server.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Journal;
import dev.aer1.journal.ledger.LedgerExport;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.tlog.TlogProof;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ProofInBrowserTest extends InABrowser {
  private static final int JOBS = 6;
  private static final JournalStore STORE = JournalStore.memory();

  @BeforeAll
  static void enterJobs() throws IOException {
    try (Journal journal = Journal.builder().store(STORE).identity(Jobs.SIGNER).build()) {
      for (int i = 0; i < JOBS; i++) {
        Jobs.read(journal.job("j" + i), "lookup", i, "paid");
        journal.job("j" + i).close();
      }
      journal.ledger().checkpoint();
    }
  }

  private static String journal(int job) throws IOException {
    try (InputStream in = STORE.read("j" + job)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static TlogProof proof(int job) throws IOException {
    return LedgerExport.proof(STORE, "j" + job).orElseThrow();
  }

  /**
   * Returns what the page says, once the Java verifier is seen to give the file the same verdict.
   */
  private String judged(String journal, TlogProof proof) throws Exception {
    String html = html(reportFile(journal).withProof(proof));
    open(html);
    trustTheSigner();
    ReportFile read = ReportFile.read(new ByteArrayInputStream(html.getBytes(UTF_8)));
    assertThat(verdict())
        .isEqualTo(
            read.holding(Verifier.trusting(Jobs.KEY)).verify(read.journal()).verdict().word());
    return browser.text(".verdict, dl.card.facts");
  }

  @Test
  void aReportChecksItsProofAndSaysWhatThatShows() throws Exception {
    for (int job = 0; job < JOBS; job++) {
      assertThat(judged(journal(job), proof(job)))
          .contains(
              "Verified",
              "ledger lists this job as closed, with 3 entries",
              "a key that you trust signed");
    }
  }

  @Test
  void aJobThatIsCutShortOrIsAnotherFailsAgainstTheProof() throws Exception {
    assertThat(judged(Jobs.editLines(journal(1), lines -> lines.remove(2)), proof(1)))
        .contains("Does not match its ledger proof", "had 3 entries, so its end was cut off");
    assertThat(judged(journal(1), proof(2))).contains("another job's");
  }

  @Test
  void aProofThatLeadsElsewhereFails() throws Exception {
    String moved =
        proof(1).toString().replace("index " + proof(1).index(), "index " + (proof(1).index() ^ 1));

    assertThat(judged(journal(1), TlogProof.parse(moved))).contains("does not lead");
  }
}
