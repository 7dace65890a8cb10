package dev.aer1.journal.store;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A table of small, durable values, such as leases and a server's tokens. A key follows the rules
 * of a job id, and a value is one line of text. Thread-safe.
 */
public interface KeyedState {
  /** Returns the keys, in no set order. One may have lost its value by the time it is read. */
  List<String> keys() throws IOException;

  /** Returns a key's value. */
  Optional<String> get(String key) throws IOException;

  /**
   * Replaces a key's value if it is the expected one, and tells whether it was. Null stands for no
   * value. If this throws, the value may have been replaced.
   */
  boolean compareAndSet(String key, @Nullable String expected, @Nullable String value)
      throws IOException;

  /**
   * Changes a value atomically, and returns the new one. The change may be run more than once, and
   * if it throws nothing is written.
   */
  default Optional<String> update(String key, UnaryOperator<Optional<String>> change)
      throws IOException {
    while (true) {
      Optional<String> before = get(key);
      Optional<String> after = change.apply(before);
      if (after.equals(before) || compareAndSet(key, before.orElse(null), after.orElse(null))) {
        return after;
      }
    }
  }
}
