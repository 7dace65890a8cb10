package dev.aer1.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.store.JournalStore;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SameAnswersTest {
  @TempDir Path folder;

  @Test
  void aFoldersIndexChangesNoAnswer() throws IOException {
    check(folder, 1);
  }

  @Test
  @Tag("soak")
  void aFoldersIndexChangesNoAnswerForManySeeds() throws IOException {
    for (int seed = 2; seed < 30; seed++) {
      check(folder.resolve("seed" + seed), seed);
    }
  }

  private static void check(Path folder, long seed) throws IOException {
    try (Shop shop = new Shop(JournalStore.files(folder))) {
      RandomCalls.checkAgainstAScan(shop, seed);
      assertThat(folder.resolve(".index")).isNotEmptyDirectory();
    }
  }
}
