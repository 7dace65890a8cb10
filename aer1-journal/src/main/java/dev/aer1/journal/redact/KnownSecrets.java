package dev.aer1.journal.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The latest secrets that were found, to be hidden wherever they come back. Thread-safe. */
final class KnownSecrets {
  /** Past this many spellings, the older half is forgotten. */
  static final int MOST = 511;

  private static final int SHORTEST = 6;
  private static final int LONGEST = 512;

  /** A plain word that is shorter than this is too likely to mean something else elsewhere. */
  private static final int SHORTEST_PLAIN = 9;

  /** A text is sampled in threes, at steps that leave one whole sample in the shortest secret. */
  private static final int SAMPLE = 3;

  private static final int STEP = SHORTEST - SAMPLE + 1;

  /** A secret under the hash of its three characters at an offset. */
  private record Entry(String secret, int offset, @Nullable Entry next) {}

  private final Set<String> secrets = new LinkedHashSet<>();
  private volatile @Nullable Entry[] index = new Entry[0];
  private volatile int additions;

  /** Returns a number that changes whenever a secret is added. */
  int version() {
    return additions;
  }

  /** Adds a value, and each word in it that looks like a secret, as in {@code Bearer …}. */
  void learn(String value, Names names) {
    if (value.length() < SHORTEST || value.length() > 16 * LONGEST || knows(value)) {
      return;
    }
    boolean isPlain =
        value.length() >= SHORTEST_PLAIN
            && (value.indexOf('/') < 0 || !Looks.likePath(value))
            && !names.of(value, 0, value.length()).isKnown();
    if (isPlain || Label.HINT.hides(value)) {
      addSpellings(value);
    }
    String[] words =
        value
            .replace(';', ' ')
            .replace('=', ' ')
            .replace('"', ' ')
            .replace('\n', ' ')
            .split(" ", -1);
    for (int i = 0; words.length > 1 && i < words.length; i++) {
      if (Label.HINT.hides(words[i])) {
        addSpellings(words[i]);
      }
    }
  }

  private synchronized boolean knows(String value) {
    return secrets.contains(value);
  }

  private void addSpellings(String secret) {
    if (secret.length() <= LONGEST) {
      for (String spelling : spellings(secret, 1)) {
        add(spelling);
      }
    }
  }

  /** Returns a secret as it is, URL-encoded, and JSON-escaped up to so many times. */
  static Set<String> spellings(String secret, int escapes) {
    Set<String> spellings = new LinkedHashSet<>();
    String inQuery = URLEncoder.encode(secret, UTF_8);
    spellings.add(secret);
    spellings.add(inQuery);
    spellings.add(inQuery.replace("+", "%20"));
    String escaped = secret;
    for (int level = 0; level < escapes && !inQuery.equals(secret); level++) {
      escaped = Rules.escaped(escaped);
      spellings.add(escaped);
    }
    return spellings;
  }

  private synchronized void add(String secret) {
    if (!secrets.add(secret)) {
      return;
    }
    List<String> unindexed = List.of(secret);
    @Nullable Entry[] table = index;
    if (secrets.size() > MOST) {
      new ArrayList<>(secrets).subList(0, MOST / 2).forEach(secrets::remove);
      table = new Entry[0];
    }
    if (table.length < 16 * STEP * secrets.size()) {
      table = new Entry[Math.max(1024, 32 * STEP * Integer.highestOneBit(secrets.size()))];
      unindexed = List.copyOf(secrets);
    }
    for (String next : unindexed) {
      char[] chars = next.toCharArray();
      for (int offset = next.length() - SHORTEST; offset <= next.length() - SAMPLE; offset++) {
        int slot = hash(chars, offset) & (table.length - 1);
        table[slot] = new Entry(next, offset, table[slot]);
      }
    }
    index = table;
    additions = additions + 1;
  }

  void hideIn(Text text) {
    for (int i = next(text.array, 0); i >= 0; i = next(text.array, i + STEP)) {
      @Nullable Entry[] table = index;
      for (Entry at = table[hash(text.array, i) & (table.length - 1)]; at != null; at = at.next) {
        if (text.chars.startsWith(at.secret, i - at.offset)) {
          text.hide(i - at.offset, i - at.offset + at.secret.length());
        }
      }
    }
  }

  /** Returns the next sample, from an index on, that may be part of a secret, or else -1. */
  int next(char[] chars, int from) {
    @Nullable Entry[] table = index;
    for (int i = Math.max(from, STEP - 1);
        table.length > 0 && i + SAMPLE <= chars.length;
        i += STEP) {
      if (table[hash(chars, i) & (table.length - 1)] != null) {
        return i;
      }
    }
    return -1;
  }

  private static int hash(char[] chars, int at) {
    return ((chars[at] << 16 ^ chars[at + 1] << 8 ^ chars[at + 2]) * 0x9e3779b1) >>> 16;
  }
}
