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
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.aer1.journal.Fixture;
import dev.aer1.journal.Job;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.Journal;
import dev.aer1.journal.JournalListener;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.Threads;
import dev.aer1.journal.ledger.LedgerException.Reason;
import dev.aer1.journal.ledger.log.LedgerEntries;
import dev.aer1.journal.store.FileStore;
import dev.aer1.journal.store.ForwardingStore;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.StoreCopy;
import dev.aer1.verify.Identity;
import dev.aer1.verify.Signer;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.Trust;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.audit.LineRange;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Frontier;
import dev.aer1.verify.tlog.Hash;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A ledger in a folder that people and accidents change. */
@Timeout(120)
class LedgerTest {
  private final Path folder = Jimfs.newFileSystem(Configuration.unix()).getPath("/receipts");
  private final FileStore store = JournalStore.files(folder);
  private final Fixture fixture = new Fixture(store);
  private final Path area = folder.resolve(".areas/ledger.d");
  private final List<IOException> failures = new CopyOnWriteArrayList<>();

  @Test
  void aRunningJournalSignsItsWritesUnasked() throws Exception {
    try (Journal journal = fixture.journal()) {
      CompletableFuture<Checkpoint> signed = new CompletableFuture<>();
      journal.ledger().onCheckpoint(signed::complete);
      journal.job("a").log(Fixture.report(1));
      assertThat(journal.ledger().status().lag()).isPositive();

      assertThat(signed.get().size()).isOne();
      Threads.await(() -> journal.ledger().status().lag().isZero());
      assertThat(journal.ledger().status())
          .isEqualTo(new Ledger.Status(Optional.of(signed.get()), Duration.ZERO, Optional.empty()));
    }
  }

  @Test
  void noCallWaitsForALedgerThatIsStuck() throws Exception {
    CountDownLatch signing = new CountDownLatch(1);
    CompletableFuture<Boolean> release = new CompletableFuture<>();
    Signer slow =
        new RecordingSigner(
            fixture.identity.key(),
            checkpoint -> {
              signing.countDown();
              release.join();
            });
    try (Journal journal = fixture.builder().identity(slow, fixture.identity.secret()).build()) {
      journal.job("a").log(Fixture.report(1));
      signing.await();
      journal.job("a").log(Fixture.report(2));
      journal.job("b").log(Fixture.report(3));
      release.complete(true);
    }
    assertComplete(fixture, List.of());
  }

  @Test
  void aJournalThatWritesNothingOrLivesInMemoryStartsNone() throws IOException {
    fixture.journal().close();
    assertThat(folder).doesNotExist();

    Fixture memory = new Fixture(JournalStore.memory());
    try (Journal journal = memory.journal()) {
      journal.start("a goal").close();
      assertThat(journal.ledger().flush()).isEmpty();
      assertThat(journal.ledger().checkpoint().size()).isEqualTo(2);
    }
  }

  @Test
  void whatAProcessHasJustWrittenIsNotReadBack() throws IOException {
    AtomicInteger opened = new AtomicInteger();
    JournalStore counting =
        new ForwardingStore(store) {
          @Override
          public JobLines open(String jobId) throws IOException {
            opened.incrementAndGet();
            return super.open(jobId);
          }
        };
    try (Journal journal = new Fixture(counting, fixture.identity).journal()) {
      journal.start("first").close();
      journal.ledger().flush();
      opened.set(0);
      for (int i = 0; i < 50; i++) {
        journal.start("a goal").close();
      }
      journal.ledger().flush();
    }
    assertThat(opened).hasValue(0);
    assertComplete(fixture, List.of());
  }

  @Test
  void olderJobsAreAdoptedAFewAtATimeOrAllByAnUpdate() throws IOException {
    Clock yesterday = Clock.offset(Clock.systemUTC(), Duration.ofDays(-1));
    logAndClose(fixture.builder().withoutLedger().clock(yesterday), ids("old-", 600));
    log(fixture.builder().withoutLedger().clock(yesterday), "open");
    store.withhold(Map.of("old-7", BitSet.valueOf(new long[] {0b110})));

    log(fixture.builder(), "open");
    assertThat(story(fixture, "open")).containsExactly("Adopted 3");
    assertThat(story(fixture, "old-0")).containsExactly("Adopted 3");

    assertThat(update(fixture.builder()).refused()).isEmpty();
    assertThat(entries(only(store)))
        .hasSize(602)
        .filteredOn(entry -> entry instanceof LedgerEntry.Adopted job && !job.withheld().isEmpty())
        .singleElement()
        .hasFieldOrPropertyWithValue("withheld", List.of(new LineRange(1, 2)));
    assertComplete(fixture, List.of());
  }

