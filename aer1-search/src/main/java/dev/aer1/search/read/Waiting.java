package dev.aer1.search.read;

/**
 * A call that a further line may complete.
 *
 * @param key a hash of its id, tool and badge
 * @param answered whether it has a result, which a late one may still replace
 */
public record Waiting(long key, boolean answered, CallRef call) {
  /**
   * Reads what {@link #text} wrote.
   *
   * @throws IllegalArgumentException if it is anything else
   */
  static Waiting parse(String text) {
    String[] parts = Progress.split(text, "/", 3);
    return new Waiting(
        Long.parseLong(parts[0]), Boolean.parseBoolean(parts[1]), CallRef.parse(parts[2]));
  }

  String text() {
    return key + "/" + answered + "/" + call.text();
  }
}
