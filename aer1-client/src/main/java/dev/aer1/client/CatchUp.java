package dev.aer1.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.Sha256;
import dev.aer1.client.ClientException.Reason;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.store.JobBytes;
import dev.aer1.journal.store.JournalStore;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.slf4j.LoggerFactory;

/** A publisher's work on one job at a time. It belongs to the publisher's thread. */
final class CatchUp {
  private final OwnerApi api;
  private final JournalStore store;
  private final Publish what;
  private final Predicate<JobSummary> only;
  private final BiConsumer<String, Exception> onFailure;

  /**
   * The jobs that this server has had. One that it then lacks was unpublished, and must stay so.
   */
  private final JournalStore sent;

  private long quietUntil = System.nanoTime();

  CatchUp(
      OwnerApi api,
      JournalStore store,
      Publish what,
      Predicate<JobSummary> only,
      BiConsumer<String, Exception> onFailure) {
    this.api = api;
    this.store = store;
    this.what = what;
    this.only = only;
    this.onFailure = onFailure;
    sent =
        store.area(
            "published-" + Sha256.hex(api.url().toString().getBytes(UTF_8)).substring(0, 16));
  }

  /** Tells whether the job needs no more work for now. */
  boolean run(String jobId) {
    if (System.nanoTime() - quietUntil < 0) {
      return false;
    }
    try {
      if (JobSummary.read(store, jobId).filter(only).isPresent()) {
        publish(new RemoteJob(api, jobId));
      }
      return true;
    } catch (ClientException e) {
      if (e.isTemporary()) {
        // The other jobs would meet the same, so they wait too.
        Duration pause = e.retryAfter().orElse(api.transport().patience.firstPause());
        quietUntil = System.nanoTime() + TimeUnit.NANOSECONDS.convert(pause);
      }
      tell(jobId, e);
      return e.reason() == Reason.CONFLICT
          || e.reason() == Reason.REFUSED
          || "unpublished".equals(e.code);
    } catch (IOException | RuntimeException e) {
      tell(jobId, e);
      return e instanceof RuntimeException; // A damaged job does not mend by waiting.
    } catch (LinkageError e) {
      tell(jobId, new IllegalStateException("a library is missing or too old: " + e, e));
      return true;
    }
  }

  private void publish(RemoteJob job) throws IOException {
    boolean wasSent;
    try (JobBytes note = sent.open(job.id())) {
      wasSent = note.size() > 0;
    }
    if (wasSent) {
      job.extend(store, what);
      return;
    }
    job.publish(store, what);
    sent.withLock(
        job.id(),
        note -> {
          note.append(List.of("{\"published\":true}\n".getBytes(UTF_8)));
          return true;
        });
  }

  private void tell(String jobId, Exception failure) {
    try {
      onFailure.accept(jobId, failure);
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(Publisher.class).warn("A listener of the publisher threw", e);
    }
  }
}
