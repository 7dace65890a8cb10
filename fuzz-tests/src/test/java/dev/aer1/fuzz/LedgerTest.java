package dev.aer1.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ledger.LedgerException;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.ledger.log.LedgerEntries;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.tlog.Checkpoint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class LedgerTest {
  private static final String LOG = Samples.text("ledger.jsonl");

  /** The log's name, which comes from the issuer's name and secret. */
  private static final String NAME = "log-c379e4d32a80cdab-1";

  private static final IssuerSecret SECRET = IssuerSecret.ofHex("ab".repeat(32));
  private static final SigningKey KEY = SigningKey.generate();

  static Stream<Arguments> logs() {
    return Samples.seeds(LOG, LOG.substring(0, LOG.lastIndexOf('\n', LOG.length() - 2) + 1));
  }

  static Stream<Arguments> entries() throws IOException {
    return Samples.seeds(leaves(storeOf(LOG.getBytes(UTF_8))).toArray(String[]::new));
  }

  @MethodSource("entries")
  @FuzzTest
  void anEntryIsRefusedOrSurvivesBeingWrittenAgain(byte[] input) throws Exception {
    Samples.unlessRefused(() -> LedgerEntry.parse(input))
        .ifPresent(entry -> assertThat(LedgerEntry.parse(entry.toBytes())).isEqualTo(entry));
  }

  @MethodSource("logs")
  @FuzzTest
  void aLogIsReadOrCalledDamaged(byte[] input) throws IOException {
    try {
      assertThat(leaves(storeOf(input))).allMatch(leaf -> leaf.startsWith("{"));
    } catch (LedgerException e) {
      assertThat(e).hasMessageContaining("is damaged: ");
    }
  }

  /** The writer has the secret and a new key, so it may sign anew just what is in the true log. */
  @MethodSource("logs")
  @FuzzTest
  void aWriterSignsNothingThatItsIssuerDidNotEnter(byte[] input) throws IOException {
    JournalStore genuine = storeOf(LOG.getBytes(UTF_8));
    StoredLedger original = StoredLedger.list(genuine).get(0);
    Checkpoint first;
    try (LedgerEntries entries = LedgerEntries.of(original, 1)) {
      first = Checkpoint.sign(original.origin(), entries.before(), KEY);
    }
    JournalStore store = storeOf(input);
    try (Journal journal =
        Journal.builder().store(store).identity(KEY, SECRET).issuer("acme").build()) {
      int size = (int) journal.ledger().signAnew(first).size();
      assertThat(leaves(store)).isEqualTo(leaves(genuine).subList(0, size));
    } catch (LedgerException refusal) {
      assertThat(input).isNotEqualTo(LOG.getBytes(UTF_8));
    }
  }

  private static JournalStore storeOf(byte[] log) throws IOException {
    JournalStore store = JournalStore.memory();
    List<byte[]> lines = new ArrayList<>();
    for (String line : new String(log, ISO_8859_1).split("\n", 0)) {
      lines.add((line + "\n").getBytes(ISO_8859_1));
    }
    store.ledgers().append(NAME, JobLines.Version.EMPTY, lines);
    return store;
  }

  private static List<String> leaves(JournalStore store) throws IOException {
    List<String> leaves = new ArrayList<>();
    for (StoredLedger ledger : StoredLedger.list(store)) {
      LedgerEntries.replacedBy(ledger);
      LedgerEntries.of(ledger, 3).close();
      try (LedgerEntries entries = LedgerEntries.of(ledger, 0)) {
        while (entries.next()) {
          entries.entry();
          leaves.add(new String(entries.bytes(), UTF_8));
        }
      }
    }
    return leaves;
  }
}
