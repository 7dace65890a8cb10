package dev.aer1.client;

import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.ledger.LedgerException;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.ledger.log.LedgerEntries;
import dev.aer1.journal.ledger.log.Removals;
import dev.aer1.journal.removal.RemovalProofs;
import dev.aer1.journal.removal.RemovalProofs.Entered;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.KeyedState;
import dev.aer1.model.FormatException;
import dev.aer1.verify.ledger.RemovalProof;
import dev.aer1.verify.tlog.Checkpoint;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/**
 * Carries a store's erasures and retirements to a server, each with its proof from the ledger. The
 * server hears the reason only for a job that it has. Not thread-safe.
 */
final class RemovalUpload {
  private static final int PROOFS_AT_ONCE = 50;
  private static final int BATCH_BYTES = 900_000;

  /** How many entries with no removal may be read again after a restart. */
  private static final int MOST_UNSAVED = 1000;

  private final OwnerApi api;
  private final JournalStore store;
  private final @Nullable KeyedState only;
  private final KeyedState cursors;
  private final Map<String, Long> places = new HashMap<>();
  private String lastJobId = "";

  /** Takes the table of the only jobs that the server may be asked about, or null for all. */
  RemovalUpload(OwnerApi api, JournalStore store, @Nullable KeyedState only) {
    this.api = api;
    this.store = store;
    this.only = only;
    this.cursors = store.state("cursors");
  }

  /** Returns the job that it last worked on, or the empty text. */
  String lastJobId() {
    return lastJobId;
  }

  /**
   * Sends the removals in all ledgers, and returns how many the server took. One ledger's refusal
   * holds up no other.
   *
   * @param again whether those that were sent before are included
   */
  long send(boolean again) throws IOException {
    long taken = 0;
    IOException failure = null;
    List<StoredLedger> ledgers = StoredLedger.list(store);
    for (StoredLedger ledger : ledgers) {
      try {
        taken += send(ledger, again);
      } catch (IOException e) {
        // A damaged ledger stays in the store after it is replaced, and would fail for ever.
        if (failure == null && !(e instanceof LedgerException && isReplaced(ledger, ledgers))) {
          failure = e;
        }
      }
    }
    if (failure != null) {
      throw failure;
    }
    return taken;
  }

  private static boolean isReplaced(StoredLedger old, List<StoredLedger> all) throws IOException {
    for (StoredLedger ledger : all) {
      try {
        if (LedgerEntries.replacedBy(ledger)
            .filter(named -> named.origin().equals(old.origin()))
            .isPresent()) {
          return true;
        }
      } catch (LedgerException damaged) {
        // It replaces none.
      }
    }
    return false;
  }

  /** Sends one job's erasures if the server lacks any, and returns its state after that. */
  JobState sendErasures(JobState theirs, String firstSeal) throws IOException {
    List<Removals.Entered> ours = Removals.erased(store, firstSeal).stream().distinct().toList();
    if (ours.size() <= theirs.erasures() || !needs(theirs, false)) {
      return theirs;
    }
    for (StoredLedger ledger : StoredLedger.list(store)) {
      List<Entered> removals = new ArrayList<>();
      for (Removals.Entered each : ours) {
        if (each.origin().equals(ledger.origin())
            && each.index() >= 0
            && each.index() < sizeOf(ledger)) {
          removals.add(new Entered(each.index(), theirs.jobId(), false));
        }
      }
      post(RemovalProofs.prove(ledger, removals));
    }
    return new RemoteJob(api, theirs.jobId()).state().orElse(theirs);
  }

  private long send(StoredLedger ledger, boolean again) throws IOException {
    String key =
        "removals-"
            + api.transport().fingerprint(ledger.origin() + (only == null ? "" : " filtered"));
    long size = sizeOf(ledger);
    if (!places.containsKey(key)) {
      places.put(
          key,
          cursors.get(key).filter(text -> text.matches("\\d{1,18}")).map(Long::valueOf).orElse(0L));
    }
    long known = places.getOrDefault(key, 0L);
    long taken = 0;
    for (long from = again || known > size ? 0 : known; from < size; ) {
      RemovalProofs.Page page = RemovalProofs.read(ledger, from);
      taken += post(RemovalProofs.prove(ledger, needed(page.removals())));
      if (!page.removals().isEmpty() || page.next() / MOST_UNSAVED != from / MOST_UNSAVED) {
        cursors.update(key, before -> Optional.of(Long.toString(page.next())));
      }
      from = page.next();
      places.put(key, from);
    }
    return taken;
  }

  private List<Entered> needed(List<Entered> removals) throws IOException {
    List<Entered> needed = new ArrayList<>();
    for (Entered removal : removals) {
      if (only == null || only.get(removal.jobId()).isPresent()) {
        lastJobId = removal.jobId();
        new RemoteJob(api, lastJobId)
            .state()
            .filter(theirs -> needs(theirs, removal.retired()))
            .ifPresent(theirs -> needed.add(removal));
      }
    }
    return needed;
  }

  /** A whole copy without payloads has nothing to erase, and is not told why. */
  private static boolean needs(JobState theirs, boolean retired) {
    return theirs.published() && (retired || !(theirs.closed() && theirs.withheld()));
  }

  private long post(List<RemovalProof> proofs) throws IOException {
    long taken = 0;
    ByteArrayOutputStream batch = new ByteArrayOutputStream();
    for (int sent = 1; sent <= proofs.size(); sent++) {
      batch.writeBytes(JsonForm.LOSSLESS.write(proofs.get(sent - 1).toJson()));
      batch.write('\n');
      if (sent == proofs.size() || sent % PROOFS_AT_ONCE == 0 || batch.size() > BATCH_BYTES) {
        lastJobId = proofs.get(sent - 1).jobId();
        taken += post(batch.toByteArray());
        batch.reset();
      }
    }
    return taken;
  }

  private long post(byte[] lines) throws IOException {
    return api.send(
        "POST",
        api.transport().url("api", "removals"),
        RequestBody.create(lines, RemoteJob.LINES),
        Transport.Kind.REPEATABLE,
        json ->
            json.integer("removed")
                .orElseThrow(() -> new FormatException("removed", "removed is missing")));
  }

  private static long sizeOf(StoredLedger ledger) throws IOException {
    return ledger.checkpoint().map(Checkpoint::size).orElse(0L);
  }
}
