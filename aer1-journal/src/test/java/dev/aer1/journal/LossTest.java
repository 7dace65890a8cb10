package dev.aer1.journal;

import static dev.aer1.journal.Fixture.WRITE;
import static dev.aer1.journal.Fixture.at;
import static dev.aer1.journal.Fixture.report;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Report;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.read.BrokenJournalException;
import dev.aer1.verify.read.CheckedJournal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A conversation's file is replaced while its writer lives. */
class LossTest {
  private Fixture fixture;
  private Job job;
  private String id;
  private Path file;
  private byte[] older;
  private byte[] newer;

  @BeforeEach
  void writeThreeCalls(@TempDir Path folder) throws IOException {
    fixture = new Fixture(JournalStore.files(folder));
    job = fixture.journal().conversation("chat");
    job.log(report(1));
    id = job.id();
    file = JournalStore.files(folder).file(id);
    older = Files.readAllBytes(file);
    job.log(report(2));
    job.log(report(3));
    newer = Files.readAllBytes(file);
  }

  @Test
  void theJobFailsFromThenOnWhoeverClosesIt() throws IOException {
    Files.write(file, older);
    assertRefused();
    assertRefused();
    assertThat(fixture.verdict(id)).isEqualTo(Verdict.FAILED);

    closeElsewhere();

    assertThat(fixture.story(id)).endsWith("note succeeded", "journal.loss", "journal.close");
    assertThat(at(fixture.receipts(id).get(2), "outputs")).isEqualTo("{\"entries\":4,\"found\":2}");
    assertThat(verify().reasons()).map(Finding::check).containsExactly("lost_entries");
  }

  @Test
  void itFailsEvenIfTheOlderCopyIsPutBackOnceMore() throws IOException {
    Files.write(file, older);
    assertRefused();
    Files.write(file, older);

    closeElsewhere();

    assertThat(fixture.verdict(id)).isEqualTo(Verdict.FAILED);
  }

  @Test
  void aDeletedJobThatAnotherWriterStartsAfreshFails() throws IOException {
    Files.delete(file);
    assertRefused();

    try (Job again = fixture.journal().conversation("chat")) {
      again.log(report(4));
    }

    assertThat(fixture.verdict(id)).isEqualTo(Verdict.FAILED);
  }

  @Test
  void aJobThatWasClosedBeforeTheLossWasSeenFailsAndTheConversationGoesOn() throws IOException {
    Files.write(file, older);
    closeElsewhere();

    job.log(report(4));
    job.close();

    assertThat(fixture.verdict(id)).isEqualTo(Verdict.FAILED);
    assertThat(fixture.verdict(job.id())).isEqualTo(Verdict.VERIFIED);
  }

  @Test
  void aCallInFlightStillGetsItsResult() throws IOException {
    ReceiptingToolWrapper.of(job).call(WRITE, 1, () -> Files.write(file, older).toString());

    assertThat(fixture.story(id)).endsWith("journal.loss", "refund succeeded");
    assertRefused();
  }

  @Test
  void aJobThatIsRestoredWholeRaisesNoAlarm() throws IOException {
    Files.write(file, older);
    assertRefused();
    Files.write(file, newer);

    job.log(report(4));
    closeElsewhere();

    assertThat(fixture.verdict(id)).isEqualTo(Verdict.VERIFIED);
  }

  @Test
  void aSecondLossCountsThoughTheFirstWasMadeGood() throws IOException {
    Files.write(file, older);
    assertRefused();
    Files.write(file, newer);
    job.log(report(4));
    Files.write(file, newer);
    assertRefused();
    Files.write(file, newer);

    closeElsewhere();

    assertThat(fixture.verdict(id)).isEqualTo(Verdict.FAILED);
  }

  @Test
  void readersAreToldWhenTheCloserHadNotFollowedTheJob() throws IOException {
    CheckedJournal open = CheckedJournal.of(file, verifier());
    assertThatThrownBy(open::requireVerified).isInstanceOf(BrokenJournalException.class);

    closeElsewhere();

    assertThat(CheckedJournal.of(file, verifier()).requireVerified().report().checks())
        .map(Finding::check)
        .contains("held_from_start");
  }

  private void assertRefused() {
    assertThatThrownBy(() -> job.log(report(0)))
        .hasFieldOrPropertyWithValue("reason", Reason.JOB_DAMAGED);
  }

  private void closeElsewhere() {
    fixture.journal().job(id).close();
  }

  private Verifier verifier() {
    return Verifier.trusting(fixture.identity.key().publicKey());
  }

  private Report verify() throws IOException {
    return verifier().verify(file);
  }
}
