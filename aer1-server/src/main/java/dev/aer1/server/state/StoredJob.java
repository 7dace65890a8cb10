package dev.aer1.server.state;

import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.store.JobLines;
import dev.aer1.model.FormatException;
import dev.aer1.model.Receipt;
import dev.aer1.verify.io.LineReader;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The receipts of a stored job, by position, as the job was when it was opened. */
public final class StoredJob implements Closeable {
  private static final int SEARCHED_AT_ONCE = 256;

  /** A line as it is stored, with its LF. */
  @SuppressWarnings("ArrayRecordComponent") // It only carries the bytes to an answer.
  public record Line(byte[] bytes, Receipt receipt) {}

  private final JobLines lines;

  StoredJob(JobLines lines) {
    this.lines = lines;
  }

  public static long seqOf(Receipt line) {
    return line.link().orElseThrow().seq();
  }

  public JobLines lines() {
    return lines;
  }

  public Optional<Line> at(long seq) throws IOException {
    return line(lines.at(seq)).filter(line -> seqOf(line.receipt) == seq);
  }

  /** Returns the line at a position if it is this receipt. */
  public Optional<Line> at(long seq, String receiptId) throws IOException {
    return at(seq).filter(line -> line.receipt.id().equals(receiptId));
  }

  public Optional<Receipt> last() throws IOException {
    return line(lines.last()).map(Line::receipt);
  }

  public long entries() throws IOException {
    return last().map(StoredJob::seqOf).orElse(0L);
  }

  /** Returns a part of each of at most so many receipts, from a position on. */
  public <T> List<T> read(long from, long most, Function<Receipt, T> part) throws IOException {
    List<T> parts = new ArrayList<>();
    LineReader rest = new LineReader(lines.from(from));
    for (LineReader.Line next = rest.next();
        next != null && parts.size() < most;
        next = rest.next()) {
      parts.add(part.apply(receipt(next.bytes())));
    }
    return parts;
  }

  /** Searches at most so many lines, from the end, since what is asked for is most often recent. */
  public Optional<Receipt> latest(Predicate<Receipt> wanted, long most) throws IOException {
    long entries = entries();
    long skipped = Math.max(0, entries - most);
    for (long end = entries; end > skipped; end -= SEARCHED_AT_ONCE) {
      long before = Math.max(skipped, end - SEARCHED_AT_ONCE);
      int found = read(before + 1, end - before, wanted::test).lastIndexOf(true);
      if (found >= 0) {
        return at(before + 1 + found).map(Line::receipt);
      }
    }
    return Optional.empty();
  }

  private static Optional<Line> line(byte[] bytes) throws IOException {
    return bytes.length == 0 ? Optional.empty() : Optional.of(new Line(bytes, receipt(bytes)));
  }

  private static Receipt receipt(byte[] bytes) throws IOException {
    try {
      return Receipt.of(JsonReader.record(bytes, 0, LineReader.trimBlank(bytes, 0, bytes.length)));
    } catch (FormatException e) {
      throw new IOException("a stored job has a line that is no receipt", e);
    }
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
