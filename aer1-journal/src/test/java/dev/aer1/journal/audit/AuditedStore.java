package dev.aer1.journal.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Erasure;
import dev.aer1.journal.Fixture;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Retirement;
import dev.aer1.journal.SettableClock;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.ledger.log.LedgerEntries;
import dev.aer1.journal.ledger.log.LogRecord;
import dev.aer1.journal.store.ForwardingStore;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.LineStore;
import dev.aer1.journal.store.StoreContract;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.Identity;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.audit.AuditFinding;
import dev.aer1.verify.audit.AuditReport;
import dev.aer1.verify.ledger.JobHead;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Frontier;
import dev.aer1.verify.tlog.Hash;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A store with its issuer, whose clock starts on 1 March 2025, and ways to tamper with it. */
final class AuditedStore {
  static final Instant MARCH = Instant.parse("2025-03-01T00:00:00Z");

  final JournalStore store;
  final Fixture issuer;
  final SettableClock clock = new SettableClock();

  AuditedStore(JournalStore store) {
    this(store, Identity.generate());
  }

  AuditedStore(JournalStore store, Identity identity) {
    this.store = store;
    issuer = new Fixture(store, identity);
    clock.advance(Duration.between(clock.instant(), MARCH));
  }

  /** Returns a store in memory whose journals keep their ledger unasked, as on a disk. */
  static JournalStore inMemory() {
    return new ForwardingStore(JournalStore.memory()) {
      @Override
      public boolean isDurable() {
        return true;
      }
    };
  }

  Journal journal() {
    return issuer.builder().clock(clock).build();
  }

  static void call(Job job) {
    ReceiptingToolWrapper.of(job).call(Fixture.WRITE, 4711, () -> "refunded");
  }

  /** Writes closed jobs of four lines, one a day, and returns a checkpoint of the day after. */
  Checkpoint write(String... ids) throws IOException {
    try (Journal journal = journal()) {
      for (String id : ids) {
        try (Job job = journal.job(id)) {
          call(job);
        }
        journal.ledger().flush();
        clock.advance(Duration.ofDays(1));
      }
      return journal.ledger().checkpoint();
    }
  }

  void erase(String id, String reason) throws IOException {
    try (Journal journal = journal()) {
      Erasure.because(reason).job(id).run(journal);
    }
  }

  void retire(String id, String reason) throws IOException {
    try (Journal journal = journal()) {
      Retirement.because(reason).job(id).run(journal);
    }
  }

  Checkpoint restart() throws IOException {
    try (Journal journal = journal()) {
      return journal.ledger().restart().checkpoint();
    }
  }

  Audit audit(Checkpoint... kept) {
    Audit audit = Audit.trusting(issuer.identity.key().publicKey());
    for (Checkpoint checkpoint : kept) {
      audit = audit.withCheckpoint(checkpoint);
    }
    return audit;
  }

  AuditReport run(Checkpoint... kept) throws IOException {
    return audit(kept).run(store);
  }

  /** Returns a job of this id as some key's holder would write it anew, from the clock's start. */
  static List<String> writtenAnew(String id, Identity identity) throws IOException {
    AuditedStore elsewhere = new AuditedStore(JournalStore.memory(), identity);
    elsewhere.write(id);
    return lines(elsewhere.store, id);
  }

  static List<String> lines(LineStore store, String id) throws IOException {
    try (InputStream in = store.read(id)) {
      return new ArrayList<>(new String(in.readAllBytes(), UTF_8).lines().toList());
    }
  }

  static void replace(LineStore store, String id, List<String> lines) throws IOException {
    store.delete(id);
    StoreContract.append(store, id, lines.stream().map(line -> line + "\n").toArray(String[]::new));
  }

  static Map<String, List<String>> backUp(LineStore store) throws IOException {
    Map<String, List<String>> backup = new HashMap<>();
    for (String id : store.jobIds()) {
      backup.put(id, lines(store, id));
    }
    return backup;
  }

  static void restore(LineStore store, Map<String, List<String>> backup) throws IOException {
    for (String id : store.jobIds()) {
      store.delete(id);
    }
    for (Map.Entry<String, List<String>> job : backup.entrySet()) {
      replace(store, job.getKey(), job.getValue());
    }
  }

  void editLedger(UnaryOperator<List<String>> change) throws IOException {
    String name = StoredLedger.list(store).get(0).name();
    replace(store.ledgers(), name, change.apply(lines(store.ledgers(), name)));
  }

  JobHead head(String id, int lines) throws IOException {
    List<Receipt> receipts = issuer.receipts(id);
    return JobHead.of(receipts.get(0), receipts.get(lines - 1));
  }

  /** Signs entries that no writer would, as the key's holder can. */
  Checkpoint forge(LedgerEntry... entries) throws IOException {
    StoredLedger ledger = StoredLedger.list(store).get(0);
    long size = ledger.checkpoint().orElseThrow().size();
    try (LedgerEntries old = LedgerEntries.of(ledger, size)) {
      return forge(ledger.name(), ledger.origin(), old.before(), entries);
    }
  }

  /** Starts a further ledger, which names no other. */
  Checkpoint forgeLedger(String digit, LedgerEntry... entries) throws IOException {
    String origin = "aer1/" + digit.repeat(32);
    add("log-" + digit, LogRecord.of("start").put("origin", origin).put("issuer", "acme"));
    return forge("log-" + digit, origin, new Frontier(), entries);
  }

  private Checkpoint forge(String name, String origin, Frontier tree, LedgerEntry... entries)
      throws IOException {
    List<Json> leaves = Stream.of(entries).<Json>map(LedgerEntry::toJson).toList();
    add(
        name,
        LogRecord.of("entries").put("index", tree.size()).put("entries", new JsonArray(leaves)));
    Stream.of(entries).forEach(entry -> tree.add(Hash.leaf(entry.toBytes())));
    Checkpoint signed = Checkpoint.sign(origin, tree, issuer.identity.key());
    add(
        name,
        LogRecord.of("checkpoint").put("note", signed.toString()).put("tree", tree.toString()));
    return signed;
  }

  private void add(String name, JsonObject.Builder record) throws IOException {
    StoreContract.append(
        store.ledgers(), name, new String(LogRecord.lineOf(record.build()), UTF_8));
  }

  /** Requires a verdict, and that just these checks set it. */
  static void assertVerdict(AuditReport report, Verdict verdict, String... checks) {
    assertThat(report.verdict()).as("%s", report.findings()).isEqualTo(verdict);
    assertThat(
            report.findings().stream()
                .filter(it -> it.verdict() == verdict)
                .map(AuditFinding::check)
                .distinct())
        .as("%s", report.findings())
        .containsExactlyInAnyOrder(checks);
  }
}
