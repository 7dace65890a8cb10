package dev.aer1.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.Ending;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.Keep;
import dev.aer1.journal.LoggedCall;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.Identity;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Records calls into a store, by a clock that ticks each time it is read. */
final class Shop implements AutoCloseable {
  static final Identity IDENTITY = Identity.generate();
  static final Instant OPENING = Instant.parse("2027-01-04T09:00:00Z");

  final JournalStore store;
  final Journal journal;
  final Search search;
  private final AtomicLong millis = new AtomicLong(OPENING.toEpochMilli());

  Shop(JournalStore store) {
    this.store = store;
    this.search = Search.of(store);
    Clock clock =
        new Clock() {
          @Override
          public Instant instant() {
            return Instant.ofEpochMilli(millis.incrementAndGet());
          }

          @Override
          public java.time.ZoneId getZone() {
            return ZoneOffset.UTC;
          }

          @Override
          public Clock withZone(java.time.ZoneId zone) {
            return this;
          }
        };
    journal = Journal.builder().store(store).identity(IDENTITY).issuer("Acme").clock(clock).build();
  }

  void pass(Duration time) {
    millis.addAndGet(time.toMillis());
  }

  void call(String job, String tool, Object inputs) {
    call(journal.job(job), Tool.of(tool), inputs, "ok");
  }

  static void call(Job job, Tool tool, Object inputs, Object outputs) {
    ReceiptingToolWrapper.of(job).call(tool, inputs, () -> outputs);
  }

  static void start(Job job, String tool, String callId) {
    job.log(LoggedCall.start(Tool.of(tool).keep(Keep.ALL), Map.of("id", callId), callId));
  }

  static void finish(Job job, String tool, String callId, Object outputs) {
    job.log(
        LoggedCall.of(Tool.of(tool).keep(Keep.ALL), Map.of("id", callId), Ending.succeeded(outputs))
            .completes(callId));
  }

  /** Returns the tools of the matches, having checked that a scan finds the same. */
  List<String> tools(CallQuery query) throws IOException {
    return same(query).calls().stream().map(Shop::tool).toList();
  }

  CallPage same(CallQuery query) throws IOException {
    CallPage indexed = search.page(query);
    CallPage scanned = Search.withoutIndex(store).page(query);
    assertThat(json(indexed)).isEqualTo(json(scanned));
    assertThat(indexed.report()).isEqualTo(scanned.report());
    return indexed;
  }

  static List<String> json(CallPage page) {
    return page.calls().stream().map(call -> JsonForm.LOSSLESS.text(call.toJson())).toList();
  }

  static String tool(FoundCall call) {
    return call.call().tool().name();
  }

  void erase(String job, int... positions) throws IOException {
    BitSet lines = new BitSet();
    IntStream.of(positions).forEach(lines::set);
    store.withhold(Map.of(job, lines));
  }

  @Override
  public void close() {
    journal.close();
  }
}
