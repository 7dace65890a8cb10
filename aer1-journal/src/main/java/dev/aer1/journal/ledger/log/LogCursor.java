package dev.aer1.journal.ledger.log;

import dev.aer1.journal.store.JobLines;
import dev.aer1.model.FormatException;
import dev.aer1.verify.io.LineReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads a log's records in order. Its methods throw {@link FormatException} at a damaged one. */
public final class LogCursor {
  private static final int NEAR = 1 << 16;

  private final LineReader lines;
  private @Nullable LogRecord pending;

  /** Begins at the line in which a byte lies. */
  public LogCursor(JobLines log, long offset) throws IOException {
    this.lines = new LineReader(offset == 0 ? log.from(1) : log.lastBytes(log.size() - offset));
  }

  /** Begins at the log's start, or at a checkpoint of at most so many entries, not far before. */
  public static LogCursor before(JobLines log, long index) throws IOException {
    long low = 0;
    // Most readers want what is recent, so the search begins at the end.
    long high = index == 0 ? 0 : log.size();
    for (long step = NEAR; high - low > NEAR; step = Math.min(4 * step, high)) {
      long middle = low == 0 && step < high / 2 ? high - step : (low + high) >>> 1;
      LogRecord found = new LogCursor(log, middle).next(LogRecord.CHECKPOINT);
      if (found != null && found.tree().size() <= index) {
        low = middle;
      } else {
        high = middle;
      }
    }
    LogCursor cursor = new LogCursor(log, low);
    cursor.pending = low == 0 ? null : cursor.next(LogRecord.CHECKPOINT);
    return cursor;
  }

  /** Returns null at the end. */
  public @Nullable LogRecord next() throws IOException {
    LogRecord record = pending;
    pending = null;
    if (record != null) {
      return record;
    }
    LineReader.Line line = lines.next();
    return line == null ? null : LogRecord.parse(line.bytes());
  }

  /** Returns the next record of one kind, or null at the end. */
  public @Nullable LogRecord next(String kind) throws IOException {
    LogRecord record = next();
    while (record != null && !record.is(kind)) {
      record = next();
    }
    return record;
  }
}
