package dev.aer1.mcp.wire;

import static java.util.Objects.requireNonNull;

import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonNumber;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The requests and tasks that await an answer, within a bound. Thread-safe. */
final class PendingRequests {
  /** An id within a session, or a task's id within the server. */
  record ScopedId(Object scope, Json id) {
    /** A JavaScript peer answers the id {@code 1.0} as {@code 1}. */
    ScopedId {
      if (id instanceof JsonNumber number && number.wholeValue().isPresent()) {
        id = JsonNumber.of(number.wholeValue().getAsLong());
      }
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof ScopedId that && scope.equals(that.scope) && id.equals(that.id);
    }

    @Override
    public int hashCode() {
      return 31 * scope.hashCode() + id.hashCode();
    }
  }

  /** A call or its task, a question about a task, or any other request. */
  record Awaited(@Nullable OpenCall call, String method, @Nullable String taskId, int size) {
    boolean isLive() {
      return call != null && !call.hasEnded();
    }
  }

  private final Map<ScopedId, Awaited> entries = new LinkedHashMap<>();
  private final int mostEntries;
  private final long mostBytes;
  private long bytes;

  PendingRequests(int mostEntries, long mostBytes) {
    this.mostEntries = mostEntries;
    this.mostBytes = mostBytes;
  }

  /**
   * Adds an entry, unless that would leave it unclear whether an answer is a live call's. An id is
   * free again once its call has ended.
   */
  synchronized boolean add(ScopedId key, Awaited awaited) {
    Awaited earlier = entries.get(key);
    if (earlier != null && (earlier.isLive() || (earlier.call() == null && awaited.isLive()))) {
      return false;
    }
    remove(key);
    entries.put(key, awaited);
    bytes += awaited.size();
    return true;
  }

  synchronized @Nullable Awaited get(ScopedId key) {
    return entries.get(key);
  }

  synchronized @Nullable Awaited remove(ScopedId key) {
    Awaited awaited = entries.remove(key);
    bytes -= awaited == null ? 0 : awaited.size();
    return awaited;
  }

  /** Removes an entry unless its id has passed to another request. */
  @SuppressWarnings("ReferenceEquality") // Two requests may look alike.
  synchronized void remove(ScopedId key, Awaited awaited) {
    if (entries.get(key) == awaited) {
      remove(key);
    }
  }

  synchronized boolean expectsReplyIn(Object scope) {
    return entries.entrySet().stream()
        .filter(entry -> entry.getKey().scope().equals(scope))
        .anyMatch(entry -> entry.getValue().call() == null || entry.getValue().isLive());
  }

  /** Removes the entries of some scopes, and returns them. */
  synchronized List<Awaited> removeAll(Predicate<Object> scopes) {
    List<Awaited> removed = new ArrayList<>();
    for (ScopedId key : List.copyOf(entries.keySet())) {
      if (scopes.test(key.scope())) {
        removed.add(requireNonNull(remove(key)));
      }
    }
    return removed;
  }

  /**
   * Removes and returns what is past the bound: the oldest first, and live calls and tasks last.
   */
  synchronized List<Awaited> trim() {
    List<Awaited> removed = new ArrayList<>();
    while (entries.size() > mostEntries || (bytes > mostBytes && entries.size() > 1)) {
      removed.add(requireNonNull(remove(leastNeeded())));
    }
    return removed;
  }

  private ScopedId leastNeeded() {
    for (Map.Entry<ScopedId, Awaited> entry : entries.entrySet()) {
      if (!entry.getValue().isLive() && entry.getValue().taskId() == null) {
        return entry.getKey();
      }
    }
    return entries.keySet().iterator().next();
  }
}