  @Test
  void aCommandChecksOneLargeOldJobAndTheNextGetsFurtherEvenPastADamagedOne() throws IOException {
    try (Journal old = fixture.builder().withoutLedger().build()) {
      for (String jobId : List.of("changed", "first", "second")) {
        do {
          old.job(jobId).log(Fixture.report("many words ".repeat(3000)));
        } while (Files.size(store.file(jobId)) <= 1 << 20);
      }
    }
    edit(store.file("changed"), text -> text.replace("\"note\"", "\"nose\""));

    for (int adopted = 1; adopted <= 2; adopted++) {
      log(fixture.builder(), "new");
      assertThat(entries(only(store)))
          .filteredOn(LedgerEntry.Adopted.class::isInstance)
          .hasSize(adopted);
      assertThat(story(fixture, "new")).hasSize(adopted);
    }
  }

  @Test
  @Tag("soak")
  void aRunningJournalTriesAgainAJobThatTheStoreFailedToGive() throws Exception {
    log(fixture.builder().withoutLedger(), "left-out");
    AtomicInteger opened = new AtomicInteger();
    JournalStore busy =
        new ForwardingStore(store) {
          @Override
          public JobLines open(String jobId) throws IOException {
            if (jobId.equals("left-out") && opened.incrementAndGet() == 1) {
              throw new IOException("no connection is free");
            }
            return super.open(jobId);
          }
        };
    try (Journal journal = new Fixture(busy, fixture.identity).journal()) {
      journal.job("a").log(Fixture.report(1));
      Threads.await(() -> opened.get() == 2);
    }
    assertComplete(fixture, List.of());
  }

  @Test
  void onlyItsIssuersSoundJobsUnderTrustedKeysAreEntered() throws IOException {
    logAndClose(fixture.builder().withoutLedger(), "sound", "changed", "headless");
    logAndClose(fixture.builder().withoutLedger().issuer("Acme"), "of-another-issuer");
    logAndClose(new Fixture(store).builder().withoutLedger(), "of-another-key");
    edit(store.file("changed"), text -> text.replace("\"note\"", "\"nose\""));
    edit(store.file("headless"), text -> text.substring(text.indexOf('\n') + 1));
    Files.writeString(store.file("garbage"), "hello\n");

    Ledger.Update update = update(fixture.builder());
    assertThat(update.entered()).isOne();
    assertThat(update.refused())
        .containsOnlyKeys("changed", "headless", "of-another-key", "garbage");
    assertThat(update.refused().get("of-another-key")).contains("not among the trusted keys");
  }

  @Test
  void eachIssuerHasItsOwnAndAWrongNameStartsNone() throws IOException {
    log(fixture.builder(), "a");
    log(fixture.builder().issuer("other"), "b");
    assertThatThrownBy(() -> update(fixture.builder().issuer("misspelt")))
        .hasFieldOrPropertyWithValue("reason", Reason.REFUSED);

    assertThat(StoredLedger.list(store))
        .allMatch(ledger -> sizeOf(ledger) == 1)
        .extracting(StoredLedger::issuer)
        .containsExactlyInAnyOrder("acme", "other");
  }

  @ParameterizedTest
  @ValueSource(strings = {"cut", "deleted", "rewritten"})
  void aJobThatLostWhatItReachedIsNeitherTakenUpNorEntered(String how) throws IOException {
    log(fixture.builder(), "a", "a");
    log(fixture.builder(), ids("later-", 20));
    byte[] whole = Files.readAllBytes(store.file("a"));
    edit(store.file("a"), text -> text.substring(0, text.lastIndexOf('\n', text.length() - 2) + 1));
    if (!how.equals("cut")) {
      Files.delete(store.file("a"));
    }
    if (how.equals("rewritten")) {
      log(fixture.builder().withoutLedger(), "a", "a", "a");
    }
    deleteAll(folder.resolve(".catalog"));

    assertThatThrownBy(() -> log(fixture.builder(), "a"))
        .hasFieldOrPropertyWithValue("reason", RecordingException.Reason.JOB_DAMAGED)
        .hasMessageContaining("no longer has line 3");
    assertThat(update(fixture.builder()).entered()).isZero();

    Files.write(store.file("a"), whole);
    log(fixture.builder(), "a");
    assertThat(story(fixture, "a")).containsExactly("Reached 3", "Reached 4");
  }

