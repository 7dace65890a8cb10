package dev.aer1.client.anchor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.JsonReader;
import dev.aer1.canonical.Sha256;
import dev.aer1.client.internal.Http;
import dev.aer1.client.internal.Lane;
import dev.aer1.journal.AnchorLog;
import dev.aer1.journal.store.JobBytes;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import dev.aer1.model.Link;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Trust;
import dev.aer1.verify.internal.Hashes;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * What one witness needs of a job, which follows from the job's last line and its anchor log. A job
 * is due from when an anchoring journal writes to it until the witness has its closing line.
 */
record Upkeep(
    Witness witness,
    JournalStore store,
    Trust trust,
    Schedule schedule,
    Consumer<String> anchored,
    BiConsumer<String, String> failures) {
  Lane start() {
    return Lane.start(due(), schedule.retry(), schedule.interval(), this::anchor);
  }

  void noteAsDue(String jobId) throws IOException {
    due()
        .withLock(
            jobId,
            note -> {
              if (note.size() == 0) {
                note.append(List.of("{\"due\":true}\n".getBytes(UTF_8)));
              }
              return true;
            });
  }

  private JournalStore due() {
    return store.area("anchors-due-" + Sha256.hex(witness.name().getBytes(UTF_8)).substring(0, 16));
  }

  /** Tells whether the job needs no more work for now. */
  private boolean anchor(String jobId) {
    try {
      Receipt last = lastTrusted(jobId).orElse(null);
      if (last == null) {
        return true;
      }
      Link link = last.link().orElseThrow();
      if (!link.close() && schedule.interval() == null) {
        return true;
      }
      Anchor.Prefix head = new Anchor.Prefix(link.seq(), Hashes.entryDigest(last));
      Anchorer.Attempt attempt = witness.anchor(head, AnchorLog.of(store, jobId));
      if (!attempt.anchored()) {
        failures.accept(jobId, witness.name() + " will be tried again: " + attempt.message());
        return false;
      }
      anchored.accept(jobId);
      if (link.close()) {
        due().delete(jobId);
      }
      return true;
    } catch (FormatException e) {
      failures.accept(jobId, "it or its anchors are damaged: " + Http.brief(e));
      return true;
    } catch (LinkageError e) {
      // Waiting mends no library. The job stays due, for a process that has the right ones.
      failures.accept(jobId, "a library is missing or too old: " + Http.brief(e.toString()));
      return true;
    } catch (IOException | RuntimeException e) {
      failures.accept(jobId, "it will be tried again: " + Http.brief(e));
      return false;
    }
  }

  /** A store shows only durable lines. Another issuer's job is not ours to make known. */
  private Optional<Receipt> lastTrusted(String jobId) throws IOException {
    byte[] line;
    try (JobBytes job = store.open(jobId)) {
      line = job.lastLine();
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
