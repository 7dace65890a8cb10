package dev.aer1.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.Keep;
import dev.aer1.journal.Tool;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.search.match.Filter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CallFeedTest {
  @TempDir Path folder;
  private Shop shop;
  private String cursor = "";
  private Instant now = Shop.OPENING;

  @BeforeEach
  void open() {
    shop = new Shop(JournalStore.files(folder));
  }

  @AfterEach
  void close() {
    shop.close();
  }

  /** Follows as a new process would, from the saved cursor. */
  private List<String> restart() throws IOException {
    CallFeed feed =
        new CallFeed(
            JournalStore.files(folder), Filter.ALL, cursor, Clock.fixed(now, ZoneOffset.UTC));
    List<String> told = new ArrayList<>();
    while (feed.poll(
        call -> told.add(Shop.tool(call) + (call.isFinished() ? "" : " unfinished")))) {}
    cursor = feed.cursor();
    return told;
  }

  @Test
  void eachCallIsToldOnceAcrossRestartsErasuresAndALostCatalog() throws IOException {
    assertThat(restart()).isEmpty();
    shop.call("one", "a", 1);
    shop.call("two", "b", 1);
    assertThat(restart()).containsExactly("a", "b");
    shop.call("one", "c", 1);
    shop.journal.job("one").close();
    assertThat(restart()).containsExactly("c");
    shop.erase("one", 2, 3);
    Files.delete(folder.resolve(".catalog/feed"));
    shop.call("two", "d", 1);
    assertThat(restart()).containsExactly("d");
    assertThat(restart()).isEmpty();
  }

  @Test
  void aRunningCallIsHeldBackUntilItEnds() throws IOException {
    Shop.start(shop.journal.job("job"), "slow", "1");
    shop.call("job", "quick", 1);
    assertThat(restart()).containsExactly("quick");
    Shop.finish(shop.journal.job("job"), "slow", "1", "done");
    assertThat(restart()).containsExactly("slow");
    now = now.plus(Duration.ofHours(1));
    assertThat(restart()).isEmpty();
  }

  @Test
  void aCallThatNeverEndsIsToldAsUnfinishedAndAgainIfItDoes() throws IOException {
    Shop.start(shop.journal.conversation("chat"), "closed", "1");
    Shop.start(shop.journal.job("job"), "abandoned", "2");
    assertThat(restart()).isEmpty();
    shop.journal.conversation("chat").close();
    assertThat(restart()).containsExactly("closed unfinished");
    now = now.plus(Duration.ofMinutes(11));
    assertThat(restart()).containsExactly("abandoned unfinished");
    Shop.finish(shop.journal.conversation("chat"), "closed", "1", "done");
    assertThat(restart()).containsExactly("closed");
  }

  @Test
  void aJobThatWasPutBackAndWrittenAnewLosesNoCall() throws IOException {
    shop.call("job", "a", 1);
    byte[] backup = Files.readAllBytes(folder.resolve("job.jsonl"));
    shop.call("job", "b", 1);
    assertThat(restart()).containsExactly("a", "b");
    shop.journal.job("job").release();
    Files.write(folder.resolve("job.jsonl"), backup);
    Path elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
    Files.write(elsewhere.resolve("job.jsonl"), backup);
    try (Shop restored = new Shop(JournalStore.files(elsewhere))) {
      restored.call("job", "other", 1);
    }
    Files.copy(
        elsewhere.resolve("job.jsonl"),
        folder.resolve("job.jsonl"),
        StandardCopyOption.REPLACE_EXISTING);

    assertThat(restart()).contains("other");
  }

  @Test
  void aCallThatTheActionFailedOnIsToldAgain() throws IOException {
    shop.call("job", "wanted", 4711);
    shop.call("job", "unwanted", 1);
    CallFeed feed = shop.search.follow(CallQuery.ALL.word("4711"), "");
    assertThatThrownBy(
            () ->
                feed.poll(
                    call -> {
                      throw new IOException("the collector is down");
                    }))
        .hasMessage("the collector is down");

    List<FoundCall> told = new ArrayList<>();
    shop.search.follow(CallQuery.ALL.word("4711"), feed.cursor()).poll(told::add);
    assertThat(told).extracting(Shop::tool).containsExactly("wanted");
  }

  @Test
  void callsWhoseContentIsNotKeptAreCounted() throws IOException {
    shop.call("job", "kept", 4711);
    Shop.call(shop.journal.job("job"), Tool.of("hidden").keep(Keep.NOTHING), 4711, "ok");
    CallFeed feed = shop.search.follow(CallQuery.ALL.word("4711"), "");
    List<FoundCall> told = new ArrayList<>();
    feed.poll(told::add);

    assertThat(told).extracting(Shop::tool).containsExactly("kept");
    assertThat(feed.unsearchable()).isEqualTo(1);
  }

  @Test
  void aCursorSurvivesAnEditorButNotAChange() throws IOException {
    shop.call("job", "a", 1);
    restart();
    String whole = cursor;
    cursor = "\uFEFF" + whole.replace("\n", " \r\n");
    assertThat(restart()).isEmpty();
    for (String changed :
        List.of(whole.substring(0, whole.length() / 2), whole.replace("job/", "jab/"))) {
      assertThatThrownBy(() -> shop.search.follow(CallQuery.ALL, changed))
          .hasMessageContaining("not a follower's cursor");
    }
  }
}