  @Test
  void aStrippedJobIsNotAdoptedAfterAnyRebuildingButAnErasedOneIs() throws IOException {
    logAndClose(fixture.builder(), ids("job-", 12));
    BitSet second = BitSet.valueOf(new long[] {0b100});
    try (Journal journal = fixture.journal()) {
      journal.ledger().enterErased(Map.of("job-1", List.of(new LineRange(2, 2))), "asked");
    }
    store.withhold(Map.of("job-0", second, "job-1", second));
    deleteAll(folder.resolve(".catalog"));
    deleteAll(area.resolve(".state"));

    log(fixture.builder(), "next");
    assertThat(update(fixture.builder()).entered()).isZero();
    assertThat(story(fixture, "job-0")).containsExactly("Closed 3");
    try (Journal journal = fixture.journal()) {
      Ledger.Update update = journal.ledger().restart();
      assertThat(update.refused()).containsOnlyKeys("job-0");
      assertThat(story(journal.ledger().stored().orElseThrow(), nameOf(fixture, "job-1")))
          .containsExactly("Adopted 3");
    }
  }

  @Test
  void aClosedJobsIdStaysSpentWithoutTheCatalog() throws IOException {
    String first;
    try (Journal journal = fixture.journal()) {
      Job chat = journal.conversation("chat");
      chat.log(Fixture.report(1));
      first = chat.id();
      chat.close();
    }
    Files.delete(store.file(first));
    deleteAll(folder.resolve(".catalog"));

    try (Journal journal = fixture.journal()) {
      journal.conversation("chat").log(Fixture.report(2));
      assertThat(journal.jobs()).singleElement().returns(Optional.of(first), JobSummary::continues);
    }
  }

  @Test
  void entriesThatACrashLeftUnsignedAreSignedUnlessSomeoneChangedThem() throws IOException {
    log(fixture.builder(), "a");
    log(fixture.builder(), "b");
    Path log = logFile();
    edit(log, text -> text.substring(0, text.lastIndexOf('\n', text.length() - 2) + 1));
    String unsigned = Files.readString(log);
    assertThat(sizeOf(only(store))).isOne();

    int last = unsigned.lastIndexOf("\"lines\":2");
    Files.writeString(
        log, unsigned.substring(0, last) + "\"lines\":1" + unsigned.substring(last + 9));
    assertStalled(Reason.DAMAGED, "a line was changed");

    Files.writeString(log, unsigned + "{\"entries\":[{\"fir");
    update(fixture.builder());
    assertThat(story(fixture, "b")).containsExactly("Reached 2");
  }

  @Test
  void aCopyOfAnOldCheckpointAtItsEndRollsNothingBack() throws IOException {
    log(fixture.builder(), "a");
    List<String> old = Files.readAllLines(logFile());
    log(fixture.builder(), "b");
    edit(logFile(), text -> text + old.get(old.size() - 1) + "\n");

    assertStalled(Reason.DAMAGED, "not where it was written");
    assertThatThrownBy(() -> entries(only(store)))
        .hasMessageContaining("an old checkpoint follows");
  }

  @Test
  void oneSavedWithOtherLineEndingsIsReadAllTheSame() throws IOException {
    log(fixture.builder(), "a", "b");
    List<LedgerEntry> entries = entries(only(store));
    edit(logFile(), text -> "\uFEFF" + text.replace("\n", "\r\n"));

    assertThat(entries(only(store))).isEqualTo(entries);
    assertStalled(Reason.DAMAGED, "other endings");
  }

  @Test
  void aDamagedOrForeignOneStopsNoCallAndCanBeReplaced() throws IOException {
    log(fixture.builder(), "a");
    Path log = logFile();
    Fixture other = new Fixture(JournalStore.files(folder.resolveSibling("other")));
    log(other.builder(), "a");
    Files.write(log, other.store.ledgers().read(only(other.store).name()).readAllBytes());
    assertStalled(Reason.DAMAGED, "not written with this issuer's secret");
    Files.writeString(log, "hello\n");
    assertStalled(Reason.DAMAGED, "aer1 ledger restart");

    try (Journal journal = fixture.journal()) {
      assertThat(journal.ledger().restart().entered()).isEqualTo(2);
    }
  }

