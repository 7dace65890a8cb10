package dev.aer1.server.state;

import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.ledger.ErasedLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.server.http.ApiException.Code;
import dev.aer1.verify.audit.LineRange;
import dev.aer1.verify.audit.Removal;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.ledger.RemovalProof;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What was erased from each job, or that it was retired. For a published job it keeps the proofs.
 */
public final class RemovalRecords {
  private static final String PROOFS = "proofs";
  private static final int MOST_BYTES = 4 << 20;

  /** What has been removed from one job. */
  public record Removed(List<ErasedLines> erasures, Optional<LedgerEntry.Retired> retirement) {
    public boolean isErased(long seq) {
      return erasures.stream().anyMatch(erasure -> erasure.covers(seq));
    }

    public Removed requireNotRetired() {
      if (retirement.isPresent()) {
        throw Code.RETIRED.because("its issuer retired the job at " + retirement.get().time());
      }
      return this;
    }
  }

  private final JournalStore store;
  private final Jobs jobs;

  RemovalRecords(JournalStore store, Jobs jobs) {
    this.store = store;
    this.jobs = jobs;
  }

  public Removed of(OwnedJob job) throws IOException {
    if (job.kind() == OwnedJob.Kind.LOGGED) {
      JournalStore area = jobs.area(job.owner(), job.kind());
      return new Removed(ErasedLines.of(area, job.id()), Optional.empty());
    }
    List<ErasedLines> erasures = new ArrayList<>();
    LedgerEntry.Retired retirement = null;
    for (Json kept : table(job.owner()).get(job.id()).orElse(JsonObject.EMPTY).array(PROOFS)) {
      RemovalProof proof = RemovalProof.of((JsonObject) kept);
      LedgerEntry entry = entryOf(proof);
      if (entry instanceof LedgerEntry.Erased erased) {
        erasures.add(
            new ErasedLines(erased.time(), erased.lines(), proof.reason().map(why -> why.text())));
      } else if (entry instanceof LedgerEntry.Retired retired) {
        retirement = retired;
      }
    }
    return new Removed(erasures, Optional.ofNullable(retirement));
  }

  /** Returns all that was removed from a token's published jobs, oldest first. */
  public List<Removal> ofPublished(String owner) throws IOException {
    List<Removal> removals = new ArrayList<>();
    StateTable table = table(owner);
    for (String id : table.keys()) {
      for (Json kept : table.get(id).orElse(JsonObject.EMPTY).array(PROOFS)) {
        RemovalProof proof = RemovalProof.of((JsonObject) kept);
        if (entryOf(proof) instanceof LedgerEntry.OfJob entry) {
          removals.add(removal(id, entry, proof.reason().map(why -> why.text())));
        }
      }
    }
    removals.sort(Comparator.comparing(Removal::time));
    return removals;
  }

  private static Removal removal(String id, LedgerEntry.OfJob entry, Optional<String> reason) {
    Removal.Kind kind = Removal.Kind.RETIRED;
    long lines = entry.job().lines();
    if (entry instanceof LedgerEntry.Erased erased) {
      kind = Removal.Kind.ERASED;
      lines = erased.lines().stream().mapToLong(LineRange::count).sum();
    }
    return new Removal(
        kind, entry.time(), reason, Optional.of(id), entry.job().firstTime(), lines, 1, false);
  }

  /** Keeps a proof that has been verified, unless one of the same entry is there. */
  public void add(OwnedJob job, RemovalProof proof) throws IOException {
    table(job.owner()).update(job.id(), stored -> with(stored.orElse(JsonObject.EMPTY), proof));
  }

  private static JsonObject with(JsonObject record, RemovalProof proof) {
    List<Json> proofs = new ArrayList<>(record.array(PROOFS));
    LedgerEntry entry = entryOf(proof);
    if (proofs.stream()
        .anyMatch(kept -> entryOf(RemovalProof.of((JsonObject) kept)).equals(entry))) {
      return record;
    } else if (entry instanceof LedgerEntry.Erased
        && JsonForm.LOSSLESS.write(record).length > MOST_BYTES) {
      throw Code.JOB_FULL.because("the job has too many erasures; retire or unpublish it");
    }
    proofs.add(proof.toJson());
    return record.with(PROOFS, new JsonArray(proofs));
  }

  private static LedgerEntry entryOf(RemovalProof proof) {
    return LedgerEntry.parse(proof.proof().extra());
  }

  private StateTable table(String owner) {
    return new StateTable(store, "removals-" + owner);
  }
}
