package dev.aer1.journal.chain;

import dev.aer1.journal.RecordingException;
import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.model.Receipt;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What came of some requests.
 *
 * @param results one for each request, in order
 * @param ownEntries the entries that the journal wrote unasked, such as line 1
 */
public record Commit(List<Result> results, List<Receipt> ownEntries) {
  /** Returns the same failure for so many requests. */
  public static Commit failed(int requests, String jobId, Throwable thrown, boolean inDoubt) {
    RecordingException reason =
        thrown instanceof RecordingException e
            ? e
            : new RecordingException(Reason.STORE_FAILED, jobId, "could not be written", thrown);
    return new Commit(Collections.nCopies(requests, new Result.Failed(reason, inDoubt)), List.of());
  }

  /** Returns the requests that found the job closed. */
  public List<Request> left() {
    List<Request> left = new ArrayList<>(0);
    for (Result result : results) {
      if (result instanceof Result.JobClosed closed) {
        left.add(closed.left());
      }
    }
    return left;
  }

  /** Returns the receipt that was written at a position. */
  Receipt receiptAt(long seq) {
    for (Receipt own : ownEntries) {
      if (own.link().orElseThrow().seq() == seq) {
        return own;
      }
    }
    for (int i = results.size() - 1; ; i--) {
      if (results.get(i) instanceof Result.Written line
          && line.receipt().link().orElseThrow().seq() == seq) {
        return line.receipt();
      }
    }
  }

  /** Fills in what came of the requests that were {@link #left}. */
  public Commit with(Commit rest) {
    Iterator<Result> later = rest.results.iterator();
    return new Commit(
        results.stream().map(r -> r instanceof Result.JobClosed ? later.next() : r).toList(),
        Stream.concat(ownEntries.stream(), rest.ownEntries.stream()).toList());
  }
}
