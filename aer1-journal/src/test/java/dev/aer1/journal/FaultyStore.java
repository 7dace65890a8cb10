package dev.aer1.journal;

import dev.aer1.journal.store.ForwardingStore;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JobLines.Version;
import dev.aer1.journal.store.JournalStore;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** A real store behind a switch that makes its writes fail. */
public final class FaultyStore extends ForwardingStore {
  public enum Fault {
    NONE,
    BEFORE_WRITING,
    /** As on a full disk, only an append that has lines fails. */
    FULL,
    /** The lines are kept, but the writer is not told so. */
    AFTER_WRITING
  }

  public volatile Fault fault = Fault.NONE;
  public final AtomicInteger turns = new AtomicInteger();
  public final AtomicInteger mostLinesRefused = new AtomicInteger();
  public final AtomicInteger reads = new AtomicInteger();

  public FaultyStore(JournalStore real) {
    super(real);
  }

  @Override
  public JobLines open(String jobId) throws IOException {
    reads.incrementAndGet();
    return super.open(jobId);
  }

  @Override
  public Optional<Version> append(String jobId, Version expected, List<byte[]> lines)
      throws IOException {
    Fault now;
    synchronized (this) { // A test holds this to hold up a write.
      now = fault;
    }
    turns.incrementAndGet();
    if (now == Fault.BEFORE_WRITING || (now == Fault.FULL && !lines.isEmpty())) {
      mostLinesRefused.accumulateAndGet(lines.size(), Math::max);
      throw new IOException("/secret/path: No space left on device");
    }
    Optional<Version> version = super.append(jobId, expected, lines);
    if (now == Fault.AFTER_WRITING) {
      throw new IOException("the acknowledgement was lost");
    }
    return version;
  }
}
