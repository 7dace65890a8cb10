package dev.aer1.client.anchor;

import dev.aer1.canonical.JsonReader;
import dev.aer1.client.internal.AnchorsDue;
import dev.aer1.client.internal.Follower;
import dev.aer1.client.internal.Follower.Result;
import dev.aer1.client.internal.Http;
import dev.aer1.journal.AnchorLog;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import dev.aer1.model.Link;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Trust;
import dev.aer1.verify.line.Hashes;
import java.io.IOException;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Leaves jobs' ends with one witness. A job is pending from when a journal with that witness writes
 * to it until the witness has its closing line, and no other job is ever made known.
 *
 * @param anchorsOpenJobs whether there is an interval
 */
record JobAnchoring(
    Witness witness,
    JournalStore store,
    Trust trust,
    boolean anchorsOpenJobs,
    Consumer<String> anchored,
    BiConsumer<String, String> failures)
    implements Follower.Work {
  String name() {
    return AnchorsDue.TABLES + Http.fingerprint(witness.name());
  }

  @Override
  public Result run(String jobId, boolean pending, boolean openToo) {
    if (!pending) {
      return Result.SKIPPED;
    }
    try {
      Receipt last = lastTrusted(jobId).orElse(null);
      if (last == null) {
        return Result.PARKED;
      }
      Link link = last.link().orElseThrow();
      if (!link.close() && !(anchorsOpenJobs && openToo)) {
        return anchorsOpenJobs ? Result.DEFERRED : Result.PARKED;
      }
      Anchor.Prefix head = new Anchor.Prefix(link.seq(), Hashes.entryDigest(last));
      Anchorer.Attempt attempt = witness.anchor(head, AnchorLog.of(store, jobId));
      if (!attempt.anchored()) {
        failures.accept(jobId, witness.name() + " will be tried again: " + attempt.message());
        return Result.FAILED;
      }
      anchored.accept(jobId);
      return link.close() ? Result.DONE : Result.PARKED;
    } catch (FormatException e) {
      failures.accept(jobId, "it or its anchors are damaged: " + Http.brief(e));
      return Result.PARKED;
    } catch (LinkageError e) {
      // Waiting mends no library. The job stays pending, for a process that has the right ones.
      failures.accept(jobId, "a library is missing or too old: " + Http.brief(e.toString()));
      return Result.PARKED;
    } catch (IOException | RuntimeException e) {
      failures.accept(jobId, "it will be tried again: " + Http.brief(e));
      return Result.FAILED;
    }
  }

  /** A store shows only durable lines. Another issuer's job is not ours to make known. */
  private Optional<Receipt> lastTrusted(String jobId) throws IOException {
    byte[] line;
    try (JobLines job = store.open(jobId)) {
      line = job.last();
    }
    if (line.length == 0) {
      return Optional.empty();
    }
    Receipt last = Receipt.of(JsonReader.record(line));
    return last.link()
        .filter(link -> link.jobId().equals(jobId))
        .filter(link -> trust.fault(last).isEmpty())
        .map(link -> last);
  }
}
