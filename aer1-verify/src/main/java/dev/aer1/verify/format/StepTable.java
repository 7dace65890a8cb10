package dev.aer1.verify.format;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.Sha256;
import dev.aer1.model.json.JsonString;
import java.nio.ByteBuffer;
import java.security.SecureRandom;

/**
 * Remembers each step's receipt id and content, in about 40 bytes where a hash map of strings would
 * take 300. It keeps fingerprints, salted so that no input can be made to collide.
 */
final class StepTable {
  // A slot is two words of the id's fingerprint and one of the content's, which is never 0.
  private static final int SLOT = 3;
  private static final long USED = 2;
  private static final long MATCHED = 1;

  // Many small tables, so that growing one never needs much memory twice.
  private static final int SHARDS = 256;

  private final byte[] salt = new byte[16];
  private final long[][] shards = new long[SHARDS][4 * SLOT];
  private final int[] sizes = new int[SHARDS];
  private long unmatched;

  StepTable() {
    new SecureRandom().nextBytes(salt);
  }

  /** Adds a step, and tells whether its id is new. */
  boolean add(String id, String content) {
    ByteBuffer print = fingerprint(id);
    int shard = shardOf(print);
    if (4L * SLOT * sizes[shard] >= 3L * shards[shard].length) {
      grow(shard);
    }
    long[] table = shards[shard];
    int at = find(table, print.getLong(0), print.getLong(8));
    if (table[at + 2] != 0) {
      return false;
    }
    table[at] = print.getLong(0);
    table[at + 1] = print.getLong(8);
    table[at + 2] = contentWord(content);
    sizes[shard]++;
    unmatched++;
    return true;
  }

  /** Tells whether a step has this id and other content. One that has the same is now matched. */
  boolean contradicts(String id, String content) {
    ByteBuffer print = fingerprint(id);
    long[] table = shards[shardOf(print)];
    int at = find(table, print.getLong(0), print.getLong(8)) + 2;
    long word = contentWord(content);
    if (table[at] == word) {
      table[at] |= MATCHED;
      unmatched--;
    }
    return table[at] != 0 && table[at] != (word | MATCHED);
  }

  long unmatched() {
    return unmatched;
  }

  private void grow(int shard) {
    long[] old = shards[shard];
    long[] table = new long[old.length / SLOT * 3 / 2 * SLOT];
    for (int at = 0; at < old.length; at += SLOT) {
      if (old[at + 2] != 0) {
        System.arraycopy(old, at, table, find(table, old[at], old[at + 1]), SLOT);
      }
    }
    shards[shard] = table;
  }

  /** Returns the slot that has a fingerprint, or the free one where it belongs. */
  private static int find(long[] table, long high, long low) {
    int at = Math.floorMod(high, table.length / SLOT) * SLOT;
    while (table[at + 2] != 0 && (table[at] != high || table[at + 1] != low)) {
      at = (at + SLOT) % table.length;
    }
    return at;
  }

  private static int shardOf(ByteBuffer print) {
    return Byte.toUnsignedInt(print.get(16));
  }

  private long contentWord(String content) {
    return (fingerprint(content).getLong(0) | USED) & ~MATCHED;
  }

  private ByteBuffer fingerprint(String text) {
    return ByteBuffer.wrap(Sha256.of(salt, JsonForm.LOSSLESS.write(new JsonString(text))));
  }
}
