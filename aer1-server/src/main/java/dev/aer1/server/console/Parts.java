package dev.aer1.server.console;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.aer1.server.http.ApiException;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Works out the parts of views in the background. A view whose part is slow, as when a large store
 * is first indexed, is sent without it, and the next request takes up the same work. A part that
 * has been shown is never kept.
 */
final class Parts {
  private final ExecutorService workers;
  private final Cache<String, Future<Model>> unfinished =
      Caffeine.newBuilder().maximumSize(64).expireAfterWrite(Duration.ofSeconds(30)).build();

  Parts(int threads) {
    workers = Workers.pool(threads);
  }

  /** A part that is being worked out. */
  final class Part {
    private final String url;
    private final Future<Model> work;

    private Part(String url, Future<Model> work) {
      this.url = url;
      this.work = work;
    }

    String url() {
      return url;
    }

    Optional<Model> await(Duration patience) throws IOException {
      try {
        return Optional.of(work.get(patience.toNanos(), TimeUnit.NANOSECONDS));
      } catch (TimeoutException slow) {
        unfinished.put(url, work);
        return Optional.empty();
      } catch (InterruptedException stopping) {
        Thread.currentThread().interrupt();
        throw ApiException.unavailable();
      } catch (ExecutionException | CancellationException e) {
        if (workers.isShutdown()) {
          throw ApiException.unavailable();
        }
        throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
      }
    }
  }

  /** Begins the part that a URL names, unless an earlier request left it unfinished. */
  Part begin(String url, Callable<Model> work) {
    Future<Model> begun = unfinished.asMap().remove(url);
    try {
      return new Part(url, begun == null ? workers.submit(work) : begun);
    } catch (RejectedExecutionException busy) {
      throw ApiException.unavailable();
    }
  }

  void close() {
    Workers.stop(workers);
  }
}
