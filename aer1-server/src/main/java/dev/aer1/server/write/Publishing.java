package dev.aer1.server.write;

import dev.aer1.journal.store.format.StoredLines;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.server.Token;
import dev.aer1.server.http.ApiException;
import dev.aer1.server.http.ApiException.Code;
import dev.aer1.server.state.Jobs;
import dev.aer1.server.state.OwnedJob;
import dev.aer1.server.state.PublicIndex;
import dev.aer1.server.state.RemovalRecords.Removed;
import dev.aer1.server.state.Seals;
import dev.aer1.server.state.ServerState;
import dev.aer1.server.state.StoredJob;
import dev.aer1.verify.Trust;
import dev.aer1.verify.chain.ChainEnd;
import dev.aer1.verify.line.Hashes;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;

/**
 * Takes the lines that an agent signed itself. An upload is verified on its own, and the stored
 * lines were verified when they came, so only the seam between the two is left to check.
 */
public final class Publishing {
  /** A job, and how many lines an upload added to it. */
  public record Result(OwnedJob job, int added) {}

  private record Kept(String seal, boolean hasPayload) {
    Kept(Receipt line) {
      this(Hashes.seal(line), line.toJson().has(Members.CANONICAL_BYTES));
    }
  }

  private static final int SEALS_AT_ONCE = 10_000;

  private final Jobs jobs;
  private final PublicIndex index;
  private final Seals seals;
  private final RemovalUploads removals;

  public Publishing(ServerState state) {
    this.jobs = state.jobs();
    this.index = state.index();
    this.seals = state.seals();
    this.removals = new RemovalUploads(state);
  }

  public Result publish(Token token, String id, byte[] body) throws IOException {
    List<UploadedLine> upload = UploadedLine.readAll(body, id, keysOf(token));
    if (upload.get(0).seq() > 1 && jobs.find(token.name(), id).isEmpty()) {
      throw gap(0);
    }
    OwnedJob job = jobs.claim(token.name(), id, OwnedJob.Kind.PUBLISHED);
    Removed removed = jobs.removals().of(job).requireNotRetired();
    int added = extend(job, upload, removed);
    Removed meanwhile = jobs.removals().of(job);
    if (!meanwhile.equals(removed)) {
      removals.redo(job, meanwhile);
      meanwhile.requireNotRetired();
    }
    return new Result(index.catchUp(job), added);
  }

  /** Returns the count of removals that were of a job that the server has. */
  public int remove(Token token, byte[] body) throws IOException {
    return removals.take(token.name(), keysOf(token), body);
  }

  private static Trust keysOf(Token token) {
    return token
        .keys()
        .orElseThrow(
            () -> Code.NO_KEY.because("the token has no key; add one with 'aer1 token trust'"));
  }

  public void unpublish(Token token, OwnedJob job) throws IOException {
    job.require(OwnedJob.Kind.PUBLISHED);
    if (!token.mayUnpublish()) {
      throw Code.UNPUBLISH_NOT_ALLOWED.because(
          "the token may not delete what it published. It can make the job private and revoke its links, and the server's operator can run 'aer1 token allow-unpublish "
              + token.name()
              + "'");
    }
    // First, so that a crash leaves the lines private; and again for what was shared meanwhile.
    jobs.update(job, OwnedJob::unpublished);
    try (StoredJob stored = jobs.open(job)) {
      // The lines that version 0.1.0 took have no seals yet.
      for (long seq = 1; seq <= stored.entries(); seq += SEALS_AT_ONCE) {
        seals.enter(job, stored.read(seq, SEALS_AT_ONCE, ChainEnd::at));
      }
    }
    jobs.area(job.owner(), job.kind()).delete(job.id());
    jobs.anchors(job).delete();
    jobs.update(job, OwnedJob::unpublished);
  }

  private int extend(OwnedJob job, List<UploadedLine> upload, Removed removed) throws IOException {
    while (true) {
      try (StoredJob stored = jobs.open(job)) {
        ChainEnd end = stored.last().map(ChainEnd::at).orElse(ChainEnd.before(job.id()));
        List<UploadedLine> fresh = newLines(stored, end.seq(), upload);
        if (fresh.isEmpty()) {
          return 0;
        }
        requireMayFollow(stored, end, fresh);
        OptionalLong conflict = seals.enter(job, fresh.stream().map(line -> line.end).toList());
        if (conflict.isPresent()) {
          throw fork(conflict.getAsLong(), end.seq());
        } else if (jobs.append(
            job, stored, fresh.stream().map(line -> kept(line, removed)).toList())) {
          return fresh.size();
        }
      }
    }
  }

  /** An upload from a backup does not bring back what was erased. */
  private static byte[] kept(UploadedLine line, Removed removed) {
    return removed.isErased(line.seq()) ? StoredLines.withheld(line.bytes) : line.bytes;
  }

  /** Returns the lines that the job lacks, once the others have proved to be the stored ones. */
  private static List<UploadedLine> newLines(
      StoredJob stored, long entries, List<UploadedLine> upload) throws IOException {
    long first = upload.get(0).seq();
    if (first - 1 > entries) {
      throw gap(entries);
    } else if (first > entries) {
      return upload;
    }
    List<Kept> known = stored.read(first, upload.size(), Kept::new);
    for (int i = 0; i < known.size(); i++) {
      UploadedLine line = upload.get(i);
      if (!known.get(i).seal.equals(line.end.seal())) {
        throw fork(line.seq(), entries);
      } else if (line.withheld && known.get(i).hasPayload) {
        // To pass over the line would let its sender believe that the payload is hidden.
        throw Code.PAYLOAD_PUBLISHED
            .because("entry " + line.seq() + " is published with its payload; unpublish first")
            .with("entries", entries);
      }
    }
    return upload.subList(known.size(), upload.size());
  }

  private void requireMayFollow(StoredJob stored, ChainEnd end, List<UploadedLine> fresh)
      throws IOException {
    if (end.check(fresh.get(0).link) != null) {
      throw end.closed()
          ? Code.JOB_CLOSED.because("the job is closed").with("entries", end.seq())
          : fork(end.seq(), end.seq());
    }
    UploadedLine last = fresh.get(fresh.size() - 1);
    if (last.end.closed()) {
      last.requireMayClose(
          stored.at(1).map(StoredJob.Line::receipt).orElseGet(fresh.get(0)::receipt));
    }
    if (!jobs.fits(
        stored.lines().size() + fresh.stream().mapToLong(line -> line.bytes.length).sum())) {
      throw jobs.full();
    }
  }

  private static ApiException gap(long entries) {
    return Code.GAP
        .because("the upload must begin at entry " + (entries + 1) + " or before")
        .with("entries", entries);
  }

  private static ApiException fork(long seq, long entries) {
    return Code.FORK
        .because(
            "the server has, or had before it was unpublished, another entry "
                + seq
                + " of this job")
        .with("entries", entries);
  }
}
