package dev.aer1.server;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.aer1.journal.store.JobBytes;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.internal.Hashes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/**
 * Remembers the seal of each line of a job that was unpublished, so that its id can never stand for
 * another history. The last seal alone would not do: a job comes back in pieces, and each piece is
 * shown as it comes.
 *
 * <p>A job's log has one seal to a line, in hex, so that the seal of an entry is one read away.
 */
final class RemovedJobs {
  private static final int WIDTH = 65;
  private static final int BATCH = 10_000;

  private final JournalStore store;
  private final Jobs jobs;

  RemovedJobs(JournalStore store, Jobs jobs) {
    this.store = store;
    this.jobs = jobs;
  }

  /** Remembers a job's lines. Call it before they are deleted. */
  void remember(OwnedJob job) throws IOException {
    copySeals(job);
    // Uploads keep the log up to date once it exists. This takes those that came before.
    copySeals(job);
  }

  /** Remembers what an upload added, if the job was ever removed or is being removed just now. */
  void catchUp(OwnedJob job) throws IOException {
    if (remembered(job) > 0) {
      copySeals(job);
    }
  }

  /**
   * Returns the position of the first of these consecutive lines that is not the remembered one.
   */
  OptionalLong firstConflict(OwnedJob job, List<UploadedLine> upload) throws IOException {
    long skipped = upload.get(0).link.seq() - 1;
    try (JobBytes log = area(job).open(job.id())) {
      int known = (int) Math.max(0, Math.min(upload.size(), log.size() / WIDTH - skipped));
      String seals =
          known == 0 ? "" : new String(log.read(skipped * WIDTH, known * WIDTH), US_ASCII);
      for (int i = 0; i < known; i++) {
        if (!seals.startsWith(upload.get(i).seal, i * WIDTH)) {
          return OptionalLong.of(upload.get(i).link.seq());
        }
      }
    }
    return OptionalLong.empty();
  }

  private void copySeals(OwnedJob job) throws IOException {
    long copied = remembered(job);
    try (JobLines lines = jobs.open(job)) {
      long offset = lines.bytes().startOfEntry(copied + 1);
      while (offset < lines.size()) {
        List<byte[]> seals = new ArrayList<>();
        while (offset < lines.size() && seals.size() < BATCH) {
          JobLines.Line line = lines.from(offset);
          seals.add((Hashes.seal(line.receipt) + "\n").getBytes(US_ASCII));
          offset = line.end;
        }
        append(job, copied, seals);
        copied += seals.size();
      }
    }
  }

  /** Adds the seals that follow so many entries, less those that another request has added. */
  private void append(OwnedJob job, long after, List<byte[]> seals) throws IOException {
    area(job)
        .withLock(
            job.id(),
            log -> {
              int known = (int) Math.min(seals.size(), log.size() / WIDTH - after);
              log.append(seals.subList(known, seals.size()));
              return known;
            });
  }

  private long remembered(OwnedJob job) throws IOException {
    try (JobBytes log = area(job).open(job.id())) {
      return log.size() / WIDTH;
    }
  }

  private JournalStore area(OwnedJob job) {
    return store.area("server-removed-" + job.owner());
  }
}
