package dev.aer1.journal.ledger.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.chain.WriterTrust;
import dev.aer1.journal.ledger.log.LedgerNames;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.KeyedState;
import dev.aer1.verify.Identity;
import dev.aer1.verify.ledger.JobHead;
import dev.aer1.verify.ledger.LedgerEntry;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JobIndexTest {
  private static final int JOBS = 20_000;

  private final Identity identity = Identity.generate();
  private final JournalStore store = JournalStore.memory();
  private final LedgerIssuer issuer =
      new LedgerIssuer(
          "acme",
          identity.key(),
          identity.secret(),
          new WriterTrust(identity.key(), null),
          Clock.systemUTC());

  @Test
  void eachJobsLatestEntryIsFoundAfterTwoWritersHaveSplitItAndAfterAnyNodeIsLost()
      throws IOException {
    List<LedgerWriter> writers = List.of(writer(), writer());
    Random random = new Random(5);
    Map<String, Long> lines = new HashMap<>();
    while (lines.size() < JOBS) {
      List<KeyedEntry> entries = new ArrayList<>();
      for (int count = random.nextBoolean() ? 3 : 3000; count > 0; count--) {
        String key = issuer.keyOf("job-" + random.nextInt(3 * JOBS));
        String hash = key.repeat(4);
        JobHead job =
            new JobHead(
                hash,
                Instant.EPOCH,
                Instant.EPOCH,
                lines.merge(key, 1L, Long::sum),
                hash,
                Optional.empty());
        entries.add(new KeyedEntry(key, new LedgerEntry.Reached(Instant.EPOCH, job)));
      }
      writers.get(random.nextInt(2)).commit(head -> entries, null);
    }
    KeyedState nodes =
        store.area(JournalStore.LEDGER_AREA).state(LedgerNames.index(writer().head().origin()));
    assertThat(nodes.keys()).hasSize(16 + 256);
    for (LedgerWriter writer : writers) {
      assertFinds(writer, lines);
    }

    nodes.update("7", node -> Optional.empty());
    nodes.update("a3", node -> Optional.of(node.orElseThrow() + "0"));
    assertFinds(writer(), lines);
  }

  private void assertFinds(LedgerWriter writer, Map<String, Long> lines) throws IOException {
    LedgerHead head = writer.head();
    Map<String, Long> found = new HashMap<>();
    for (String key : lines.keySet()) {
      found.put(key, writer.find(head, key).lines());
    }
    assertThat(found.equals(lines)).isTrue();
    assertThat(writer.find(head, issuer.keyOf("another"))).isNull();
  }

  private LedgerWriter writer() {
    return new LedgerWriter(store, issuer, Instant.EPOCH, List.of());
  }
}
