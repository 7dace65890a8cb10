package dev.aer1.journal.ledger.log;

import dev.aer1.journal.store.JobLines;
import dev.aer1.model.FormatException;
import dev.aer1.verify.io.LineReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * The end of a ledger's log.
 *
 * @param base its last checkpoint, or its start if it has none
 * @param later the records after that
 */
public record LogTail(LogRecord base, List<LogRecord> later) {
  /** No writer leaves nearly so many bytes unsigned. */
  private static final int LONGEST = 1 << 24;

  /**
   * Reads it, at a cost that does not depend on the log's length.
   *
   * @throws FormatException if it is damaged
   */
  public static LogTail of(JobLines log) throws IOException {
    LogRecord last = LogRecord.parse(log.last());
    if (isBase(last)) {
      return new LogTail(last, List.of());
    }
    for (int count = 1 << 12; count <= LONGEST; count <<= 4) {
      byte[] bytes;
      try (InputStream in = log.lastBytes(count)) {
        bytes = in.readAllBytes();
      }
      List<LogRecord> later = new ArrayList<>();
      for (int end = bytes.length, start; end > 0; end = start) {
        start = startOfLine(bytes, end - 1);
        if (LineReader.skipBlank(bytes, start, end) < end) {
          LogRecord record = LogRecord.parse(Arrays.copyOfRange(bytes, start, end));
          if (isBase(record)) {
            Collections.reverse(later);
            return new LogTail(record, later);
          }
          later.add(record);
        }
      }
    }
    throw new FormatException("ledger", "it has no checkpoint near its end");
  }

  /** Tells whether the ledger goes on in another store. */
  public boolean isMoved() {
    boolean moved = false;
    for (LogRecord record : later) {
      moved = record.is(LogRecord.MOVED) || (moved && !record.is(LogRecord.RESUMED));
    }
    return moved;
  }

  /** Tells whether a writer has found that the ledger was rolled back. */
  public boolean isStopped() {
    for (LogRecord record : later) {
      if (record.is(LogRecord.STOPPED)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isBase(LogRecord record) {
    return record.is(LogRecord.CHECKPOINT) || record.is(LogRecord.START);
  }

  private static int startOfLine(byte[] bytes, int offset) {
    int start = offset;
    while (start > 0 && bytes[start - 1] != '\n') {
      start--;
    }
    return start;
  }
}
