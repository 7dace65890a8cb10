package dev.aer1.search.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.search.match.Filter;
import dev.aer1.search.read.CallRef;
import dev.aer1.search.read.LineRef;
import dev.aer1.search.read.StoredCall;
import java.util.Base64;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** What one commit changes. The series are dropped first. */
final class IndexCommit {
  private static final int MOST_CALLS = 10_000;
  private static final int MOST_TERMS = 500_000;

  /** A call's row. The tool's name is in base64, since a database takes no NUL. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record CallRow(CallRef ref, String outcome, String tool, long[] terms) {}

  final Set<String> dropped = new HashSet<>();
  final Map<LineRef, CallRow> calls = new LinkedHashMap<>();
  final Map<String, SeriesRow> series = new LinkedHashMap<>();
  private long terms;

  void add(StoredCall call) {
    String tool = Base64.getEncoder().encodeToString(call.last().tool().name().getBytes(UTF_8));
    CallRow row = new CallRow(call.ref(), Tally.outcomeOf(call), tool, Filter.termsOf(call));
    calls.put(call.ref().first(), row);
    terms += row.terms().length;
  }

  void drop(String name) {
    dropped.add(name);
    calls.values().removeIf(call -> call.ref().series().equals(name));
  }

  boolean isFull() {
    return calls.size() >= MOST_CALLS || terms >= MOST_TERMS;
  }

  boolean isEmpty() {
    return dropped.isEmpty() && calls.isEmpty() && series.isEmpty();
  }
}
