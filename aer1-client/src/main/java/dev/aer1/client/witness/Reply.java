package dev.aer1.client.witness;

import dev.aer1.client.internal.Http;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** What one of several witnesses, who were asked at the same time, has answered. */
final class Reply<T> {
  /** The exchanges with one witness. */
  interface Question<W, T> {
    T ask(W witness) throws IOException;
  }

  private final Future<T> finished;

  private Reply(Future<T> finished) {
    this.finished = finished;
  }

  /** Waits for all, and returns their replies in order. An interrupt ends their calls. */
  static <W, T> List<Reply<T>> ofEach(List<W> witnesses, Question<W, T> question)
      throws InterruptedIOException {
    List<Callable<T>> calls = new ArrayList<>();
    witnesses.forEach(witness -> calls.add(() -> question.ask(witness)));
    try {
      return Http.POOL.invokeAll(calls).stream().map(Reply::new).toList();
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  /** Returns the answer, or throws what asking threw. */
  T get() throws IOException {
    try {
      return finished.get();
    } catch (ExecutionException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw cause instanceof IOException io ? io : new IOException(Http.brief(cause), cause);
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  private static InterruptedIOException interrupted() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("interrupted while asking the witnesses");
  }
}
