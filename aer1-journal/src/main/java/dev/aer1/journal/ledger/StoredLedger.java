package dev.aer1.journal.ledger;

import dev.aer1.journal.ledger.log.LedgerNames;
import dev.aer1.journal.ledger.log.LogRecord;
import dev.aer1.journal.ledger.log.LogTail;
import dev.aer1.journal.ledger.log.SideLines;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.tlog.Checkpoint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One ledger of a store, as it was when this was read. Reading needs no key, and verifies nothing:
 * an audit does that. Immutable.
 */
public final class StoredLedger {
  private final JournalStore store;
  private final String name;
  private String origin = "";
  private String issuer = "";
  private @Nullable Checkpoint checkpoint;
  private @Nullable String damage;
  private boolean moved;
  private boolean stopped;

  private StoredLedger(JournalStore store, String name, JobLines log) throws IOException {
    this.store = store;
    this.name = name;
    try {
      JsonObject start = LogRecord.parse(log.at(1)).json();
      origin = LedgerNames.ORIGIN + LedgerNames.digits(start.requiredText("origin"));
      issuer = Syntax.requireIssuer(start.requiredText("issuer"));
      LogTail tail = LogTail.of(log);
      moved = tail.isMoved();
      stopped = tail.isStopped();
      Checkpoint last = tail.base().is(LogRecord.CHECKPOINT) ? tail.base().checkpoint() : null;
      if (last != null && !last.origin().equals(origin)) {
        throw new FormatException("ledger", "its last checkpoint is of another ledger");
      }
      checkpoint = last;
    } catch (FormatException e) {
      damage = e.getMessage();
    }
  }

  /** Returns a store's ledgers, damaged ones included, without those of its areas. */
  public static List<StoredLedger> list(JournalStore store) throws IOException {
    List<StoredLedger> ledgers = new ArrayList<>();
    for (String name : store.ledgers().jobIds().stream().sorted().toList()) {
      if (name.startsWith(LedgerNames.LOG)) {
        read(store, name).ifPresent(ledgers::add);
      }
    }
    return List.copyOf(ledgers);
  }

  /** Returns the ledger that a store has under a {@link #name}, as it is now. */
  public static Optional<StoredLedger> read(JournalStore store, String name) throws IOException {
    try (JobLines log = store.ledgers().open(name)) {
      return log.isEmpty() ? Optional.empty() : Optional.of(new StoredLedger(store, name, log));
    }
  }

  /** Returns the store in which it lies. */
  public JournalStore store() {
    return store;
  }

  /** Returns what the store calls it. */
  public String name() {
    return name;
  }

  /** Returns its name in checkpoints, or the empty text if that is damaged. */
  public String origin() {
    return origin;
  }

  /** Returns the name of its issuer, which no signature covers, or the empty text. */
  public String issuer() {
    return issuer;
  }

  /**
   * Returns its latest checkpoint, or nothing if its first is yet to be signed.
   *
   * @throws LedgerException if the ledger is damaged
   */
  public Optional<Checkpoint> checkpoint() throws LedgerException {
    if (damage != null) {
      throw LogRecord.damaged(name, damage);
    }
    return Optional.ofNullable(checkpoint);
  }

  /** Tells whether a copy of the store has ended it here. No signature covers that. */
  public boolean isMoved() {
    return moved;
  }

  /** Tells whether a writer has found it rolled back, and stopped it. No signature covers that. */
  public boolean isStopped() {
    return stopped;
  }

  /** Keeps one of its checkpoints with witnesses' cosignatures. */
  public void keep(Checkpoint cosigned) throws IOException {
    cosigned().add(noteOf(cosigned).build());
  }

  /** Keeps one of its checkpoints with a token on the SHA-256 of {@link Checkpoint#body}. */
  public void keep(Checkpoint stamped, Anchor.Timestamp token) throws IOException {
    stamped()
        .add(
            noteOf(stamped)
                .put("authority", token.authority())
                .put("token", token.token())
                .build());
  }

  /** Returns the cosigned checkpoint that was kept last. It may be later than this reading. */
  public Optional<Checkpoint> lastCosigned() throws IOException {
    return origin.isEmpty() ? Optional.empty() : cosigned().last(StoredLedger::checkpointIn);
  }

  /** Tells of each cosigned checkpoint, in the order in which they were kept. */
  public void forEachCosigned(Consumer<Checkpoint> action) throws IOException {
    if (!origin.isEmpty()) {
      cosigned().forEach(StoredLedger::checkpointIn, action);
    }
  }

  /** Tells of each checkpoint that has a timestamp, in the order in which they were kept. */
  public void forEachTimestamp(BiConsumer<Checkpoint, Anchor.Timestamp> action) throws IOException {
    record Stamped(Checkpoint checkpoint, Anchor.Timestamp token) {}
    if (!origin.isEmpty()) {
      stamped()
          .forEach(
              json ->
                  new Stamped(
                      checkpointIn(json),
                      new Anchor.Timestamp(
                          json.requiredText("authority"), json.requiredText("token"))),
              kept -> action.accept(kept.checkpoint(), kept.token()));
    }
  }

  private SideLines cosigned() {
    return new SideLines(store.ledgers(), LedgerNames.cosigned(origin));
  }

  private SideLines stamped() {
    return new SideLines(store.ledgers(), LedgerNames.stamped(origin));
  }

  private JsonObject.Builder noteOf(Checkpoint ours) {
    if (!ours.origin().equals(origin)) {
      throw new IllegalArgumentException("the checkpoint is not of the ledger " + origin);
    }
    return JsonObject.builder().put("note", ours.toString());
  }

  private static Checkpoint checkpointIn(JsonObject json) {
    return Checkpoint.parse(json.requiredText("note"));
  }
}
