package dev.aer1.journal.ledger.log;

import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.LineStore;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.io.LineReader;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Objects that lie beside a ledger, such as cosignatures. The ledger is sound without them, so one
 * that cannot be read is passed over.
 */
public record SideLines(LineStore store, String name) {
  private static final int MOST_TRIES = 1000;

  public void add(JsonObject json) throws IOException {
    for (int tries = 0; tries < MOST_TRIES; tries++) {
      try (JobLines lines = store.open(name)) {
        if (store.append(name, lines.version(), List.of(LogRecord.lineOf(json))).isPresent()) {
          return;
        }
      }
    }
    throw new IOException("other writers kept getting in first at " + name);
  }

  public <T> void forEach(Function<JsonObject, T> reader, Consumer<T> action) throws IOException {
    try (JobLines all = store.open(name)) {
      LineReader lines = new LineReader(all.from(1));
      for (LineReader.Line line = lines.next(); line != null; line = lines.next()) {
        read(line.bytes(), reader).ifPresent(action);
      }
    }
  }

  public <T> Optional<T> last(Function<JsonObject, T> reader) throws IOException {
    try (JobLines lines = store.open(name)) {
      return lines.isEmpty() ? Optional.empty() : read(lines.last(), reader);
    }
  }

  private static <T> Optional<T> read(byte[] line, Function<JsonObject, T> reader) {
    try {
      return Optional.of(reader.apply(JsonReader.record(line)));
    } catch (FormatException damaged) {
      return Optional.empty();
    }
  }
}
