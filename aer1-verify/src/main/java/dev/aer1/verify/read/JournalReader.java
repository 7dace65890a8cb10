package dev.aer1.verify.read;

import static java.util.Objects.requireNonNull;

import dev.aer1.canonical.JsonException;
import dev.aer1.canonical.JsonReader;
import dev.aer1.canonical.JsonStream;
import dev.aer1.model.FormatException;
import dev.aer1.model.Limits;
import dev.aer1.model.Receipt;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.io.LineReader;
import dev.aer1.verify.io.Utf8Input;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Streams the receipts of a journal, in bounded memory. It verifies nothing: for that, use {@link
 * CheckedJournal#receipts()}.
 *
 * <p>It reads what the verifier reads: a byte-order mark, UTF-16 after one, CRLF and blank lines
 * change nothing, nor do records that are pretty-printed. An unfinished last line is left out, for
 * it is being written or its writer died.
 *
 * <p>The streams are lazy and must be closed. They throw {@link FormatException}, naming the line,
 * for one that is no receipt or is past the {@link Limits}, and {@link UncheckedIOException}.
 */
public final class JournalReader {
  private static final int FIRST_RECORD_BYTES = 2 * Limits.RECORD_BYTES;

  private final InputStream in;
  private final boolean skipsDamage;
  private @Nullable LineReader lines;
  private @Nullable JsonStream values;
  private long line;

  private JournalReader(InputStream in, boolean skipsDamage) {
    this.in = new BufferedInputStream(new Utf8Input(in));
    this.skipsDamage = skipsDamage;
  }

  /** Reads a journal's file. */
  public static Stream<Receipt> read(Path journal) throws IOException {
    return read(Files.newInputStream(journal));
  }

  /** Reads a journal. Closing the stream closes the input. */
  public static Stream<Receipt> read(InputStream journal) {
    return read(journal, false);
  }

  static Stream<Receipt> read(InputStream journal, boolean skipsDamage) {
    JournalReader reader = new JournalReader(journal, skipsDamage);
    return Streams.until(reader::next).onClose(reader::close);
  }

  private Optional<Receipt> next() {
    while (true) {
      try {
        return Optional.ofNullable(nextRecord()).map(Receipt::of);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      } catch (FormatException e) {
        if (!skipsDamage) {
          throw located(e);
        } else if (values != null) {
          return Optional.empty(); // Without lines there is no place to pick up again.
        }
      }
    }
  }

  private @Nullable JsonObject nextRecord() throws IOException {
    if (lines == null && values == null) {
      chooseLayout();
    }
    if (values != null) {
      Json value = values.next();
      line = values.line();
      return value == null ? null : Syntax.object("record", value);
    }
    LineReader.Line next = requireNonNull(lines).next();
    if (next == null) {
      return null;
    }
    line = next.number();
    try {
      return JsonReader.record(next.bytes());
    } catch (JsonException e) {
      if (next.isTorn(e)) {
        return null;
      }
      throw e;
    }
  }

  /** As in the verifier, records go by lines unless the first one is whole and not alone on one. */
  private void chooseLayout() throws IOException {
    in.mark(FIRST_RECORD_BYTES);
    if (!firstLineIsARecord() && beginsWithARecord()) {
      values = JsonStream.of(in);
    } else {
      lines = new LineReader(in);
    }
    in.mark(0);
  }

  private boolean firstLineIsARecord() throws IOException {
    try {
      LineReader.Line first = new LineReader(in).next();
      return first != null && JsonReader.record(first.bytes()).size() > 0;
    } catch (JsonException e) {
      return false;
    } finally {
      in.reset();
    }
  }

  private boolean beginsWithARecord() throws IOException {
    try {
      return JsonStream.of(in).next() instanceof JsonObject;
    } catch (JsonException e) {
      return false;
    } finally {
      in.reset();
    }
  }

  private FormatException located(FormatException fault) {
    if (fault instanceof JsonException && values != null) {
      return fault;
    }
    String reason = fault instanceof JsonException json ? json.reason() : fault.getMessage();
    return new FormatException(fault.rule(), "line " + line + ": " + reason);
  }

  private void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