  @Test
  void aChangedEntryAnywhereIsFoundByAnUpdate() throws IOException {
    log(fixture.builder(), "a");
    edit(logFile(), text -> text.replace("\"lines\":2", "\"lines\":1"));
    assertThatThrownBy(() -> update(fixture.builder()))
        .hasMessageContaining("its entries are not those of its checkpoint");
  }

  @Test
  void aWriterThatSeesARollbackStopsAllSigningUntilARestart() throws IOException {
    log(fixture.builder(), "a");
    Checkpoint restored = only(store).checkpoint().orElseThrow();
    byte[] backup = Files.readAllBytes(logFile());
    try (Journal journal = fixture.journal()) {
      journal.ledger().checkpoint();
      Files.write(logFile(), backup);
      assertThatThrownBy(journal.ledger()::checkpoint).hasMessageContaining("rolled back");
      assertThat(journal.ledger().status().problem().orElseThrow()).contains("rolled back");
      assertThat(only(store).isStopped()).isTrue();
      assertStalled(Reason.ROLLED_BACK, "aer1 ledger restart");

      try (Journal another = fixture.journal()) {
        another.ledger().restart();
      }
      assertThat(journal.ledger().checkpoint().origin()).isNotEqualTo(restored.origin());
      assertThat(journal.ledger().status().problem()).isEmpty();
      assertThat(LedgerEntries.replacedBy(journal.ledger().stored().orElseThrow()))
          .contains(new LedgerEntry.Replaced(restored.origin(), 1, restored.root()));
    }
  }

  @Test
  void onlyACheckpointOfItsOwnIsProofOfARollback() throws IOException {
    log(fixture.builder(), "a");
    Checkpoint early = only(store).checkpoint().orElseThrow();
    byte[] backup = Files.readAllBytes(logFile());
    Checkpoint lost = update(fixture.builder()).checkpoint();
    Files.write(logFile(), backup);
    log(fixture.builder(), "b", "c");

    try (Journal journal = fixture.journal()) {
      journal.ledger().requireExtends(early);
      Checkpoint hearsay = Checkpoint.sign(early.origin(), new Frontier(), SigningKey.generate());
      assertThatThrownBy(() -> journal.ledger().requireExtends(hearsay))
          .hasFieldOrPropertyWithValue("reason", Reason.REFUSED);
      assertThat(only(store).isStopped()).isFalse();

      only(store).keep(lost);
      assertThatThrownBy(journal.ledger()::update)
          .hasFieldOrPropertyWithValue("reason", Reason.ROLLED_BACK);
      assertThat(only(store).isStopped()).isTrue();
    }
  }

  @Test
  void anIndexThatIsAheadOfItsLogIsProofToo() throws IOException {
    log(fixture.builder(), ids("a-", 200));
    byte[] backup = Files.readAllBytes(logFile());
    log(fixture.builder(), ids("b-", 200));
    Files.write(logFile(), backup);
    assertStalled(Reason.ROLLED_BACK, "rolled back");
  }

  @Test
  void aNewKeyExtendsItOnlyIfItTrustsTheOld() throws IOException {
    log(fixture.builder(), "a");
    Fixture rotated =
        new Fixture(store, new Identity(SigningKey.generate(), fixture.identity.secret()));
    VerifyingKey old = fixture.identity.key().publicKey();
    for (Trust trust : List.of(Trust.of(old).revoking(old), Trust.issuer("other", old))) {
      assertThatThrownBy(() -> update(rotated.builder().trust(trust)))
          .hasFieldOrPropertyWithValue("reason", Reason.UNTRUSTED);
    }

    Checkpoint next = update(rotated.builder().trust(Trust.of(old))).checkpoint();
    assertThat(next.signer(List.of(old, rotated.identity.key().publicKey())))
        .contains(rotated.identity.key().publicKey());
  }

  @Test
  void afterARevocationItIsSignedAnewOnlyAgainstACheckpointThatItExtends() throws IOException {
    log(fixture.builder(), "a");
    byte[] backup = Files.readAllBytes(logFile());
    Checkpoint kept = update(fixture.builder()).checkpoint();
    byte[] honest = Files.readAllBytes(logFile());
    Files.write(logFile(), backup);
    log(fixture.builder(), "by-a-thief");
    Fixture renewed =
        new Fixture(store, new Identity(SigningKey.generate(), fixture.identity.secret()));

    try (Journal journal = renewed.journal()) {
      assertThatThrownBy(() -> journal.ledger().signAnew(kept))
          .hasMessageContaining("does not extend");
      Files.write(logFile(), honest);
      assertThat(journal.ledger().signAnew(kept).body()).isEqualTo(kept.body());
    }
    log(renewed.builder(), "b");
    assertThat(story(renewed, "b")).containsExactly("Reached 2");
  }

