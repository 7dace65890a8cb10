package dev.aer1.journal.capture;

import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.Commitments;
import dev.aer1.verify.IssuerSecret;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value as receipts store it, with what its marks need. Immutable. */
public final class Captured {
  /** A mark that lacks only its commitment, which differs from receipt to receipt. */
  private static final class Entry {
    final List<String> as = new ArrayList<>(2);
    JsonObject details = JsonObject.EMPTY;
    byte @Nullable [] committed;
  }

  private final Json stored;
  private final Map<String, Entry> entries;

  /** Takes the marks from the inside out: at one pointer, the last commitment is the whole's. */
  Captured(Json stored, List<Mark> marks, Original original) {
    this.stored = stored;
    entries = marks.isEmpty() ? Map.of() : new HashMap<>();
    for (Mark mark : marks) {
      Entry entry = new Entry();
      Entry earlier = entries.putIfAbsent(mark.place().pointer(), entry);
      add(mark, earlier == null ? entry : earlier, original);
    }
  }

  private static void add(Mark mark, Entry entry, Original original) {
    entry.as.add(mark.as());
    if (mark.type() != null) {
      entry.details = entry.details.with("type", new JsonString(mark.type()));
    }
    if (!mark.omitted().isEmpty()) {
      entry.details = entry.details.with("omitted", JsonArray.ofStrings(mark.omitted()));
    }
    Json node = mark.original();
    byte[] bytes = node == null ? null : original.bytesOf(node);
    if (node != null && bytes != null) {
      entry.committed = bytes;
      String over = original.isRaw(node) ? "bytes" : "json";
      entry.details = entry.details.with("over", new JsonString(over));
      if (entry.as.contains("binary") || entry.as.contains("oversize")) {
        entry.details = entry.details.with("size", JsonNumber.of(bytes.length));
      }
    }
  }

  /** Returns the value for the payload. It always has an RFC 8785 form. */
  public Json stored() {
    return stored;
  }

  /** Returns one receipt's {@code capture} member, which is empty if all is stored as it was. */
  public static JsonObject marks(List<Captured> values, IssuerSecret secret, String receiptId) {
    JsonObject.Builder marks = JsonObject.builder();
    for (Captured value : values) {
      for (Map.Entry<String, Entry> at : value.entries.entrySet()) {
        Entry entry = at.getValue();
        JsonObject mark = entry.details.with("as", JsonArray.ofStrings(entry.as));
        if (entry.committed != null) {
          String commitment = Commitments.of(secret.salt(receiptId, at.getKey()), entry.committed);
          mark = mark.with("commitment", new JsonString(commitment));
        }
        marks.put(at.getKey(), mark);
      }
    }
    return marks.build();
  }
}
