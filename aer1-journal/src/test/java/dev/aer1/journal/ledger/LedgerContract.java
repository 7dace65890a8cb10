package dev.aer1.journal.ledger;

import static dev.aer1.journal.ledger.Ledgers.assertComplete;
import static dev.aer1.journal.ledger.Ledgers.entries;
import static dev.aer1.journal.ledger.Ledgers.ids;
import static dev.aer1.journal.ledger.Ledgers.log;
import static dev.aer1.journal.ledger.Ledgers.logAndClose;
import static dev.aer1.journal.ledger.Ledgers.nameOf;
import static dev.aer1.journal.ledger.Ledgers.only;
import static dev.aer1.journal.ledger.Ledgers.story;
import static dev.aer1.journal.ledger.Ledgers.update;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.Fixture;
import dev.aer1.journal.Journal;
import dev.aer1.journal.Threads;
import dev.aer1.journal.ledger.log.Removals;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.StoreCopy;
import dev.aer1.verify.Identity;
import dev.aer1.verify.Signer;
import dev.aer1.verify.audit.LineRange;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.tlog.Checkpoint;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a ledger does in any store that lasts. */
@Timeout(300)
public abstract class LedgerContract {
  @TempDir protected Path root;
  protected JournalStore store;
  protected Fixture fixture;

  /** Returns a new, empty store. */
  protected abstract JournalStore newStore() throws Exception;

  /** Returns a process that calls {@link #writeUntilKilled} on the last store, with this key. */
  protected abstract ProcessBuilder writer(Path key);

  @BeforeEach
  void makeStore() throws Exception {
    store = newStore();
    fixture = new Fixture(store, Identity.readOrCreate(root.resolve("a.key")));
  }

  /** Runs as short commands would, and prints each checkpoint before it is signed. */
  public static void writeUntilKilled(JournalStore store, Path key) throws IOException {
    Fixture fixture = new Fixture(store, Identity.read(key));
    Signer signer =
        new RecordingSigner(
            fixture.identity.key(), signed -> System.out.println(signed.body().replace('\n', ' ')));
    while (true) {
      try (Journal journal =
          fixture.builder().identity(signer, fixture.identity.secret()).build()) {
        journal.job("shared").log(Fixture.report(1));
        for (int i = 0; i < 5; i++) {
          journal.start("one of many");
        }
      }
    }
  }

