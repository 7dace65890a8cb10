package dev.aer1.server.state;

import static java.util.stream.Collectors.groupingBy;

import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds a receipt's place by its id, in a tree of buckets.
 *
 * <p>A key for each receipt would cost a long job a durable write for each line. So an entry goes
 * into the first bucket with room on the path that the hash of its id spells. A full bucket is
 * never split and no entry moves: each write is one compare-and-set, and an id's entries lie along
 * its path in the order in which they came. A look-up reads about 6 buckets among 100,000 receipts,
 * and 10 among 25 million.
 */
final class ReceiptIndex {
  private static final String ROOT = "r";
  private static final int BUCKET = 128;
  private static final int HASH_DIGITS = 32;

  /**
   * Where one token has a receipt.
   *
   * @param idHash stands for the receipt's id
   * @param content stands for its {@code metadata_hash}, and so for what it says
   */
  record Entry(String idHash, String owner, String jobId, long seq, String content) {
    static Entry of(String id, String owner, String jobId, long seq, String metadataHash) {
      return new Entry(hash(id), owner, jobId, seq, hash(metadataHash));
    }

    /** A receipt may turn up in another place, but its id never comes to say something else. */
    Entry orMoved(Entry later) {
      return content.equals(later.content) ? later : this;
    }

    /** Leads nowhere, and still keeps the id its owner's. A bucket must not lose a row. */
    Entry blank() {
      return new Entry(idHash, owner, "", 0, content);
    }

    private static Entry parse(String row) {
      String[] words = row.split(" ", 5);
      return new Entry(words[0], words[1], words[4], Long.parseLong(words[2]), words[3]);
    }

    /** One text is read much sooner than five. Only the job's id may hold a space. */
    private String row() {
      return key() + " " + seq + " " + content + " " + jobId;
    }

    String key() {
      return idHash + " " + owner;
    }
  }

  private final StateTable buckets;

  ReceiptIndex(JournalStore store) {
    buckets = new StateTable(store, "receipt-index");
  }

  /** Returns an id's first entry, or with an owner that token's. */
  Optional<Entry> find(@Nullable String owner, String id) throws IOException {
    String idHash = hash(id);
    for (String path = ROOT; ; path = next(path, idHash)) {
      List<String> rows = rows(buckets.get(path));
      Optional<Entry> found =
          rows.stream()
              .filter(row -> row.startsWith(idHash))
              .map(Entry::parse)
              .filter(entry -> owner == null || entry.owner.equals(owner))
              .findFirst();
      if (found.isPresent() || rows.size() < BUCKET) {
        return found;
      }
    }
  }

  /** Adds entries. Where a token has one for the id already, {@code merge} chooses between them. */
  void add(Collection<Entry> entries, BinaryOperator<Entry> merge) throws IOException {
    if (!entries.isEmpty()) {
      add(ROOT, entries, merge);
    }
  }

  private void add(String path, Collection<Entry> entries, BinaryOperator<Entry> merge)
      throws IOException {
    JsonObject written = buckets.update(path, stored -> filled(byKey(stored), entries, merge));
    Set<String> placed = byKey(Optional.of(written)).keySet();
    Map<String, List<Entry>> rest =
        entries.stream()
            .filter(entry -> !placed.contains(entry.key()))
            .collect(groupingBy(entry -> next(path, entry.idHash)));
    for (Map.Entry<String, List<Entry>> below : rest.entrySet()) {
      add(below.getKey(), below.getValue(), merge);
    }
  }

  private static JsonObject filled(
      Map<String, String> rows, Collection<Entry> entries, BinaryOperator<Entry> merge) {
    for (Entry entry : entries) {
      String present = rows.get(entry.key());
      if (present != null) {
        rows.put(entry.key(), merge.apply(Entry.parse(present), entry).row());
      } else if (rows.size() < BUCKET) {
        rows.put(entry.key(), entry.row());
      }
    }
    return JsonObject.builder()
        .put("rows", JsonArray.ofStrings(List.copyOf(rows.values())))
        .build();
  }

  private static Map<String, String> byKey(Optional<JsonObject> bucket) {
    Map<String, String> byKey = new LinkedHashMap<>();
    rows(bucket)
        .forEach(row -> byKey.put(row.substring(0, row.indexOf(' ', HASH_DIGITS + 1)), row));
    return byKey;
  }

  private static List<String> rows(Optional<JsonObject> bucket) {
    return StateTable.texts(bucket, "rows");
  }

  /** Each step takes the next two bits of the hash. */
  private static String next(String path, String idHash) {
    int depth = path.length() - ROOT.length();
    int digit = Character.digit(idHash.charAt(depth / 2), 16);
    return path + (depth % 2 == 0 ? digit / 4 : digit % 4);
  }

  private static String hash(String text) {
    return Secrets.hash(text).substring(0, HASH_DIGITS);
  }
}
