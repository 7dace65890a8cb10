package dev.aer1.journal.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileStoreTest extends StoreContract {
  @TempDir Path temporary;
  private Path folder;

  Path root() {
    return temporary;
  }

  @Override
  protected JournalStore emptyStore() {
    folder = root().resolve("receipts");
    return JournalStore.files(folder);
  }

  @Override
  protected JournalStore reopen(JournalStore store) {
    return JournalStore.files(folder.resolve("."));
  }

  @Test
  void deletesTheFragmentsOfAJobWithIt() throws Exception {
    FileStore store = JournalStore.files(folder);
    append(store, "job", "{}\n");
    Files.writeString(store.file("job"), "{\"torn", StandardOpenOption.APPEND);
    append(store, "job", "{}\n");
    assertThat(Files.exists(folder.resolve("job.jsonl.torn-3"))).isTrue();

    store.delete("job");
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files.map(file -> file.getFileName().toString()))
          .containsOnly(".locks", ".catalog");
    }
  }
}
