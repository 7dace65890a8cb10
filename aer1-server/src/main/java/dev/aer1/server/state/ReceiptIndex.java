package dev.aer1.server.state;

import static java.util.stream.Collectors.groupingBy;

import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.io.IOException;
import java.util.ArrayList;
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
   * @param metadataHash stands for what the receipt says
   */
  record Entry(String idHash, String owner, String jobId, long seq, String metadataHash) {
    static Entry of(String id, String owner, String jobId, long seq, String metadataHash) {
      return new Entry(hash(id), owner, jobId, seq, metadataHash);
    }

    /** A receipt may turn up in another place, but its id never comes to say something else. */
    Entry orMoved(Entry later) {
      return metadataHash.equals(later.metadataHash) ? later : this;
    }

    String key() {
      return idHash + owner;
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
      Collection<Entry> bucket = read(buckets.get(path)).values();
      Optional<Entry> found =
          bucket.stream()
              .filter(entry -> entry.idHash.equals(idHash))
              .filter(entry -> owner == null || entry.owner.equals(owner))
              .findFirst();
      if (found.isPresent() || bucket.size() < BUCKET) {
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
    JsonObject written = buckets.update(path, stored -> filled(read(stored), entries, merge));
    Set<String> placed = read(Optional.of(written)).keySet();
    Map<String, List<Entry>> rest =
        entries.stream()
            .filter(entry -> !placed.contains(entry.key()))
            .collect(groupingBy(entry -> next(path, entry.idHash)));
    for (Map.Entry<String, List<Entry>> below : rest.entrySet()) {
      add(below.getKey(), below.getValue(), merge);
    }
  }

  private static JsonObject filled(
      Map<String, Entry> bucket, Collection<Entry> entries, BinaryOperator<Entry> merge) {
    for (Entry entry : entries) {
      if (bucket.size() < BUCKET || bucket.containsKey(entry.key())) {
        bucket.merge(entry.key(), entry, merge);
      }
    }
    List<Json> rows = new ArrayList<>();
    for (Entry e : bucket.values()) {
      rows.add(
          JsonArray.ofStrings(
              List.of(e.idHash, e.owner, e.jobId, Long.toString(e.seq), e.metadataHash)));
    }
    return JsonObject.builder().put("entries", new JsonArray(rows)).build();
  }

  private static Map<String, Entry> read(Optional<JsonObject> stored) {
    Map<String, Entry> bucket = new LinkedHashMap<>();
    for (Json row : stored.orElse(JsonObject.EMPTY).array("entries")) {
      List<String> cells =
          ((JsonArray) row).items().stream().map(cell -> ((JsonString) cell).value()).toList();
      long seq = Long.parseLong(cells.get(3));
      Entry entry = new Entry(cells.get(0), cells.get(1), cells.get(2), seq, cells.get(4));
      bucket.put(entry.key(), entry);
    }
    return bucket;
  }

  /** Each step takes the next two bits of the hash. */
  private static String next(String path, String idHash) {
    int depth = path.length() - ROOT.length();
    int digit = Character.digit(idHash.charAt(depth / 2), 16);
    return path + (depth % 2 == 0 ? digit / 4 : digit % 4);
  }

  private static String hash(String id) {
    return Secrets.hash(id).substring(0, HASH_DIGITS);
  }
}
