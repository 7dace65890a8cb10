package dev.aer1.server.write;

import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.ledger.ErasedLines;
import dev.aer1.journal.removal.Positions;
import dev.aer1.model.FormatException;
import dev.aer1.server.http.ApiException.Code;
import dev.aer1.server.state.Jobs;
import dev.aer1.server.state.OwnedJob;
import dev.aer1.server.state.PublicIndex;
import dev.aer1.server.state.RemovalRecords.Removed;
import dev.aer1.server.state.ServerState;
import dev.aer1.server.state.StoredJob;
import dev.aer1.verify.Trust;
import dev.aer1.verify.audit.LineRange;
import dev.aer1.verify.chain.ChainEnd;
import dev.aer1.verify.io.LineReader;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.ledger.RemovalProof;
import dev.aer1.verify.line.Hashes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Erases from published jobs and retires them, as their issuer's ledger says. A token alone is not
 * enough: it takes a checkpoint that one of its keys signed, and the server keeps that proof.
 */
public final class RemovalUploads {
  public static final int UPLOAD_BYTES = 8 << 20;

  private static final int MOST_PROOFS = 100;

  private record Proved(RemovalProof proof, LedgerEntry.OfJob entry) {}

  private final Jobs jobs;
  private final PublicIndex index;

  RemovalUploads(ServerState state) {
    this.jobs = state.jobs();
    this.index = state.index();
  }

  /** Does the removals in a body, and returns how many were of a job that the server has. */
  int take(String owner, Trust keys, byte[] body) throws IOException {
    int taken = 0;
    List<String> retired = new ArrayList<>();
    for (Proved removal : read(body, keys)) {
      OwnedJob job = copyOf(owner, removal).orElse(null);
      if (job == null) {
        continue;
      }
      taken++;
      if (removal.entry instanceof LedgerEntry.Erased erased) {
        // Before the record, which says that it is done; and after, for an upload in between.
        boolean closed = withhold(job, erased.lines());
        jobs.removals().add(job, removal.proof);
        if (!closed) {
          withhold(job, erased.lines());
        }
      } else {
        jobs.removals().add(job, removal.proof);
        index.blank(jobs.update(job, OwnedJob::unpublished));
        retired.add(job.id());
      }
    }
    if (!retired.isEmpty()) {
      jobs.area(owner, OwnedJob.Kind.PUBLISHED).deleteAll(retired);
    }
    return taken;
  }

  /** Takes back what an upload has stored of a job from which something was removed meanwhile. */
  void redo(OwnedJob job, Removed removed) throws IOException {
    if (removed.retirement().isPresent()) {
      jobs.area(job.owner(), job.kind()).deleteAll(List.of(job.id()));
    } else {
      withhold(
          job, removed.erasures().stream().map(ErasedLines::lines).flatMap(List::stream).toList());
    }
  }

  private static List<Proved> read(byte[] body, Trust keys) throws IOException {
    List<Proved> removals = new ArrayList<>();
    LineReader lines = new LineReader(new ByteArrayInputStream(body));
    for (LineReader.Line line = lines.next(); line != null; line = lines.next()) {
      if (removals.size() == MOST_PROOFS) {
        throw Code.TOO_LARGE.because("a body holds at most " + MOST_PROOFS + " proofs");
      }
      try {
        RemovalProof proof = RemovalProof.of(JsonReader.record(line.bytes()));
        removals.add(new Proved(proof, proof.verify(keys)));
      } catch (FormatException e) {
        throw Code.VERIFICATION_FAILED
            .because("line " + line.number() + ": " + e.getMessage())
            .with("line", line.number());
      }
    }
    return removals;
  }

  /** Finds the published job that begins with the line by which the entry names it. */
  private Optional<OwnedJob> copyOf(String owner, Proved removal) throws IOException {
    OwnedJob job = jobs.find(owner, removal.proof.jobId()).orElse(null);
    if (job == null || job.kind() != OwnedJob.Kind.PUBLISHED) {
      return Optional.empty();
    }
    try (StoredJob stored = jobs.open(job)) {
      return stored
          .at(1)
          .filter(first -> Hashes.seal(first.receipt()).equals(removal.entry.job().name()))
          .map(first -> job);
    }
  }

  /** Tells whether the copy is closed, so that no more lines can come. */
  private boolean withhold(OwnedJob job, List<LineRange> ranges) throws IOException {
    ChainEnd end;
    try (StoredJob stored = jobs.open(job)) {
      end = stored.last().map(ChainEnd::at).orElse(ChainEnd.before(job.id()));
    }
    BitSet lines = Positions.of(ranges, end.closed() ? end.seq() - 1 : end.seq());
    if (!lines.isEmpty()) {
      jobs.area(job.owner(), job.kind()).withhold(Map.of(job.id(), lines));
    }
    return end.closed();
  }
}
