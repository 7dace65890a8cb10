package dev.aer1.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.Ending;
import dev.aer1.journal.Job;
import dev.aer1.journal.LoggedCall;
import dev.aer1.journal.Tool;
import dev.aer1.model.Outcome;
import dev.aer1.model.json.JsonString;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Seeded calls and queries, over texts that a query language or a database could take amiss. */
final class RandomCalls {
  private static final List<String> TEXTS =
      List.of(
          "4711",
          "ORD-4711",
          "47110",
          "19.90",
          "josé@shop.com",
          "2027-01-04T09:30:00Z",
          "Straße",
          "STRASSE",
          "İstanbul",
          "注文を返金",
          "返金",
          "คืนเงิน",
          "возврат",
          "استرداد",
          "🍕",
          "a\0b",
          "\0",
          "O'Brien",
          "\"",
          "'",
          "\\",
          "%",
          "_",
          "*",
          "a*",
          "?",
          "{}",
          "AND",
          "OR",
          "NOT",
          "NEAR(a b)",
          "a:b",
          "^a",
          "(",
          "a & !b",
          "a <-> b",
          "'; DROP TABLE line; --",
          "$1",
          "\ud800",
          "x".repeat(3000));
  private static final List<String> TOOLS = List.of("refund", "look\0up", "返金'");

  private final Random random;

  RandomCalls(long seed) {
    random = new Random(seed);
  }

  /** Writes some more, with starts that are answered jobs later or never. */
  void record(Shop shop, int steps) {
    for (int i = 0; i < steps; i++) {
      Job job =
          shop.journal.conversation("chat" + random.nextInt(3), text(), Map.of("tag", text()));
      String tool = pick(TOOLS);
      Object inputs =
          Map.of("note", text() + " " + text(), "tag", text(), "amount", random.nextInt(1000));
      switch (random.nextInt(8)) {
        case 0 -> job.close();
        case 1 -> Shop.start(job, "slow", "id" + random.nextInt(3));
        case 2 -> Shop.finish(job, "slow", "id" + random.nextInt(3), text());
        case 3 -> job.log(LoggedCall.of(Tool.of(tool), inputs, Ending.of(Outcome.FAILED)));
        case 4 -> Shop.call(job, Tool.of(tool).readOnly(), inputs, text());
        default -> Shop.call(job, Tool.of(tool), inputs, List.of(text()));
      }
    }
  }

  /** Returns each text as a word, and as many mixed queries. */
  List<CallQuery> queries() {
    List<CallQuery> queries = new ArrayList<>(List.of(CallQuery.ALL));
    for (String text : TEXTS) {
      queries.add(CallQuery.ALL.word(text));
      queries.add(narrowed(random.nextBoolean() ? CallQuery.ALL : narrowed(CallQuery.ALL)));
    }
    return queries;
  }

  private CallQuery narrowed(CallQuery query) {
    return switch (random.nextInt(9)) {
      case 0 -> query.tool(pick(TOOLS));
      case 1 -> query.outcome(pick(List.of(Outcome.SUCCEEDED, Outcome.FAILED, Outcome.UNKNOWN)));
      case 2 -> query.label("tag", text());
      case 3 ->
          query.where("/inputs/amount" + pick(List.of("<", ">=", "!=")) + random.nextInt(1000));
      case 4 ->
          query.where(
              "/inputs/tag="
                  + JsonForm.LOSSLESS.text(new JsonString(text().replace('\ud800', 'a'))));
      case 5 -> query.since(Shop.OPENING.plusMillis(random.nextInt(200)));
      case 6 -> query.conversation("chat" + random.nextInt(3), Shop.IDENTITY.secret());
      case 7 -> query.limit(1 + random.nextInt(5));
      default -> query.text(text());
    };
  }

  /** Checks, as the store grows, that the index changes no answer. */
  static void checkAgainstAScan(Shop shop, long seed) throws IOException {
    RandomCalls calls = new RandomCalls(seed);
    for (int round = 0; round < 6; round++) {
      calls.record(shop, 10);
      shop.same(CallQuery.ALL);
    }
    Search scan = Search.withoutIndex(shop.store);
    int answered = 0;
    for (CallQuery query : calls.queries()) {
      answered += shop.same(query).calls().isEmpty() ? 0 : 1;
      assertThat(shop.search.count(query, Duration.ofDays(1)))
          .isEqualTo(scan.count(query, Duration.ofDays(1)));
    }
    assertThat(answered).isGreaterThan(TEXTS.size());
  }

  private String text() {
    return pick(TEXTS);
  }

  private <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }
}
