package dev.aer1.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.Ending;
import dev.aer1.journal.Job;
import dev.aer1.journal.Keep;
import dev.aer1.journal.LoggedCall;
import dev.aer1.journal.ObservedCall;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Outcome;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each search here is made with the index and without, and the two must agree. */
class SearchTest {
  private static final CallQuery ALL = CallQuery.ALL;

  @TempDir Path folder;
  private Shop shop;

  @BeforeEach
  void open() {
    shop = new Shop(JournalStore.files(folder));
  }

  @AfterEach
  void close() {
    shop.close();
  }

  @Test
  void pagesGiveEachCallOnceNewestFirstAcrossJobs() throws IOException {
    List<String> newestFirst = new ArrayList<>();
    for (int i = 0; i < 9; i++) {
      shop.call("Job " + i % 2, "t" + i, i);
      newestFirst.add(0, "t" + i);
    }
    CallPage first = shop.same(ALL.limit(3));
    CallPage second = shop.same(ALL.limit(3).after(first.report().next().orElseThrow()));
    CallPage third = shop.same(ALL.limit(3).after(second.report().next().orElseThrow()));

    assertThat(
            Stream.of(first, second, third).flatMap(page -> page.calls().stream()).map(Shop::tool))
        .isEqualTo(newestFirst);
    assertThat(third.report().next()).isEmpty();
    assertThatThrownBy(() -> ALL.after("YWJj")).isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void eachFilterNarrows() throws IOException {
    Job job = shop.journal.conversation("chat 7", "Settle the dispute", Map.of("customer", "42"));
    Shop.call(job, Tool.of("refund"), 1, "ok");
    shop.pass(Duration.ofHours(1));
    Receipt logged =
        shop.journal.job("other").log(LoggedCall.of(Tool.of("mail"), 2, Ending.of(Outcome.FAILED)));
    ReceiptingToolWrapper.of(shop.journal.job("other"))
        .attribute("labels", Map.of("ticket", "9"))
        .call(Tool.of("note"), 3, () -> "ok");

    assertThat(shop.tools(ALL.tool("mail"))).containsExactly("mail");
    assertThat(shop.tools(ALL.outcome(Outcome.FAILED))).containsExactly("mail");
    assertThat(shop.tools(ALL.badge("Logged"))).containsExactly("mail");
    assertThat(shop.tools(ALL.badge("executed by acme"))).containsExactly("note", "refund");
    assertThat(shop.tools(ALL.receipt(logged.id().toUpperCase(Locale.ROOT))))
        .containsExactly("mail");
    assertThat(shop.tools(ALL.word(logged.id()))).containsExactly("mail");
    assertThat(shop.tools(ALL.label("customer", "42"))).containsExactly("refund");
    assertThat(shop.tools(ALL.label("customer4", "2"))).isEmpty();
    assertThat(shop.tools(ALL.label("ticket", "9"))).containsExactly("note");
    assertThat(shop.tools(ALL.text("dispute 42 refund"))).containsExactly("refund");
    assertThat(shop.tools(ALL.until(Shop.OPENING.plusSeconds(60)).since(Instant.MIN)))
        .containsExactly("refund");
    assertThat(shop.tools(ALL.since(Shop.OPENING.plusSeconds(60)).until(Instant.MAX)))
        .containsExactly("note", "mail");
    assertThat(shop.tools(ALL.conversation("chat 7", Shop.IDENTITY.secret())))
        .containsExactly("refund");
    assertThat(shop.tools(ALL.job("other"))).containsExactly("note", "mail");
    assertThat(shop.search.tools()).containsExactly("mail", "note", "refund");
  }

  @Test
  void aResultInALaterJobCompletesItsStart() throws IOException {
    Job chat = shop.journal.conversation("chat");
    String firstJob = chat.id();
    Shop.start(chat, "deploy", "a");
    assertThat(shop.tools(ALL.outcome(Outcome.UNKNOWN))).containsExactly("deploy");
    chat.close();
    Shop.call(shop.journal.conversation("chat"), Tool.of("between"), 1, "ok");
    shop.journal.conversation("chat").close();
    assertThat(shop.tools(ALL)).containsExactly("between", "deploy");
    Shop.finish(shop.journal.conversation("chat"), "deploy", "a", "rolled out");

    assertThat(shop.tools(ALL.outcome(Outcome.UNKNOWN))).isEmpty();
    assertThat(shop.tools(ALL.conversation(firstJob))).containsExactly("between", "deploy");
    FoundCall call = shop.same(ALL.word("rolled")).calls().get(0);
    assertThat(call.jobId()).isEqualTo(firstJob);
    assertThat(call.call().receipts()).hasSize(2);
    assertThat(call.toJson().array("entries"))
        .extracting(entry -> ((JsonObject) entry).requiredText("job_id"))
        .hasSize(2)
        .doesNotHaveDuplicates();

    shop.store.delete(firstJob);
    assertThat(shop.tools(ALL)).containsExactly("deploy", "between");
  }

  @Test
  void aLateResultReplacesAnUnknownOutcome() throws IOException {
    ObservedCall call = shop.journal.job("job").observe(Tool.of("pay").keep(Keep.ALL), "bank", 1);
    call.end(Ending.of(Outcome.UNKNOWN));
    assertThat(shop.tools(ALL.outcome(Outcome.UNKNOWN))).containsExactly("pay");
    call.end(Ending.succeeded("paid"));

    assertThat(shop.same(ALL).calls())
        .singleElement()
        .satisfies(
            found -> {
              assertThat(found.outcome()).contains(Outcome.SUCCEEDED);
              assertThat(found.receipts()).hasSize(3);
            });
    shop.journal.job("job").close();
    shop.erase("job", 2, 3, 4);
    assertThat(shop.same(ALL).calls())
        .singleElement()
        .satisfies(found -> assertThat(found.outcome()).isEmpty());
  }

  @Test
  void callsWhoseContentIsNotKeptAreCounted() throws IOException {
    Job job = shop.journal.job("job");
    job.log(LoggedCall.of(Tool.of("logged"), "4711", Ending.succeeded("ok")));
    Shop.call(
        job, Tool.of("partial").keep(Keep.fields("/inputs/a")), Map.of("a", 1, "b", 4711), "ok");
    Shop.call(job, Tool.of("kept"), Map.of("order", 4711, "password", "hunter22"), "ok");

    assertThat(shop.tools(ALL.word("4711"))).containsExactly("kept");
    assertThat(shop.same(ALL.word("4711")).report().unsearchable()).isEqualTo(2);
    assertThat(shop.same(ALL.where("/outputs=null").tool("logged")).report())
        .extracting("found", "unsearchable")
        .containsExactly(0L, 1L);
    assertThat(shop.same(ALL).report().unsearchable()).isZero();

    Shop.call(job, Tool.of("streaming"), "order", Stream.of(4711));
    assertThat(shop.same(ALL.word("4711")).report().unsearchable()).isEqualTo(3);
  }

  @Test
  void callsAreCountedByTimeAndOutcome() throws IOException {
    shop.call("job", "a", "red shoes");
    Shop.start(shop.journal.job("job"), "b", "1");
    shop.pass(Duration.ofHours(2));
    shop.call("job", "c", "shoes red");

    for (Search search : List.of(shop.search, Search.withoutIndex(shop.store))) {
      CallCount later =
          new CallCount(Shop.OPENING.plus(Duration.ofHours(2)), Map.of(Outcome.SUCCEEDED, 1L), 0);
      assertThat(search.count(ALL, Duration.ofHours(1)))
          .containsExactly(
              new CallCount(Shop.OPENING, Map.of(Outcome.SUCCEEDED, 1L, Outcome.UNKNOWN, 1L), 0),
              later);
      assertThat(search.count(ALL.word("shoes red"), Duration.ofHours(1))).containsExactly(later);
      assertThat(search.count(ALL.word("shoes"), Duration.ofDays(1)))
          .extracting(CallCount::total)
          .containsExactly(2L);
    }
  }

  @Test
  void aDamagedJobIsNamedAndTheRestOfItIsSearched() throws IOException {
    for (String tool : List.of("a", "b", "c")) {
      Shop.call(shop.journal.job("hurt"), Tool.of(tool).readOnly(), 4711, "ok");
    }
    shop.journal.job("hurt").close();
    shop.call("sound", "d", 4711);
    assertThat(shop.same(ALL).report().damaged()).isEmpty();
    Path file = folder.resolve("hurt.jsonl");
    List<String> lines = Files.readAllLines(file);
    Files.write(file, List.of(lines.get(0), lines.get(3), "{garbage", lines.get(1), lines.get(4)));
    Files.writeString(folder.resolve("notes.jsonl"), "{\"a\": 1}\n");
    Files.createDirectory(folder.resolve("folder.jsonl"));

    for (int again = 0; again < 2; again++) {
      assertThat(shop.tools(ALL.word("4711"))).containsExactly("d", "c", "a");
      assertThat(shop.same(ALL.word("absent")).report().damaged())
          .containsOnlyKeys("hurt", "notes", "folder");
    }
    Files.write(file, lines);
    assertThat(shop.tools(ALL)).containsExactly("d", "c", "b", "a");
    assertThat(shop.same(ALL).report().damaged()).doesNotContainKey("hurt");
  }

  @Test
  void aJobSavedByAnEditorOrWithATornEndGivesTheSameCalls() throws IOException {
    shop.call("job", "a", 1);
    shop.call("job", "b", 2);
    shop.journal.job("job").close();
    List<String> before = Shop.json(shop.same(ALL));
    Path file = folder.resolve("job.jsonl");
    Files.writeString(
        file, "\uFEFF" + Files.readString(file).replace("\n", "\r\n\r\n") + "{\"canonical_by");

    CallPage after = shop.same(ALL);
    assertThat(Shop.json(after)).isEqualTo(before);
    assertThat(after.report().damaged()).isEmpty();
  }
}
