package dev.aer1.journal.store.file;

import static dev.aer1.journal.Fixture.WRITE;
import static dev.aer1.journal.Fixture.report;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.aer1.journal.Fixture;
import dev.aer1.journal.Job;
import dev.aer1.journal.Receipted;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.Threads;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Receipt;
import dev.aer1.testing.Programs;
import dev.aer1.verify.Verdict;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(600)
class FailedSyncTest {
  @TempDir Path folder;
  private LossyDisk disk;
  private Fixture fixture;
  private Job job;

  @BeforeEach
  void startAJob() {
    disk = new LossyDisk(folder, "job");
    fixture = new Fixture(disk);
    job = fixture.journal().job("job");
    job.log(report(1));
  }

  @Test
  void aResultWhoseSyncFailedIsWrittenAgainBeforeItIsAcknowledged() throws Exception {
    ReceiptingToolWrapper.of(job).call(WRITE, 1, () -> disk.failing = true);
    disk.failing = false;
    job.close();
    disk.dropCache();

    assertThat(fixture.story("job")).endsWith("refund start", "refund succeeded", "journal.close");
    assertThat(fixture.verdict("job")).isEqualTo(Verdict.VERIFIED);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theNextProcessBuildsOnNoByteThatIsNotOnTheDisk(boolean cacheDropped) throws Exception {
    failToLog();
    if (cacheDropped) {
      disk.dropCache();
    }

    Job next = fixture.journal().resume("job");
    Receipt acknowledged = next.log(report(3));
    next.close();
    disk.dropCache();

    assertThat(fixture.receipts("job")).contains(acknowledged);
    assertThat(fixture.story("job").contains("journal.recover")).isEqualTo(cacheDropped);
    assertThat(fixture.verdict("job")).isEqualTo(Verdict.VERIFIED);
  }

  @Test
  void aReaderIsNotShownSuchALineUntilItIsWrittenAgain() throws Exception {
    failToLog();
    Path mark = UnsyncedMark.of(folder.resolve("job.jsonl")).file();
    Files.setLastModifiedTime(mark, FileTime.fromMillis(System.currentTimeMillis() + 1_500));
    assertThat(fixture.story("job")).hasSize(2);

    Files.setLastModifiedTime(mark, FileTime.fromMillis(0));

    assertThat(fixture.story("job")).hasSize(3);
    assertThat(mark).doesNotExist();
  }

  @Test
  void aJobsMarkLastsUntilTheJobIsIdleOrClosed() throws Exception {
    JournalStore store = JournalStore.files(folder);
    Job busy = new Fixture(store).journal().job("busy");
    UnsyncedMark mark = UnsyncedMark.of(folder.resolve("busy.jsonl"));
    busy.log(report(1));
    assertThat(mark.isSet()).isFalse();

    mark.clear();
    Files.setLastModifiedTime(mark.file(), FileTime.fromMillis(0));
    new NotedWrites(folder, new LineFiles(folder, (id, lines, size) -> {})).since("", 10);
    assertThat(mark.file()).doesNotExist();

    busy.log(report(2));
    busy.close();
    assertThat(mark.file()).doesNotExist();
  }

  @Test
  void aCallWhoseStartWasNotSyncedIsRecordedAsNeverRun() throws Exception {
    disk.failing = true;
    assertThatThrownBy(() -> ReceiptingToolWrapper.of(job).call(WRITE, 1, () -> "ran"))
        .isInstanceOf(RecordingException.class);
    disk.failing = false;
    job.close();
    disk.dropCache();

    assertThat(fixture.story("job")).endsWith("refund start", "refund refused", "journal.close");
    assertThat(fixture.verdict("job")).isEqualTo(Verdict.VERIFIED);
  }

  /** An ext4 image lies on a tmpfs that fills in mid-call, is freed, and is mounted anew. */
  @Test
  @Tag("soak")
  void aRealFileSystemWhoseWritesFailKeepsEveryAcknowledgedReceipt() throws Exception {
    Programs.require("mkfs.ext4");
    assumeTrue(Files.isWritable(Path.of("/dev/loop-control")), "mounting an image needs root");
    sh("mkdir backing disk && mount -t tmpfs -o size=40m tmpfs backing");
    try {
      for (int round = 0; round < 20; round++) {
        sh(
            "rm -f backing/* && fallocate -l 32m backing/image"
                + " && mkfs.ext4 -q -b 4096 -E nodiscard backing/image && fallocate -l 32m backing/image"
                + " && mount -o loop backing/image disk && fstrim disk");
        failOnce(round);
        sh("umount disk");
      }
    } finally {
      sh("umount disk; umount -l backing");
    }
  }

  private void failOnce(int round) throws Exception {
    Fixture real = new Fixture(JournalStore.files(folder.resolve("disk/receipts")));
    Job first = real.journal().job("job");
    List<Receipt> acknowledged = new ArrayList<>(List.of(first.log(report(0))));
    String large = "word ".repeat(2_000 + 700 * round);
    if (round % 2 == 0) {
      Receipted<String> call =
          ReceiptingToolWrapper.of(first).record(WRITE, 1, self -> fillBacking() + large);
      assertThat(call.call().receipt()).isEmpty();
    } else {
      fillBacking();
      assertThatThrownBy(() -> first.log(report(1).attribute("text", large)))
          .isInstanceOf(RecordingException.class);
    }
    sh("rm backing/ballast");

    Job next = round % 2 == 0 ? first : real.journal().job("job");
    Threads.await(() -> catchThrowable(() -> acknowledged.add(next.log(report(2)))) == null);
    next.close();
    sh("umount disk && mount -o loop backing/image disk");

    assertThat(real.verdict("job")).as("round %d", round).isEqualTo(Verdict.VERIFIED);
    assertThat(real.receipts("job")).containsAll(acknowledged);
  }

  /** Only the free blocks were trimmed, so data cannot be written and metadata can. */
  private String fillBacking() throws Exception {
    sh("sync -f disk && (cat /dev/zero > backing/ballast; true)");
    return "full";
  }

  private void sh(String script) throws Exception {
    Programs.Result result =
        Programs.run(new ProcessBuilder("sh", "-c", script).directory(folder.toFile()));
    assertThat(result.exitCode()).as(result.err()).isZero();
  }

  private void failToLog() {
    disk.failing = true;
    assertThatThrownBy(() -> job.log(report(2))).isInstanceOf(RecordingException.class);
    disk.failing = false;
  }
}
