package dev.aer1.search.index;

import dev.aer1.search.read.CallLoader;
import dev.aer1.search.read.Progress;
import dev.aer1.search.read.SeriesReader;
import dev.aer1.search.read.StoredCall;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Finds calls by reading every line of some series. */
record Scan(CallLoader loader, Map<String, List<String>> series) {
  /** Tells of each call once, in no set order. */
  void forEach(Consumer<StoredCall> action) throws IOException {
    loader.expect(series.values().stream().flatMap(List::stream));
    for (List<String> jobs : series.values()) {
      SeriesReader.read(loader, Progress.NONE, jobs, call -> loader.load(call).ifPresent(action))
          .addDamageTo(loader.damaged());
    }
  }
}
