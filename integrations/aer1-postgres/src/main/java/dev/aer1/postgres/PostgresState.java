package dev.aer1.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.journal.store.FileNames;
import dev.aer1.journal.store.KeyedState;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One table of state, as rows of {@code state}. */
record PostgresState(Database database, GroupCommit commits, String area, String name)
    implements KeyedState {
  @Override
  public List<String> keys() throws IOException {
    String query = "SELECT key FROM {}.readable_state WHERE area = ? AND name = ?";
    return PostgresLines.decoded(database.read(sql -> sql.texts(query, area, name)));
  }

  @Override
  public Optional<String> get(String key) throws IOException {
    String query = "SELECT value FROM {}.readable_state WHERE area = ? AND name = ? AND key = ?";
    String encoded = FileNames.encode(key);
    List<byte[]> found =
        database.read(sql -> sql.rows(query, row -> row.getBytes(1), area, name, encoded));
    // A value that was decoded loosely would never compare equal to the stored one.
    return found.isEmpty()
        ? Optional.empty()
        : Optional.of(UTF_8.newDecoder().decode(ByteBuffer.wrap(found.get(0))).toString());
  }

  @Override
  public boolean compareAndSet(String key, @Nullable String expected, @Nullable String value)
      throws IOException {
    return commits
        .write(new Write.SetState(area, name, FileNames.encode(key), expected, value))
        .isPresent();
  }
}
