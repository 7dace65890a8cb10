package dev.aer1.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.aer1.journal.Journal;
import dev.aer1.journal.LoggedCall;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.search.CallCount;
import dev.aer1.search.CallFeed;
import dev.aer1.search.CallQuery;
import dev.aer1.search.FoundCall;
import dev.aer1.search.Search;
import dev.aer1.search.read.TextHash;
import dev.aer1.verify.Identity;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SearchTest {
  private static final Search SEARCH = Search.of(store());

  private static JournalStore store() {
    JournalStore store = JournalStore.memory();
    try (Journal journal =
        Journal.builder().store(store).identity(Identity.generate()).issuer("acme").build()) {
      ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(journal.job("job"));
      tools.call(Tool.of("a"), Map.of("amount", 500, "id", "ORD-4711"), () -> List.of(1L << 60));
      tools.call(Tool.of("b"), Map.of("amount", "1e3", "a/b", true), () -> "{\"返金\": 0.5}");
      journal.job("job").log(LoggedCall.start(Tool.of("c"), 1, "1"));
    }
    return store;
  }

  static Stream<Arguments> queries() {
    return Samples.seeds(
        "/inputs/amount>=500",
        "/inputs/id=\"ORD-4711\"",
        "/outputs/0!=1e18",
        "/inputs/a~1b=true",
        "/outputs/返金<1",
        "ord-4711 \"a b\" 返");
  }

  static Stream<Arguments> cursors() throws IOException {
    CallFeed feed = SEARCH.follow(CallQuery.ALL, "");
    feed.poll(call -> {});
    String body =
        feed.cursor().strip().replaceFirst("\n.*\n", "\nelsewhere\n").replaceFirst("\n.*$", "");
    return Samples.seeds(
        feed.cursor(), body, SEARCH.page(CallQuery.ALL.limit(1)).report().next().orElseThrow());
  }

  @MethodSource("queries")
  @FuzzTest
  void aQueryIsRefusedOrCountsWhatItFinds(byte[] input) throws IOException {
    String text = new String(input, UTF_8);
    for (CallQuery query :
        accepted(() -> CallQuery.ALL.where(text), () -> CallQuery.ALL.text(text))) {
      long counted =
          SEARCH.count(query, Duration.ofDays(1)).stream().mapToLong(CallCount::total).sum();
      assertThat(SEARCH.page(query).report().found()).isEqualTo(counted);
    }
  }

  @MethodSource("cursors")
  @FuzzTest
  void aCursorIsRefusedOrLeadsToOneThatHasToldAll(byte[] input) throws IOException {
    String text = new String(input, UTF_8);
    for (CallQuery query : accepted(() -> CallQuery.ALL.after(text))) {
      assertThat(SEARCH.page(query).calls()).hasSizeLessThanOrEqualTo(3);
    }
    // With a checksum that fits, the fuzzer gets past it.
    String sealed = text + "\n" + Long.toHexString(TextHash.of(text));
    for (CallFeed feed :
        accepted(
            () -> SEARCH.follow(CallQuery.ALL, text), () -> SEARCH.follow(CallQuery.ALL, sealed))) {
      feed.poll(call -> {});
      List<FoundCall> again = new ArrayList<>();
      SEARCH.follow(CallQuery.ALL, feed.cursor()).poll(again::add);
      assertThat(again).isEmpty();
    }
  }

  @SafeVarargs
  private static <T> List<T> accepted(Supplier<T>... readings) {
    List<T> accepted = new ArrayList<>();
    for (Supplier<T> reading : readings) {
      try {
        accepted.add(reading.get());
      } catch (IllegalArgumentException refused) {
        assertThat(refused).hasMessageMatching("(?s).+");
      }
    }
    return accepted;
  }
}
