package dev.aer1.verify.read;

import dev.aer1.model.Receipt;
import dev.aer1.verify.Report;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.io.Utf8Input;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A journal together with the verifier's report on it.
 *
 * <pre>{@code
 * CheckedJournal job = CheckedJournal.of(file, Verifier.trusting(key)).requireVerified();
 * try (Stream<Call> calls = job.calls()) {
 *   calls.forEach(call -> System.out.println(call.tool().name() + " " + call.outcome()));
 * }
 * }</pre>
 *
 * <p>What it streams is exactly what was verified. Lines that were appended since are left out, and
 * a stream throws {@link UncheckedIOException} before it would give a byte that has changed. It
 * holds nothing open, and is thread-safe.
 */
public final class CheckedJournal {
  /** Opens a journal's bytes from their beginning, as often as it is asked. */
  @FunctionalInterface
  public interface Source {
    /** Returns a new stream, which the caller closes. */
    InputStream open() throws IOException;
  }

  private final PinnedBytes bytes;
  private final Report report;

  private CheckedJournal(PinnedBytes bytes, Report report) {
    this.bytes = bytes;
    this.report = report;
  }

  /** Verifies a file. A bad verdict is no exception: see {@link #requireVerified}. */
  public static CheckedJournal of(Path file, Verifier verifier) throws IOException {
    return of(() -> Files.newInputStream(file), verifier);
  }

  /** Verifies any source, such as {@code () -> journal.read(jobId)}. */
  public static CheckedJournal of(Source source, Verifier verifier) throws IOException {
    PinnedBytes bytes = new PinnedBytes(() -> new Utf8Input(source.open()));
    try (InputStream in = bytes.open()) {
      return new CheckedJournal(bytes, verifier.verify(in));
    }
  }

  /** Returns what the verifier found. */
  public Report report() {
    return report;
  }

  /** Tells whether the verdict is {@code failed} or {@code unreadable}. */
  public boolean isBroken() {
    return report.verdict() == Verdict.FAILED || report.verdict() == Verdict.UNREADABLE;
  }

  /**
   * Returns this if the verdict is {@code verified}.
   *
   * @throws BrokenJournalException if it is not
   */
  public CheckedJournal requireVerified() {
    if (!report.isVerified()) {
      throw new BrokenJournalException(report);
    }
    return this;
  }

  /**
   * Returns this if the verdict is {@code verified} or {@code intact}. An intact job may be open,
   * have its end cut off, or be checked against no key: to rely on one, use {@link
   * #requireVerified}.
   *
   * @throws BrokenJournalException if it is not
   */
  public CheckedJournal requireUnbroken() {
    if (isBroken()) {
      throw new BrokenJournalException(report);
    }
    return this;
  }

  /**
   * Streams the receipts as {@link JournalReader} does. Of a broken journal it leaves out the lines
   * that are no receipts, which the report names, so that the rest can still be looked at.
   */
  public Stream<Receipt> receipts() throws IOException {
    return JournalReader.read(bytes.open(), isBroken());
  }

  /** Streams {@link #receipts()} as {@link Calls} does. */
  public Stream<Call> calls() throws IOException {
    return Calls.of(receipts());
  }

  /** Returns the receipt with an id. */
  public Optional<Receipt> receipt(String id) throws IOException {
    return first(receipt -> receipt.id().equals(id));
  }

  /** Returns the receipt at a position in the job, from 1. */
  public Optional<Receipt> receipt(long seq) throws IOException {
    return first(receipt -> receipt.link().filter(link -> link.seq() == seq).isPresent());
  }

  InputStream bytes() throws IOException {
    return bytes.open();
  }

  private Optional<Receipt> first(Predicate<Receipt> wanted) throws IOException {
    try (Stream<Receipt> receipts = receipts()) {
      return receipts.filter(wanted).findFirst();
    }
  }
}
