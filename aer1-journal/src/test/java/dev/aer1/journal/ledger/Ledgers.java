package dev.aer1.journal.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Fixture;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ledger.log.LedgerEntries;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.format.StoredLines;
import dev.aer1.verify.ledger.JobHead;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.line.Hashes;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Frontier;
import dev.aer1.verify.tlog.Hash;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Ways to write jobs and to look at a store's ledger. */
public final class Ledgers {
  private Ledgers() {}

  /** Logs a call to each job, as one run of a program would. */
  public static void log(Journal.Builder builder, String... jobIds) {
    try (Journal journal = builder.build()) {
      for (String jobId : jobIds) {
        journal.job(jobId).log(Fixture.report(jobId));
      }
    }
  }

  public static void logAndClose(Journal.Builder builder, String... jobIds) {
    try (Journal journal = builder.build()) {
      for (String jobId : jobIds) {
        journal.job(jobId).log(Fixture.report(jobId));
        journal.job(jobId).close();
      }
    }
  }

  public static String[] ids(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(i -> prefix + i).toArray(String[]::new);
  }

  public static Ledger.Update update(Journal.Builder builder) throws IOException {
    try (Journal journal = builder.build()) {
      return journal.ledger().update();
    }
  }

  public static StoredLedger only(JournalStore store) throws IOException {
    List<StoredLedger> all = StoredLedger.list(store);
    assertThat(all).hasSize(1);
    return all.get(0);
  }

  /** Returns the entries, which must be those of the checkpoint. */
  public static List<LedgerEntry> entries(StoredLedger ledger) throws IOException {
    List<LedgerEntry> all = new ArrayList<>();
    Frontier tree = new Frontier();
    try (LedgerEntries entries = LedgerEntries.of(ledger, 0)) {
      while (entries.next()) {
        tree.add(Hash.leaf(entries.bytes()));
        all.add(entries.entry());
      }
    }
    assertThat(ledger.checkpoint().orElseThrow().matches(tree)).isTrue();
    return all;
  }

  /** Tells each entry about a job in a few words, such as "Closed 3". */
  public static List<String> story(Fixture fixture, String jobId) throws IOException {
    return story(only(fixture.store), nameOf(fixture, jobId));
  }

  public static List<String> story(StoredLedger ledger, String name) throws IOException {
    List<String> story = new ArrayList<>();
    for (LedgerEntry entry : entries(ledger)) {
      if (entry instanceof LedgerEntry.OfJob about && about.job().name().equals(name)) {
        story.add(entry.getClass().getSimpleName() + " " + about.job().lines());
      }
    }
    return story;
  }

  public static String nameOf(Fixture fixture, String jobId) throws IOException {
    return Hashes.seal(fixture.receipts(jobId).get(0));
  }

  /** Requires one ledger that has each job's head, and extends each of these checkpoints. */
  public static void assertComplete(Fixture fixture, Collection<Checkpoint> signed)
      throws IOException {
    StoredLedger ledger = only(fixture.store);
    Set<JobHead> heads = new HashSet<>();
    List<Hash> roots = new ArrayList<>(List.of(Hash.EMPTY));
    Frontier tree = new Frontier();
    for (LedgerEntry entry : entries(ledger)) {
      tree.add(Hash.leaf(entry.toBytes()));
      roots.add(tree.root());
      if (entry instanceof LedgerEntry.OfJob about) {
        heads.add(about.job());
      }
    }
    for (Checkpoint checkpoint : signed) {
      assertThat(checkpoint.origin()).isEqualTo(ledger.origin());
      assertThat(checkpoint.root()).isEqualTo(roots.get((int) checkpoint.size()));
    }
    for (String jobId : fixture.store.jobIds()) {
      try (JobLines job = fixture.store.open(jobId)) {
        if (!job.isEmpty()) {
          JobHead head =
              JobHead.of(
                  StoredLines.receipt(jobId, job.at(1)), StoredLines.receipt(jobId, job.last()));
          assertThat(heads.contains(head)).as("the head of %s is entered", jobId).isTrue();
        }
      }
    }
  }
}
