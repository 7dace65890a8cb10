package dev.aer1.journal.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Erasure;
import dev.aer1.journal.Journal;
import dev.aer1.journal.Retirement;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.StoreContract;
import dev.aer1.verify.Identity;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.audit.AuditReport;
import dev.aer1.verify.audit.LineRange;
import dev.aer1.verify.tlog.Checkpoint;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Plays a history of writes, closes, erasures, retirements and crashes, and then one attack. */
final class History {
  enum Step {
    START,
    CALL,
    CLOSE,
    FLUSH,
    ERASE,
    RETIRE,
    CRASH,
    CRASH_WHILE_ERASING,
    CRASH_WHILE_RETIRING
  }

  enum Attack {
    DELETE,
    CUT,
    SWAP,
    STRIP,
    SIGN_ANEW_WITH_OWN_KEY,
    SIGN_ANEW_WITH_OTHER_KEY
  }

  private static final String REASON = "asked for";

  private final AuditedStore audited;
  private final Random random;
  private final List<String> open = new ArrayList<>();
  private final List<String> closed = new ArrayList<>();
  private final Set<String> erased = new HashSet<>();
  private final List<Journal> crashed = new ArrayList<>();
  private Journal journal;
  private int started;

  private History(JournalStore store, long seed) {
    audited = new AuditedStore(store);
    random = new Random(seed);
    journal = audited.journal();
  }

  static void check(JournalStore store, List<Step> steps, Attack attack, long seed)
      throws IOException {
    History history = new History(store, seed);
    Checkpoint early = history.journal.ledger().checkpoint();
    for (Step step : steps) {
      history.take(step);
    }
    history.take(Step.START);
    history.take(Step.START);
    Checkpoint kept = history.journal.ledger().checkpoint();
    history.crashed.forEach(Journal::close);
    history.journal.close();

    AuditReport honest = history.audited.run(early, kept);
    assertThat(honest.verdict()).as("%s", honest.findings()).isEqualTo(Verdict.VERIFIED);
    // A job that a crash left out for long is adopted.
    assertThat(honest.findings()).allMatch(remark -> remark.check().equals("adopted"));
    assertThat(honest.counts().jobs()).isEqualTo(history.open.size() + history.closed.size());
    assertThat(honest.counts().retired()).isEqualTo(history.started - honest.counts().jobs());
    assertThat(honest.counts().erased()).isEqualTo(history.erased.size());

    history.attack(attack);
    assertThat(history.audited.run(kept).verdict()).isEqualTo(Verdict.FAILED);
    assertThat(history.audited.run().verdict()).isEqualTo(Verdict.FAILED);
  }

  private void take(Step step) throws IOException {
    audited.clock.advance(Duration.ofMinutes(1));
    switch (step) {
      case START -> {
        open.add("job-" + started++);
        AuditedStore.call(journal.job(open.get(open.size() - 1)));
      }
      case CALL -> pick(open).ifPresent(id -> AuditedStore.call(journal.job(id)));
      case CLOSE ->
          pick(open)
              .ifPresent(
                  id -> {
                    journal.job(id).close();
                    open.remove(id);
                    closed.add(id);
                  });
      case FLUSH -> journal.ledger().flush();
      case CRASH -> crash();
      case ERASE, CRASH_WHILE_ERASING -> erase(step == Step.CRASH_WHILE_ERASING);
      case RETIRE, CRASH_WHILE_RETIRING -> retire(step == Step.CRASH_WHILE_RETIRING);
    }
  }

  /** The journal never gets to enter what it wrote, unless its own thread is quick. */
  private void crash() {
    crashed.add(journal);
    journal = audited.journal();
  }

  private void erase(boolean crashes) throws IOException {
    for (String id : pick(closed).stream().toList()) {
      if (crashes) {
        journal.ledger().enterErased(Map.of(id, List.of(new LineRange(2, 3))), REASON);
        crash();
      }
      Erasure erasure = Erasure.because(REASON);
      (random.nextBoolean() ? erasure.job(id) : erasure.entry(id, 2)).run(journal);
      erased.add(id);
    }
  }

  private void retire(boolean crashes) throws IOException {
    for (String id : pick(closed).stream().toList()) {
      if (crashes) {
        journal.ledger().enterRetired(List.of(id), REASON);
        crash();
      }
      Retirement.because(REASON).job(id).run(journal);
      closed.remove(id);
      erased.remove(id);
    }
  }

  private void attack(Attack attack) throws IOException {
    JournalStore store = audited.store;
    List<String> ids = new ArrayList<>(new TreeSet<>(store.jobIds()));
    Collections.shuffle(ids, random);
    String id = ids.get(0);
    List<String> lines = AuditedStore.lines(store, id);
    switch (attack) {
      case DELETE -> store.delete(id);
      case CUT ->
          AuditedStore.replace(store, id, lines.subList(0, 1 + random.nextInt(lines.size() - 1)));
      case SWAP -> {
        AuditedStore.replace(store, id, AuditedStore.lines(store, ids.get(1)));
        AuditedStore.replace(store, ids.get(1), lines);
      }
      case STRIP -> {
        List<Integer> whole =
            IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).contains("canonical_bytes"))
                .boxed()
                .toList();
        store.withhold(Map.of(id, StoreContract.positions(1 + pick(whole).orElseThrow())));
      }
      case SIGN_ANEW_WITH_OWN_KEY ->
          AuditedStore.replace(store, id, AuditedStore.writtenAnew(id, audited.issuer.identity));
      case SIGN_ANEW_WITH_OTHER_KEY ->
          AuditedStore.replace(store, id, AuditedStore.writtenAnew(id, Identity.generate()));
    }
  }

  private <T> Optional<T> pick(List<T> items) {
    return items.isEmpty()
        ? Optional.empty()
        : Optional.of(items.get(random.nextInt(items.size())));
  }
}