  @Test
  void aJournalEntersItsJobsAsItClosesAndLeavesNoThread() throws IOException {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    log(fixture.builder(), "a");
    log(fixture.builder(), "a");
    logAndClose(fixture.builder(), "a", "b");

    assertThat(story(fixture, "a")).containsExactly("Reached 2", "Reached 3", "Closed 5");
    assertThat(story(fixture, "b")).containsExactly("Closed 3");
    Checkpoint checkpoint = only(store).checkpoint().orElseThrow();
    assertThat(checkpoint.origin()).matches("aer1/[0-9a-f]{32}");
    assertThat(checkpoint.signer(List.of(fixture.identity.key().publicKey()))).isPresent();
    assertThat(store.jobIds()).containsExactlyInAnyOrder("a", "b");
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> !before.contains(thread) && thread.getName().equals("aer1-ledger"));
  }

  @Test
  void theNextWriterEntersWhatAnotherLeftOut() throws IOException {
    log(fixture.builder(), "grown");
    log(fixture.builder().withoutLedger(), "grown", "new");
    log(fixture.builder(), "other");

    assertThat(story(fixture, "grown")).containsExactly("Reached 2", "Reached 3");
    assertThat(story(fixture, "new")).containsExactly("Reached 2");
  }

  @Test
  void writersThatStartAtOnceMakeOneLedgerAndNeverSignAFork() throws Exception {
    Queue<Checkpoint> signed = new ConcurrentLinkedQueue<>();
    Signer signer = new RecordingSigner(fixture.identity.key(), signed::add);
    Threads.run(
        4,
        thread -> {
          for (int i = 0; i < 4; i++) {
            Journal.Builder builder = fixture.builder().identity(signer, fixture.identity.secret());
            logAndClose(builder, ids(thread + "-" + i + "-", 3));
          }
          return null;
        });

    assertThat(signed).isNotEmpty();
    assertComplete(fixture, signed);
    assertThat(entries(only(store)))
        .filteredOn(entry -> ((LedgerEntry.OfJob) entry).job().closed())
        .hasSize(48);
  }

  @Test
  void removalsAreEnteredOnceWithTheirReason() throws IOException {
    logAndClose(fixture.builder(), "a", "b");
    String retired = nameOf(fixture, "b");
    try (Journal journal = fixture.journal()) {
      for (int run = 0; run < 2; run++) {
        journal.ledger().enterErased(Map.of("a", List.of(new LineRange(1, 2))), "request 7");
        journal.ledger().enterRetired(List.of("b"), "too old");
      }
    }

    assertThat(story(fixture, "a")).containsExactly("Closed 3", "Erased 3");
    assertThat(story(only(store), retired)).containsExactly("Closed 3", "Retired 3");
    assertThat(ErasedLines.of(store, "a"))
        .singleElement()
        .matches(erasure -> erasure.covers(2) && !erasure.covers(3))
        .returns(Optional.of("request 7"), ErasedLines::reason);
    LedgerEntry.Retired entry = (LedgerEntry.Retired) entries(only(store)).get(3);
    assertThat(Removals.reason(store, entry.reason()).orElseThrow().text()).isEqualTo("too old");
    assertThat(store.ledgers().read(only(store).name())).asString(UTF_8).doesNotContain("too old");
  }

  @Test
  void aCopyCarriesTheLedgerThereAndBackAndOnlyOneGoesOn() throws IOException {
    log(fixture.builder(), ids("job-", 10));
    Checkpoint before = update(fixture.builder()).checkpoint();
    Fixture there = new Fixture(JournalStore.files(root.resolve("there")), fixture.identity);

    assertThat(StoreCopy.copy(store, there.store).conflicts()).isEmpty();
    assertThat(StoreCopy.copy(store, there.store).conflicts()).isEmpty();
    assertThat(only(store).isMoved()).isTrue();
    assertThatThrownBy(() -> update(fixture.builder()))
        .hasFieldOrPropertyWithValue("reason", LedgerException.Reason.MOVED);
    log(there.builder(), "job-3");
    assertThat(story(there, "job-3")).containsExactly("Reached 2", "Reached 3");

    assertThat(StoreCopy.copy(there.store, store).conflicts()).isEmpty();
    assertThat(only(there.store).isMoved()).isTrue();
    assertThat(update(fixture.builder()).entered()).isZero();
    assertComplete(fixture, List.of(before, only(there.store).checkpoint().orElseThrow()));
  }

  @Test
  void killedWritersNeverForkItAndEveryJobGetsIn() throws Exception {
    survive(1, 2);
  }

  @Test
  @Tag("soak")
  @Timeout(3600)
  void manyKilledWritersNeverForkItAndEveryJobGetsIn() throws Exception {
    survive(Integer.getInteger("aer1.rounds", 60), 3);
  }

  private void survive(int rounds, int processes) throws Exception {
    Random random = new Random(13);
    List<Checkpoint> signed = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      List<Process> writers = new ArrayList<>();
      try {
        while (writers.size() < processes) {
          writers.add(writer(root.resolve("a.key")).redirectError(Redirect.INHERIT).start());
        }
        for (Process writer : writers) {
          for (int heard = random.nextInt(3); heard >= 0; heard--) {
            signed.add(heard(writer.inputReader(UTF_8).readLine()));
          }
        }
        for (Process writer : writers) {
          LockSupport.parkNanos(random.nextInt(30_000_000));
          // Unlike the process, its handle leaves the output open to be read.
          writer.toHandle().destroyForcibly();
          writer.waitFor();
          writer.inputReader(UTF_8).lines().forEach(line -> signed.add(heard(line)));
        }
      } finally {
        writers.forEach(Process::destroyForcibly);
      }
    }
    Threads.await(() -> isComplete(signed));
    System.out.printf(
        "%d kills, %d checkpoints, %d jobs%n",
        rounds * processes, signed.size(), store.jobIds().size());
  }

  /** A dead writer's last lines show a moment later, so this may take more than one update. */
  private boolean isComplete(List<Checkpoint> signed) {
    try {
      Ledger.Update update = update(fixture.builder());
      assertThat(update.refused()).isEmpty();
      if (update.entered() == 0) {
        assertComplete(fixture, signed);
      }
      return update.entered() == 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Checkpoint heard(String line) {
    return RecordingSigner.unsigned(line.replace(' ', '\n'));
  }
}
