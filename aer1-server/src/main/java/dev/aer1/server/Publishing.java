package dev.aer1.server;

import dev.aer1.journal.store.LockedJob;
import dev.aer1.model.Link;
import dev.aer1.server.Refusal.Code;
import dev.aer1.verify.Trust;
import dev.aer1.verify.internal.Hashes;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;

/**
 * Takes the lines that an agent signed itself. The upload is verified before the job is locked. The
 * stored lines were verified when they came, so only the seam is left to check under the lock.
 */
final class Publishing {
  /** A job, and how many lines an upload added to it. */
  record Result(OwnedJob job, int added) {}

  private final Jobs jobs;
  private final PublicIndex index;
  private final RemovedJobs removed;

  Publishing(Jobs jobs, PublicIndex index, RemovedJobs removed) {
    this.jobs = jobs;
    this.index = index;
    this.removed = removed;
  }

  Result publish(Token token, String id, byte[] body) throws IOException {
    Trust keys =
        token
            .keys()
            .orElseThrow(
                () -> Code.NO_KEY.because("the token has no key; add one with 'aer1 token trust'"));
    List<UploadedLine> upload = UploadedLine.readAll(body, id, keys);
    if (upload.get(0).link.seq() > 1 && jobs.find(token.name(), id).isEmpty()) {
      throw gap(0);
    }
    OwnedJob job = jobs.claim(token.name(), id, OwnedJob.Kind.PUBLISHED);
    long held = entries(job);
    OptionalLong conflict = removed.firstConflict(job, upload);
    if (conflict.isPresent()) {
      throw Code.FORK
          .because(
              "the server has had another entry "
                  + conflict.getAsLong()
                  + " of this job, and unpublishing does not free an id")
          .with("entries", held);
    }
    int added =
        jobs.area(job.owner(), job.kind()).withLock(id, locked -> extend(locked, upload, held));
    removed.catchUp(job);
    return new Result(index.catchUp(job), added);
  }

  void unpublish(Token token, OwnedJob job) throws IOException {
    job.require(OwnedJob.Kind.PUBLISHED);
    if (!token.mayUnpublish()) {
      throw Code.UNPUBLISH_NOT_ALLOWED.because(
          "the token may not delete what it published. It can make the job private and revoke its links, and the server's operator can run 'aer1 token allow-unpublish "
              + token.name()
              + "'");
    }
    // First, so that a crash leaves the lines private; and again for what was shared meanwhile.
    jobs.update(job, OwnedJob::unpublished);
    removed.remember(job);
    jobs.area(job.owner(), job.kind()).delete(job.id());
    jobs.anchors(job).delete();
    jobs.update(job, OwnedJob::unpublished);
  }

  private long entries(OwnedJob job) throws IOException {
    try (JobLines lines = jobs.open(job)) {
      return lines.last().map(line -> line.link().seq()).orElse(0L);
    }
  }

  private int extend(LockedJob job, List<UploadedLine> upload, long held) throws IOException {
    JobLines stored = new JobLines(job);
    JobLines.Line head = stored.last().orElse(null);
    long entries = head == null ? 0 : head.link().seq();
    if (entries < held) {
      // It was unpublished meanwhile, and the upload was not compared with what it then had.
      throw Refusal.unavailable();
    }
    long first = upload.get(0).link.seq();
    if (first - 1 > entries) {
      throw gap(entries);
    }
    int known = (int) Math.min(upload.size(), entries - first + 1);
    requireSame(stored, upload.subList(0, known), entries);
    List<UploadedLine> fresh = upload.subList(known, upload.size());
    if (!fresh.isEmpty()) {
      if (head != null) {
        requireSeam(head, fresh.get(0));
      }
      UploadedLine last = fresh.get(fresh.size() - 1);
      if (last.link.close()) {
        last.requireMayClose(head == null ? fresh.get(0).receipt() : stored.from(0).receipt);
      }
      if (!jobs.fits(stored.size() + fresh.stream().mapToLong(line -> line.bytes.length).sum())) {
        throw jobs.full();
      }
    }
    job.append(fresh.stream().map(line -> line.bytes).toList());
    return fresh.size();
  }

  private static void requireSame(JobLines stored, List<UploadedLine> repeated, long entries)
      throws IOException {
    JobLines.Line kept = null;
    for (UploadedLine line : repeated) {
      kept = kept == null ? stored.at(line.link.seq()).orElseThrow() : stored.from(kept.end);
      if (!Hashes.seal(kept.receipt).equals(line.seal)) {
        throw fork(line.link.seq(), entries);
      } else if (line.withheld && kept.receipt.toJson().has("canonical_bytes")) {
        // To pass over the line would let its sender believe that the payload is hidden.
        throw Code.PAYLOAD_PUBLISHED
            .because("entry " + line.link.seq() + " is published with its payload; unpublish first")
            .with("entries", entries);
      }
    }
  }

  private static void requireSeam(JobLines.Line head, UploadedLine next) {
    Link link = head.link();
    if (link.close()) {
      throw Code.JOB_CLOSED.because("the job is closed").with("entries", link.seq());
    } else if (!next.follows(head.receipt)) {
      throw fork(link.seq(), link.seq());
    }
  }

  private static Refusal gap(long entries) {
    return Code.GAP
        .because("the upload must begin at entry " + (entries + 1) + " or before")
        .with("entries", entries);
  }

  private static Refusal fork(long seq, long entries) {
    return Code.FORK
        .because("the server has another entry " + seq + " of this job")
        .with("entries", entries);
  }
}
