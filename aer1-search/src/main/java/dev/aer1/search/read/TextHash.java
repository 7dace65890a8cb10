package dev.aer1.search.read;

/** A 64-bit hash of text that is the same in every process: FNV-1a over its UTF-16 units. */
public final class TextHash {
  private TextHash() {}

  public static long of(String text) {
    long hash = 0xcbf29ce484222325L;
    for (int i = 0; i < text.length(); i++) {
      hash = (hash ^ text.charAt(i)) * 0x100000001b3L;
    }
    return hash;
  }
}
