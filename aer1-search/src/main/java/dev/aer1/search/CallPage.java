package dev.aer1.search;

import java.util.List;

/** Some calls, newest first, and the report of the search that found them. */
public record CallPage(List<FoundCall> calls, SearchReport report) {
  /** Copies the list. */
  public CallPage {
    calls = List.copyOf(calls);
  }
}