  @Test
  void aRemovalOfAJobThatIsNotAsItWasClosedIsRefusedWithAllOthers() throws IOException {
    log(fixture.builder(), "open");
    logAndClose(fixture.builder(), "cut", "sound");
    edit(store.file("cut"), text -> text.substring(0, text.indexOf('\n') + 1));
    try (Journal journal = fixture.journal()) {
      for (String jobId : List.of("open", "cut", "missing")) {
        assertThatThrownBy(() -> journal.ledger().enterRetired(List.of("sound", jobId), "old"))
            .hasFieldOrPropertyWithValue("reason", Reason.REFUSED)
            .hasMessageContaining("job " + jobId);
      }
      Map<String, List<LineRange>> closingLine = Map.of("sound", List.of(new LineRange(2, 3)));
      assertThatThrownBy(() -> journal.ledger().enterErased(closingLine, "asked"))
          .hasMessageContaining("closing line");
    }
    assertThat(story(fixture, "sound")).containsExactly("Closed 3");
  }

  @Test
  void aCopyIntoAStoreWithItsOwnLedgerIsKeptBesideThat() throws IOException {
    log(fixture.builder(), "a");
    Fixture there =
        new Fixture(JournalStore.files(folder.resolveSibling("there")), fixture.identity);
    log(there.builder(), "b");
    String own = only(there.store).origin();

    assertThat(StoreCopy.copy(store, there.store).conflicts()).isEmpty();
    assertThat(update(there.builder()))
        .returns(1L, Ledger.Update::entered)
        .returns(own, update -> update.checkpoint().origin());
    assertThat(StoredLedger.list(there.store))
        .filteredOn(StoredLedger::isMoved)
        .singleElement()
        .returns(only(store).origin(), StoredLedger::origin);
  }

  @Test
  void entriesStreamFromAnyIndexWithTheTreeBeforeIt() throws IOException {
    try (Journal journal = fixture.journal()) {
      for (int i = 0; i < 300; i++) {
        journal.start("a goal");
        if (i < 150 || i % 100 == 0) {
          journal.ledger().flush();
        }
      }
    }
    StoredLedger ledger = only(store);
    List<LedgerEntry> all = entries(ledger);
    Frontier tree = new Frontier();
    for (int index = 0; index < all.size(); tree.add(Hash.leaf(all.get(index++).toBytes()))) {
      if (index % 23 == 0) {
        try (LedgerEntries rest = LedgerEntries.of(ledger, index)) {
          assertThat(rest.before()).hasToString(tree.toString());
          assertThat(rest.next()).isTrue();
          assertThat(rest.entry()).isEqualTo(all.get(index));
        }
      }
    }
  }

  /** The call is recorded, the listener hears why it is not entered, and nothing is signed. */
  private void assertStalled(Reason reason, String cause) throws IOException {
    failures.clear();
    long before = Files.readString(logFile()).split("\"kind\":\"checkpoint\"", -1).length;
    JournalListener listener =
        new JournalListener() {
          @Override
          public void onLedgerFailure(IOException failure) {
            failures.add(failure);
          }
        };
    log(fixture.builder().listener(listener), "during-the-stall");
    assertThat(fixture.verdict("during-the-stall")).isEqualTo(Verdict.INTACT);
    assertThat(failures).hasSize(1);
    assertThat(failures.get(0))
        .hasFieldOrPropertyWithValue("reason", reason)
        .hasMessageContaining(cause);
    assertThat(Files.readString(logFile()).split("\"kind\":\"checkpoint\"", -1))
        .hasSize((int) before);
  }

  private Path logFile() throws IOException {
    return area.resolve(only(store).name() + ".jsonl");
  }

  private static long sizeOf(StoredLedger ledger) {
    try {
      return ledger.checkpoint().orElseThrow().size();
    } catch (LedgerException e) {
      throw new AssertionError(e);
    }
  }

  private static void edit(Path file, UnaryOperator<String> change) throws IOException {
    Files.writeString(file, change.apply(Files.readString(file)));
  }

  private static void deleteAll(Path directory) throws IOException {
    try (Stream<Path> all = Files.walk(directory)) {
      for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
