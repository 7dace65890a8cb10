package dev.aer1.journal.store.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.store.JobLines;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A tool call reads the ledger, so it must not wait out a writer that was stopped in a write. */
class SuspendedWriterTest {
  @Test
  @Timeout(25)
  void aReaderDoesNotWaitForItsLock(@TempDir Path folder) throws IOException {
    LineFiles files = new LineFiles(folder, (name, lines, size) -> {});
    files.append("a", JobLines.Version.EMPTY, List.of(new byte[] {'{', '}', '\n'}));

    FolderLock.hold(
        folder,
        "a",
        () -> {
          assertThatThrownBy(() -> files.settle("a")).isInstanceOf(IOException.class);
          try (JobLines job = files.open("a")) {
            return assertThat(job.size()).isEqualTo(3);
          }
        });
  }
}
