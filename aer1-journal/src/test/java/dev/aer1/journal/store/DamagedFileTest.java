package dev.aer1.journal.store;

import static dev.aer1.journal.Fixture.at;
import static dev.aer1.journal.Fixture.report;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.aer1.canonical.Sha256;
import dev.aer1.journal.Fixture;
import dev.aer1.journal.Job;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.Threads;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamagedFileTest {
  private final Path folder = Jimfs.newFileSystem(Configuration.unix()).getPath("/receipts");
  private final FileStore store = JournalStore.files(folder);
  private final Fixture fixture = new Fixture(store);
  private final Path file = store.file("job");

  @Test
  void aFileWhoseWriterDiedBeforeLineOneStartsAtGenesis() throws Exception {
    Files.createDirectories(folder);
    Files.createFile(file);
    logAndClose();
    assertThat(fixture.story("job"))
        .containsExactly("journal.open", "note succeeded", "journal.close");
  }

  @Test
  void aLiveWriterRefusesAFileThatWasEmptiedCutOrDeleted() throws Exception {
    Job job = fixture.journal().job("job");
    job.log(report(1));
    byte[] before = Files.readAllBytes(file);
    job.log(report(2));
    int firstLine = new String(before, UTF_8).indexOf('\n') + 1;
    byte[] all = Files.readAllBytes(file);

    for (byte[] left :
        List.of(new byte[0], before, Arrays.copyOfRange(all, firstLine, all.length))) {
      Files.write(file, left);
      assertThatThrownBy(() -> job.log(report(3)))
          .hasFieldOrPropertyWithValue("reason", Reason.JOB_DAMAGED);
      assertThat(Files.readAllBytes(file)).startsWith(left);
    }
    Files.delete(file);
    assertThatThrownBy(() -> job.log(report(3)))
        .hasFieldOrPropertyWithValue("reason", Reason.JOB_DAMAGED);
  }

  @Test
  void aLastLineCutAtAnyByteIsSetAsideAndRecorded() throws Exception {
    // A line that a crash has torn was never entered in a ledger.
    Job job = fixture.builder().withoutLedger().build().job("job");
    job.log(report(1));
    int whole = (int) Files.size(file);
    job.log(report(2));
    byte[] all = Files.readAllBytes(file);
    Path aside = folder.resolve("job.jsonl.torn-" + whole);

    for (int end = whole + 1; end < all.length - 1; end++) {
      Files.deleteIfExists(aside);
      Files.write(file, Arrays.copyOf(all, end));
      fixture.builder().withoutLedger().build().job("job").close();

      byte[] fragment = Arrays.copyOfRange(all, whole, end);
      assertThat(Files.readAllBytes(aside)).isEqualTo(fragment);
      assertThat(fixture.story("job"))
          .containsExactly("journal.open", "note succeeded", "journal.recover", "journal.close");
      assertThat(at(fixture.receipts("job").get(2), "outputs", "sha256"))
          .isEqualTo(Sha256.hex(fragment));
      assertThat(fixture.verdict("job")).isEqualTo(Verdict.VERIFIED);
    }
  }

  @Test
  void aRecordThatLacksOnlyItsLineFeedIsKept() throws Exception {
    fixture.journal().job("job").log(report(1));
    Files.writeString(file, Files.readString(file).stripTrailing());
    assertThat(fixture.story("job")).hasSize(2);
    logAndClose();
    assertThat(fixture.story("job")).hasSize(4).doesNotContain("journal.recover");
  }

  @Test
  void aFragmentIsStillRecordedIfTheWriterThatSetItAsideDied() throws Exception {
    fixture.journal().job("job").log(report(1));
    Files.writeString(file, "{\"canonical_by", APPEND);
    try (JobLines lines = store.open("job")) {
      assertThat(store.append("job", lines.version(), List.of())).isEmpty();
    }
    assertThat(Files.readString(file)).endsWith("\n");
    logAndClose();
    assertThat(fixture.story("job")).containsOnlyOnce("journal.recover");
  }

  @Test
  void aReaderIsNotUpsetByATornLineThatIsSetAsideMeanwhile(@TempDir Path disk) throws Exception {
    FileStore real = JournalStore.files(disk);
    StoreContract.append(real, "job", "{}\n");
    AtomicBoolean writing = new AtomicBoolean(true);
    Threads.run(
        2,
        thread -> {
          for (int i = 0; thread == 0 ? i < 100 : writing.get(); i++) {
            if (thread == 0) {
              Files.writeString(real.file("job"), "{\"torn" + "x".repeat(100_000), APPEND);
              StoreContract.append(real, "job", "{}\n");
            }
            try (JobLines lines = real.open("job")) {
              assertThat(lines.last()).asString(UTF_8).isEqualTo("{}\n");
            }
          }
          return writing.getAndSet(false);
        });
  }

  @Test
  void aTornFirstLineIsRecordedAfterTheOpening() throws Exception {
    Files.createDirectories(folder);
    Files.writeString(file, "{\"canonical_by");
    logAndClose();
    assertThat(fixture.story("job")).startsWith("journal.open", "journal.recover");
  }

  @Test
  void aJobThatAnEditorSavedCanBeResumed() throws Exception {
    fixture.journal().job("job").log(report(1));
    Files.writeString(file, "\uFEFF" + Files.readString(file).replace("\n", "\r\n\r\n") + "  ");
    assertThat(fixture.journal().jobs()).map(JobSummary::entries).containsExactly(2L);
    logAndClose();
  }

  @Test
  void aFileOfAnotherJobOrOfNoJobIsLeftAlone() throws Exception {
    fixture.journal().job("other").log(report(1));
    for (String text :
        List.of(Files.readString(store.file("other")), "{\"my\":\"data\"}\n", "notes\nmore")) {
      Files.writeString(file, text);
      assertThatThrownBy(this::logAndClose)
          .hasFieldOrPropertyWithValue("reason", Reason.JOB_DAMAGED);
      assertThat(Files.readString(file)).isEqualTo(text);
      Catalog.Page page = store.catalog().jobs(JobQuery.ALL);
      assertThat(page.jobs()).hasSize(1);
      assertThat(page.unreadable()).containsOnlyKeys("job");
    }
  }

  private void logAndClose() throws IOException {
    Job job = fixture.journal().job("job");
    job.log(report("more"));
    job.close();
    assertThat(Verifier.trusting(fixture.identity.key().publicKey()).verify(file).verdict())
        .isEqualTo(Verdict.VERIFIED);
  }
}
