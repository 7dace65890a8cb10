package dev.aer1.journal.store;

import static dev.aer1.journal.Fixture.WRITE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.aer1.journal.Fixture;
import dev.aer1.journal.Job;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.verify.Verdict;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A disk that fills, at another point of a call each time, and is freed. */
@Timeout(600)
class FullDiskTest {
  private static final int BLOCK = 512;

  private final Random random = new Random(9);

  @Test
  void aDiskInMemoryLosesNothing() throws Exception {
    fillAndFreeInMemory(20);
  }

  /** The property names a folder on a real file system of a few MiB. This test fills it. */
  @Test
  @Tag("soak")
  void twoHundredOutagesLoseNothing() throws Exception {
    String disk = System.getProperty("aer1.smallDisk", "");
    if (disk.isEmpty()) {
      fillAndFreeInMemory(200);
    } else {
      assertThat(Files.getFileStore(Path.of(disk)).getTotalSpace()).isLessThanOrEqualTo(64 << 20);
      fillAndFree(Files.createTempDirectory(Path.of(disk), "aer1"), 200);
    }
  }

  private void fillAndFreeInMemory(int outages) throws Exception {
    Configuration small =
        Configuration.unix().toBuilder().setBlockSize(BLOCK).setMaxSize(8 << 20).build();
    try (FileSystem disk = Jimfs.newFileSystem(small)) {
      fillAndFree(Files.createDirectory(disk.getPath("/disk")), outages);
    }
  }

  private void fillAndFree(Path disk, int outages) throws Exception {
    Fixture fixture = new Fixture(JournalStore.files(disk.resolve("receipts")));
    List<Job> writers = List.of(fixture.journal().job("job"), fixture.journal().job("job"));
    writers.get(0).log(Fixture.report(0));
    AtomicInteger ran = new AtomicInteger();
    for (int outage = 0; outage < outages; outage++) {
      Path ballast = fill(disk.resolve("ballast"), random.nextInt(10_000));
      for (Job writer : writers) {
        callUntilRefused(writer, ran);
      }
      assertThat(fixture.verdict("job")).as("outage %d", outage).isEqualTo(Verdict.INTACT);

      Files.delete(ballast);
      for (Job writer : writers) {
        ReceiptingToolWrapper.of(writer).call(WRITE, "order", ran::incrementAndGet);
      }
    }
    writers.get(0).close();

    List<String> story = fixture.story("job");
    assertThat(fixture.verdict("job")).isEqualTo(Verdict.VERIFIED);
    assertThat(Collections.frequency(story, "refund start"))
        .isEqualTo(ran.get() + Collections.frequency(story, "refund refused"));
    assertThat(Collections.frequency(story, "refund succeeded")).isEqualTo(ran.get());
    System.out.printf(
        "%d outages, %d calls ran, %d torn lines set aside%n",
        outages, ran.get(), Collections.frequency(story, "journal.recover"));
  }

  private static void callUntilRefused(Job writer, AtomicInteger ran) {
    while (true) {
      int before = ran.get();
      try {
        ReceiptingToolWrapper.of(writer).call(WRITE, "order", ran::incrementAndGet);
      } catch (RecordingException refusal) {
        assertThat(refusal.reason()).isEqualTo(Reason.STORE_FAILED);
        assertThat(ran).as("the tool of a refused call must not run").hasValue(before);
        return;
      }
    }
  }

  /** Takes all of the disk but about this many bytes. */
  private static Path fill(Path ballast, int spare) throws IOException {
    try (FileChannel file = FileChannel.open(ballast, CREATE, APPEND)) {
      for (int chunk = 1 << 20; chunk >= BLOCK; ) {
        try {
          file.write(ByteBuffer.allocate(chunk));
        } catch (IOException full) {
          chunk /= 2;
        }
      }
      file.truncate(file.size() - spare);
    }
    return ballast;
  }
}
