package dev.aer1.journal.ledger.log;

import dev.aer1.canonical.Sha256;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.KeyedState;
import dev.aer1.model.FormatException;
import dev.aer1.verify.io.LineReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Carries a store's ledgers into another, and ends them in the source so that only one copy goes
 * on. The source's log gets a record {@code moved}, and the destination's that and {@code resumed}.
 * So one is always the beginning of the other, and a copy can be repeated, or be made back again.
 */
public record LedgerCopy(
    JournalStore from, JournalStore to, Consumer<String> notes, Consumer<String> conflicts) {
  private static final int BATCH_BYTES = 1 << 20;
  private static final byte[] MOVED = LogRecord.lineOf(LogRecord.of(LogRecord.MOVED).build());
  private static final byte[] RESUMED = LogRecord.lineOf(LogRecord.of(LogRecord.RESUMED).build());

  /** Copies the ledgers, and what lies beside them. */
  public void run() throws IOException {
    List<StoredLedger> ours = StoredLedger.list(from);
    List<StoredLedger> theirs = ours.isEmpty() ? List.of() : StoredLedger.list(to);
    Set<String> origins = new HashSet<>(ours.stream().map(StoredLedger::origin).toList());
    for (StoredLedger ledger : ours) {
      String issuer = ledger.name().substring(0, ledger.name().lastIndexOf('-') + 1);
      String target = ledger.name();
      if (!ledger.origin().isEmpty()) {
        String beside = issuer + LedgerNames.digits(ledger.origin());
        boolean taken =
            theirs.stream()
                .anyMatch(own -> own.name().startsWith(issuer) && !origins.contains(own.origin()));
        target =
            theirs.stream()
                .filter(copy -> copy.origin().equals(ledger.origin()))
                .map(StoredLedger::name)
                .findFirst()
                .orElse(taken ? beside : target);
      }
      carry(ledger, target);
    }
    for (String name : from.ledgers().jobIds()) {
      if (!name.startsWith(LedgerNames.LOG)) {
        copyBeside(name);
      }
    }
  }

  private void carry(StoredLedger ledger, String target) throws IOException {
    String it = "the ledger " + (ledger.origin().isEmpty() ? ledger.name() : ledger.origin());
    boolean goesOn = target.equals(ledger.name());
    JobLines.Version version;
    boolean ended;
    do {
      try (JobLines log = from.ledgers().open(ledger.name())) {
        version = extend(log, target, it);
        if (version == null) {
          return;
        } else if (LogTail.of(log).isMoved()) {
          notes.accept(it + " was ended by an earlier copy, and does not go on in the destination");
          return;
        }
        try {
          ended = from.ledgers().append(ledger.name(), log.version(), List.of(MOVED)).isPresent();
        } catch (IOException readOnly) {
          notes.accept(it + " could not be ended in the source, so write no more there");
          return;
        }
      } catch (FormatException damaged) {
        notes.accept(it + " is damaged, and was copied as it is: " + damaged.getMessage());
        return;
      }
    } while (!ended);
    if (goesOn && !ledger.origin().isEmpty()) {
      copyIndex(LedgerNames.index(ledger.origin()));
    }
    List<byte[]> last = goesOn ? List.of(MOVED, RESUMED) : List.of(MOVED);
    if (to.ledgers().append(target, version, last).isEmpty()) {
      conflicts.accept(it + ": the destination's was written during the copy");
    } else {
      notes.accept(
          it
              + " is ended in the source, and "
              + (goesOn ? "goes on in the destination" : "kept beside the destination's own"));
    }
  }

  /**
   * Adds the lines that the destination lacks, and returns its version if it is then the same as
   * the source.
   */
  private JobLines.@Nullable Version extend(JobLines log, String target, String it)
      throws IOException {
    LineReader ours = new LineReader(log.from(1));
    JobLines.Version version;
    try (JobLines copy = to.ledgers().open(target)) {
      version = copy.version();
      LineReader theirs = new LineReader(copy.from(1));
      for (LineReader.Line kept = theirs.next(); kept != null; kept = theirs.next()) {
        LineReader.Line line = ours.next();
        if (line == null) {
          return null; // It has gone on in the destination.
        } else if (!Arrays.equals(line.bytes(), kept.bytes())) {
          conflicts.accept(
              it + ": the destination has another line " + kept.number() + ", which it keeps");
          return null;
        }
      }
    }
    for (List<byte[]> batch = batch(ours); !batch.isEmpty(); batch = batch(ours)) {
      version = to.ledgers().append(target, version, batch).orElse(null);
      if (version == null) {
        conflicts.accept(it + ": the destination's changed during the copy; run it again");
        return null;
      }
    }
    return version;
  }

  /** Without it, the destination's first writer would have to read the whole log. */
  private void copyIndex(String table) throws IOException {
    KeyedState ours = from.area(JournalStore.LEDGER_AREA).state(table);
    KeyedState theirs = to.area(JournalStore.LEDGER_AREA).state(table);
    for (String key : ours.keys()) {
      Optional<String> node = ours.get(key);
      theirs.update(key, older -> node);
    }
  }

  private void copyBeside(String name) throws IOException {
    try (JobLines source = from.ledgers().open(name);
        JobLines copy = to.ledgers().open(name)) {
      Set<String> kept = new HashSet<>();
      LineReader theirs = new LineReader(copy.from(1));
      for (List<byte[]> batch = batch(theirs); !batch.isEmpty(); batch = batch(theirs)) {
        batch.forEach(line -> kept.add(Sha256.hex(line)));
      }
      JobLines.Version version = copy.version();
      LineReader ours = new LineReader(source.from(1));
      for (List<byte[]> batch = batch(ours); !batch.isEmpty(); batch = batch(ours)) {
        batch.removeIf(line -> kept.contains(Sha256.hex(line)));
        version = to.ledgers().append(name, version, batch).orElse(null);
        if (version == null) {
          conflicts.accept("ledger " + name + ": it changed during the copy; run it again");
          return;
        }
      }
    }
  }

  private static List<byte[]> batch(LineReader lines) throws IOException {
    List<byte[]> batch = new ArrayList<>();
    for (int bytes = 0; bytes < BATCH_BYTES; ) {
      LineReader.Line next = lines.next();
      if (next == null) {
        break;
      }
      byte[] line = Arrays.copyOf(next.bytes(), next.bytes().length + 1);
      line[line.length - 1] = '\n';
      batch.add(line);
      bytes += line.length;
    }
    return batch;
  }
}
