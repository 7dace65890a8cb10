package dev.aer1.verify.read;

import dev.aer1.model.Members;
import dev.aer1.model.Provenance;
import dev.aer1.model.Receipt;
import dev.aer1.model.ToolId;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.model.payload.EntryKind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Joins starts to their results within the bounds that {@link Calls} states. */
final class Pairing {
  private static final long WINDOW_BYTES = 4 << 20;
  private static final long OUTLASTING_BYTES = 32 << 20;

  /** How many of the starts that share an id are compared with a result. */
  private static final int CANDIDATES = 16;

  /** A report must never complete a call that was executed, so the badge is part of the key. */
  private record Key(String callId, ToolId tool, Provenance provenance) {}

  /** Holds receipts and not parsed payloads, which can be many times larger. */
  private static final class Slot {
    final Key key;
    final Receipt first;
    Receipt last;
    long bytes;
    boolean awaiting;

    Slot(Key key, Receipt first) {
      this.key = key;
      this.first = first;
      last = first;
      bytes = weigh(first.toJson());
    }
  }

  private final Iterator<Receipt> receipts;
  private final Map<Key, Deque<Slot>> awaitingResult = new HashMap<>();
  private final Deque<Slot> window = new ArrayDeque<>();
  private final Set<Slot> outlasting = new LinkedHashSet<>();
  private long windowBytes;
  private long outlastingBytes;

  Pairing(Iterator<Receipt> receipts) {
    this.receipts = receipts;
  }

  Optional<Call> next() {
    while (true) {
      Slot oldest = window.peekFirst();
      if (oldest != null && !oldest.awaiting) {
        return give(leaveWindow());
      } else if (outlastingBytes > OUTLASTING_BYTES) {
        return give(stopOutlasting(outlasting.iterator().next()));
      } else if (windowBytes > WINDOW_BYTES) {
        Slot slot = leaveWindow();
        outlasting.add(slot);
        outlastingBytes += slot.bytes;
      } else if (receipts.hasNext()) {
        take(receipts.next());
      } else if (!outlasting.isEmpty()) {
        return give(stopOutlasting(outlasting.iterator().next()));
      } else {
        return window.isEmpty() ? Optional.empty() : give(leaveWindow());
      }
    }
  }

  private void take(Receipt receipt) {
    Parsed entry = Parsed.of(receipt);
    EntryKind kind = entry.kind();
    Key key = new Key(entry.callId(), receipt.tool(), receipt.provenance());
    Slot started = kind == EntryKind.RESULT ? startOf(key, entry) : null;
    if (started == null) {
      Slot slot = new Slot(key, receipt);
      enterWindow(slot);
      if (kind == EntryKind.START) {
        slot.awaiting = true;
        awaitingResult.computeIfAbsent(key, absent -> new ArrayDeque<>(1)).addLast(slot);
      }
      return;
    }
    stopAwaiting(started);
    if (outlasting.contains(started)) {
      enterWindow(stopOutlasting(started));
    }
    long bytes = weigh(receipt.toJson());
    started.last = receipt;
    started.bytes += bytes;
    windowBytes += bytes;
  }

  /**
   * Reporters reuse ids. Of several starts, the latest with the same inputs wins, else the latest.
   */
  private @Nullable Slot startOf(Key key, Parsed result) {
    Deque<Slot> starts = awaitingResult.get(key);
    if (starts == null) {
      return null;
    }
    Iterator<Slot> latestFirst = starts.descendingIterator();
    for (int i = 0; starts.size() > 1 && i < CANDIDATES && latestFirst.hasNext(); i++) {
      Slot start = latestFirst.next();
      if (Objects.equals(
          Parsed.of(start.first).payload().get(Members.INPUTS),
          result.payload().get(Members.INPUTS))) {
        return start;
      }
    }
    return starts.getLast();
  }

  private void stopAwaiting(Slot slot) {
    Deque<Slot> starts = awaitingResult.get(slot.key);
    if (starts != null && slot.awaiting) {
      slot.awaiting = false;
      if (slot.equals(starts.getFirst())) {
        starts.removeFirst();
      } else {
        starts.removeLastOccurrence(slot);
      }
      if (starts.isEmpty()) {
        awaitingResult.remove(slot.key);
      }
    }
  }

  private void enterWindow(Slot slot) {
    window.addLast(slot);
    windowBytes += slot.bytes;
  }

  private Slot leaveWindow() {
    Slot slot = window.removeFirst();
    windowBytes -= slot.bytes;
    return slot;
  }

  private Slot stopOutlasting(Slot slot) {
    outlasting.remove(slot);
    outlastingBytes -= slot.bytes;
    return slot;
  }

  private Optional<Call> give(Slot slot) {
    stopAwaiting(slot);
    return Optional.of(new Call(slot.first, slot.last));
  }

  /** Estimates the memory that a value takes. */
  private static long weigh(Json value) {
    long bytes = 80;
    if (value instanceof JsonString string) {
      bytes += string.value().length();
    } else if (value instanceof JsonNumber number) {
      bytes += number.text().length();
    } else if (value instanceof JsonArray array) {
      for (Json item : array.items()) {
        bytes += weigh(item);
      }
    } else if (value instanceof JsonObject object) {
      for (int i = 0; i < object.size(); i++) {
        bytes += object.name(i).length() + weigh(object.value(i));
      }
    }
    return bytes;
  }
}
