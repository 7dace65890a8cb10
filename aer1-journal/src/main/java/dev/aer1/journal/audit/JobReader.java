package dev.aer1.journal.audit;

import dev.aer1.journal.store.JobVisitor;
import dev.aer1.journal.store.LineStore;
import dev.aer1.journal.threads.Daemons;
import dev.aer1.verify.audit.check.CheckedJob;
import dev.aer1.verify.audit.check.StoreCheck;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Checks many jobs on several threads, and hands on the results on the calling thread. */
final class JobReader implements AutoCloseable {
  private static final int THREADS = Math.min(8, Runtime.getRuntime().availableProcessors());
  private static final int BATCH_SIZE = 32;

  /** Longer jobs are checked one at a time, to bound the memory. Each of them uses all cores. */
  private static final int SHORT_JOB_BYTES = 256 << 10;

  /** A job that can be read, and read again. Its area is absent if it lies in the archive. */
  record Source(Optional<String> area, String id, JobVisitor.Content content) {}

  /** Takes a job that is there. */
  interface Sink {
    void accept(Source source, StoreCheck.Reading reading) throws IOException;
  }

  private record Batch(List<Source> sources, Future<List<Optional<StoreCheck.Reading>>> results) {}

  private final StoreCheck check;
  private final Lock longJob = new ReentrantLock();
  private final ExecutorService pool =
      Executors.newFixedThreadPool(THREADS, work -> Daemons.of("aer1-audit", work));

  JobReader(StoreCheck check) {
    this.check = check;
  }

  void readAll(Optional<String> area, LineStore jobs, Sink sink) throws IOException {
    Deque<Batch> inFlight = new ArrayDeque<>();
    List<Source> filling = new ArrayList<>();
    jobs.forEachJob(
        (id, content) -> {
          filling.add(new Source(area, id, content));
          if (filling.size() == BATCH_SIZE) {
            inFlight.add(start(List.copyOf(filling)));
            filling.clear();
          }
          if (inFlight.size() > THREADS + 8) {
            finish(inFlight.remove(), sink);
          }
        });
    inFlight.add(start(filling));
    for (Batch batch : inFlight) {
      finish(batch, sink);
    }
  }

  /** Checks one job now, unless it is gone or has no line. */
  Optional<StoreCheck.Reading> read(Source source) {
    return check(source).map(job -> new StoreCheck.Reading(source.area, source.id, job));
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }

  private Optional<CheckedJob> check(Source source) {
    try (InputStream in = source.content.open()) {
      byte[] start = in.readNBytes(SHORT_JOB_BYTES);
      if (start.length < SHORT_JOB_BYTES) {
        return check.jobCheck(source.area).check(start, null);
      }
      longJob.lock();
      try {
        return check.jobCheck(source.area).check(start, in);
      } finally {
        longJob.unlock();
      }
    } catch (NoSuchFileException gone) {
      return Optional.empty();
    } catch (IOException e) {
      return Optional.of(CheckedJob.unreadable(e));
    }
  }

  private Batch start(List<Source> sources) {
    return new Batch(sources, pool.submit(() -> sources.stream().map(this::read).toList()));
  }

  private static void finish(Batch batch, Sink sink) throws IOException {
    List<Optional<StoreCheck.Reading>> results;
    try {
      AuditRun.requireUninterrupted();
      results = batch.results.get();
    } catch (InterruptedException e) {
      throw AuditRun.interrupted();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IllegalStateException("a job could not be checked: " + e.getCause(), e);
    }
    for (int i = 0; i < results.size(); i++) {
      if (results.get(i).isPresent()) {
        sink.accept(batch.sources.get(i), results.get(i).get());
      }
    }
  }
}
