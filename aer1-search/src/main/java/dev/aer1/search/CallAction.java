package dev.aer1.search;

import java.io.IOException;

/** Takes the calls that a search finds. What it throws ends the search and reaches its caller. */
@FunctionalInterface
public interface CallAction {
  /** Takes one call. */
  void accept(FoundCall call) throws IOException;
}
