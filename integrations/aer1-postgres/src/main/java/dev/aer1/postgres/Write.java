package dev.aer1.postgres;

import dev.aer1.journal.store.JobLines.Version;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change that can share a commit with others. Areas, names and ids are encoded as file names are,
 * which makes them ASCII: they then mean the same under every encoding and collation.
 */
sealed interface Write {
  /** What the database made of a write. */
  enum Outcome {
    DONE,
    CONFLICT,
    /** Another transaction is writing the same job or key. */
    BUSY,
    /** The whole batch was rolled back, perhaps for the sake of another write. */
    ROLLED_BACK,
    SERVER_ONLY,
    OWNER_ONLY,
    ERASER_ONLY
  }

  /** Returns what is written to. A batch has at most one write for each. */
  List<String> target();

  /** Returns about how many bytes are sent. */
  default long size() {
    return 0;
  }

  /** Lines for a job, with what the catalog learns from them. */
  record Append(
      String area,
      String id,
      Version expected,
      List<byte[]> lines,
      FirstLineColumns opening,
      ClosingLineColumns closing)
      implements Write {
    @Override
    public List<String> target() {
      return List.of(area, id);
    }

    @Override
    public long size() {
      long size = 0;
      for (byte[] line : lines) {
        size += line.length;
      }
      return size;
    }
  }

  /** A compare-and-set of state. */
  record SetState(
      String area, String name, String key, @Nullable String expected, @Nullable String value)
      implements Write {
    @Override
    public List<String> target() {
      return List.of(area, name, key);
    }

    @Override
    public long size() {
      return value == null ? 0 : value.length();
    }
  }

  /** Any other call of a function of the schema that returns one outcome. */
  record Call(String function, List<String> target, List<Object> values) implements Write {}
}
