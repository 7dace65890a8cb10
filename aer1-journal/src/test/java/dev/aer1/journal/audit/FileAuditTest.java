package dev.aer1.journal.audit;

import static dev.aer1.journal.audit.AuditedStore.assertVerdict;
import static dev.aer1.verify.Verdict.FAILED;
import static dev.aer1.verify.Verdict.INTACT;
import static dev.aer1.verify.Verdict.UNREADABLE;
import static dev.aer1.verify.Verdict.VERIFIED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Journal;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.audit.AuditReport;
import dev.aer1.verify.tlog.Checkpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileAuditTest extends AuditContract {
  @TempDir Path folder;

  @Override
  protected JournalStore emptyStore() {
    return JournalStore.files(folder);
  }

  /** Root may write to a read-only folder, so the folder is compared instead. */
  @Override
  protected AuditReport auditReadOnly(Audit audit, JournalStore store) throws IOException {
    Map<Path, String> before = everything();
    AuditReport report = audit.run(JournalStore.files(folder));
    assertThat(everything()).isEqualTo(before);
    return report;
  }

  @Override
  protected void doctorCatalog(JournalStore store) throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve(".catalog"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Files.writeString(file, "ghost 4 " + "0".repeat(64) + " " + "0".repeat(64) + "\n");
      }
    }
  }

  private Map<Path, String> everything() throws IOException {
    Map<Path, String> all = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.toList()) {
        all.put(file, Files.size(file) + " " + Files.getLastModifiedTime(file));
      }
    }
    return all;
  }

  @Test
  void whatACrashLeavesIsNoFaultButTextAfterTheClosingLineIs() throws IOException {
    AuditedStore audited = new AuditedStore(emptyStore());
    try (Journal journal = audited.journal()) {
      AuditedStore.call(journal.job("open"));
    }
    Checkpoint kept = audited.write("closed");
    Files.writeString(folder.resolve("open.jsonl"), "{\"canon", StandardOpenOption.APPEND);
    Files.writeString(folder.resolve("unborn.jsonl"), "{\"canon");
    Files.createFile(folder.resolve("empty.jsonl"));
    Files.createDirectory(folder.resolve("folder.jsonl"));

    assertVerdict(audited.run(kept), VERIFIED);
    Files.writeString(folder.resolve("closed.jsonl"), "{\"canon", StandardOpenOption.APPEND);
    assertVerdict(audited.run(kept), FAILED, "after_close");
  }

  @Test
  void aStoreThatWasSavedWithOtherLineEndingsIsTheSame() throws IOException {
    AuditedStore audited = new AuditedStore(emptyStore());
    Checkpoint kept = audited.write("a");
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".jsonl")).toList()) {
        Files.writeString(file, "\uFEFF" + Files.readString(file).replace("\n", "\r\n"));
      }
    }

    assertVerdict(audited.run(kept), VERIFIED);
  }

  @Test
  void journalsWithoutALedgerAreCheckedOneByOneUnderAnyName() throws IOException {
    AuditedStore audited = new AuditedStore(emptyStore());
    List<String> job = AuditedStore.writtenAnew("a", audited.issuer.identity);
    assertVerdict(audited.run(), UNREADABLE, "empty");

    Files.write(folder.resolve("Saved Copy.jsonl"), job);
    assertVerdict(audited.run(), INTACT, "no_ledger");

    job.remove(1);
    Files.write(folder.resolve("Saved Copy.jsonl"), job);
    assertVerdict(audited.run(), FAILED, "seq");
  }
}
