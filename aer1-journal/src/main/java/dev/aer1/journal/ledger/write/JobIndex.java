package dev.aer1.journal.ledger.write;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.aer1.canonical.Sha256;
import dev.aer1.journal.ledger.log.LedgerNames;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.KeyedState;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a ledger says of a job in a few reads, however many jobs there are.
 *
 * <p>It is a trie on the hex digits of a job's key, whose nodes are values of state. The root is in
 * the log's last checkpoint. New states wait in a node until it is full, and are then handed down
 * to its 16 children together, so that a thousand jobs cost a few writes. A child is written before
 * its parent is emptied, and merging can be repeated in any order. So readers never miss a state,
 * and writers need no lock.
 *
 * <p>The log is the truth. A node that was put back to an older state can cause a repeated entry,
 * and nothing worse. Thread-safe.
 */
final class JobIndex {
  /** The root is in every checkpoint's record, so it is kept small. */
  static final int MOST_IN_ROOT = 8;

  private static final int MOST_IN_NODE = 900;
  private static final int MOST_CACHED = 300;
  private static final String DIGITS = "0123456789abcdef";
  private static final Node EMPTY = new Node(null, false, "");

  /** A node is missing, or not as a writer left it. */
  static final class Damage extends IOException {
    private static final long serialVersionUID = 1;

    Damage() {
      super("the ledger's index of jobs is damaged");
    }
  }

  /**
   * One node.
   *
   * @param stored its value in the table
   * @param split whether it has children
   */
  private record Node(@Nullable String stored, boolean split, String states) {}

  private final LedgerLog log;
  private final LedgerIssuer issuer;
  private final String origin;
  private final KeyedState table;
  private final Map<String, Node> cache = new ConcurrentHashMap<>();

  // The cache holds for the heads that are as of one of these two flushes.
  private volatile long flushed;
  private volatile long flushedBefore;

  JobIndex(JournalStore store, LedgerLog log, LedgerIssuer issuer, String origin) {
    this.log = log;
    this.issuer = issuer;
    this.origin = origin;
    this.table = store.area(JournalStore.LEDGER_AREA).state(LedgerNames.index(origin));
  }

  String origin() {
    return origin;
  }

  @Nullable EnteredJob find(LedgerHead head, String key) throws IOException {
    EnteredJob found = EnteredJob.find(head.recent(), key);
    boolean deeper = head.flushed() > 0;
    for (int depth = 1; found == null && deeper; depth++) {
      Node node = node(head, key.substring(0, depth), false);
      found = EnteredJob.find(node.states, key);
      deeper = node.split;
    }
    return found;
  }

  /** Takes over the head's recent states. */
  void flush(LedgerHead head) throws IOException {
    handDown(head, "", EnteredJob.split(head.recent()), head.flushed() == 0);
    flushedBefore = head.flushed();
    flushed = head.size();
  }

  /** Takes in states from the log, and makes anew each node that is damaged. */
  void mend(LedgerHead head, List<String> states) throws IOException {
    cache.clear();
    handDown(head, "", EnteredJob.split(EnteredJob.merge("", states)), true);
  }

  /** Gives sorted states to a node's children, which are made first if they are to be. */
  private void handDown(LedgerHead head, String path, List<String> states, boolean make)
      throws IOException {
    int to = 0;
    for (int i = 0; i < DIGITS.length(); i++) {
      char digit = DIGITS.charAt(i);
      int from = to;
      while (to < states.size() && states.get(to).charAt(path.length()) == digit) {
        to++;
      }
      if (make || from < to) {
        add(head, path + digit, states.subList(from, to), make);
      }
    }
  }

  private void add(LedgerHead head, String path, List<String> states, boolean make)
      throws IOException {
    while (true) {
      Node node = node(head, path, make);
      String all = EnteredJob.merge(node.states, states);
      boolean overflows = all.length() > MOST_IN_NODE * EnteredJob.WIDTH || (make && node.split);
      if (overflows) {
        handDown(head, path, EnteredJob.split(all), make || !node.split);
      }
      boolean split = overflows || node.split;
      String kept = overflows ? "" : all;
      String body = head.size() + (split ? " split " : " leaf ") + kept;
      Node next = new Node(mac(path, body) + " " + body, split, kept);
      cache.remove(path);
      if (table.compareAndSet(path, node.stored, next.stored)) {
        cache.put(path, next);
        return;
      }
      cache.clear();
    }
  }

  private Node node(LedgerHead head, String path, boolean make) throws IOException {
    long asOf = head.flushed();
    if (asOf != flushed && asOf != flushedBefore) {
      cache.clear();
      flushedBefore = asOf;
      flushed = asOf;
    } else if (cache.size() > MOST_CACHED) {
      cache.clear();
    }
    Node node = cache.get(path);
    if (node != null) {
      return node;
    }
    String stored = table.get(path).orElse(null);
    String[] parts = stored == null ? new String[0] : stored.split(" ", 4);
    if (stored == null
        || parts.length < 4
        || !parts[0].equals(mac(path, stored.substring(parts[0].length() + 1)))) {
      if (make) {
        return stored == null ? EMPTY : new Node(stored, false, "");
      }
      throw new Damage();
    }
    long size = Long.parseLong(parts[1]);
    if (size > head.size()) {
      requireSize(size);
    }
    node = new Node(stored, parts[2].equals("split"), parts[3]);
    cache.putIfAbsent(path, node);
    return node;
  }

  /** A node is written only after the entries that it tells of. */
  private void requireSize(long size) throws IOException {
    LedgerHead now = log.read();
    if (now != null && now.origin().equals(origin) && now.size() < size) {
      throw log.stop(now, null, "it has " + now.size() + " entries, and its index knows " + size);
    }
  }

  private String mac(String path, String body) {
    String digest = Sha256.hex(body.getBytes(ISO_8859_1));
    return issuer.pseudonym("ledger-index", origin + " " + path + " " + digest);
  }
}
