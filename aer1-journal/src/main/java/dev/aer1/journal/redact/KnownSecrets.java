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
            && !Looks.likeAddressOrDate(value)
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
      for (int offset = next.length() - SHORTEST; offset <= next.length() - SAMPLE; offset++) {
        int slot = hash(next, offset) & (table.length - 1);
        table[slot] = new Entry(next, offset, table[slot]);
      }
    }
    index = table;
    additions = additions + 1;
  }

  boolean isIn(String chars) {
    return search(chars, null);
  }

  void hideIn(Text text) {
    search(text.chars, text);
  }

  /** Tells whether a secret occurs, and hides each that does if there is a text to hide it in. */
  private boolean search(String chars, @Nullable Text text) {
    @Nullable Entry[] table = index;
    boolean occurs = false;
    for (int i = STEP - 1; table.length > 0 && i + SAMPLE <= chars.length(); i += STEP) {
      for (Entry at = table[hash(chars, i) & (table.length - 1)]; at != null; at = at.next) {
        int start = i - at.offset;
        if (chars.startsWith(at.secret, start) && !isPartOfMore(chars, start, at.secret)) {
          occurs = true;
          if (text != null) {
            text.hide(start, start + at.secret.length());
          }
        }
      }
    }
    return occurs;
  }

  /** A number within a longer number or a hash is there by chance. */
  private static boolean isPartOfMore(String chars, int start, String secret) {
    int end = start + secret.length();
    return Looks.count(secret, '0', '9') == secret.length()
        && ((start > 0 && Text.isDigit(chars.charAt(start - 1)))
            || (end < chars.length() && Text.isDigit(chars.charAt(end))));
  }

  private static int hash(String chars, int at) {
    int sample = chars.charAt(at) << 16 ^ chars.charAt(at + 1) << 8 ^ chars.charAt(at + 2);
    return (sample * 0x9e3779b1) >>> 16;
  }
}
