package dev.aer1.journal.ledger;

import dev.aer1.journal.store.JournalStore;
import dev.aer1.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;

class FolderLedgerTest extends LedgerContract {
  public static void main(String[] arguments) throws IOException {
    writeUntilKilled(JournalStore.files(Path.of(arguments[0])), Path.of(arguments[1]));
  }

  @Override
  protected JournalStore newStore() {
    return JournalStore.files(root.resolve("receipts"));
  }

  @Override
  protected ProcessBuilder writer(Path key) {
    return Programs.java(
        FolderLedgerTest.class, root.resolve("receipts").toString(), key.toString());
  }
}
