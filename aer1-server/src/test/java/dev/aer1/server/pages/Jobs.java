package dev.aer1.server.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.Ending;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.Keep;
import dev.aer1.journal.LoggedCall;
import dev.aer1.journal.ObservedCall;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.journal.store.FileStore;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Outcome;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.Identity;
import dev.aer1.verify.Trust;
import dev.aer1.verify.VerifyingKey;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Really recorded journals, as text, and ways to change them. */
final class Jobs {
  static final Identity SIGNER = Identity.generate();
  static final Identity SECOND_SIGNER = Identity.generate();
  static final VerifyingKey KEY = SIGNER.key().publicKey();
  static final VerifyingKey SECOND_KEY = SECOND_SIGNER.key().publicKey();

  /**
   * Entries: 1 open, 2 lookup, 3 refund begins, 4 its check, 5-6 its payment, 7 refund ends, 8-9 a
   * mail that fails, 10-11 one that is sent, 12 a logged note, 13 close.
   */
  static final String REFUND = record("Refund order 4711 and tell the customer", Jobs::refund);

  static final String HEBREW = "חשבונית מס\n10 - 3 = 7\n-15.00 EUR\nהיתרה היא -2.50 EUR, תודה.";

  /**
   * Entries: 1 open, 2 and 3 commands, 4 one that fails, 5 an output in Hebrew, 6 a refund of six
   * inputs that throws, 7 a long listing, 8 random ids, 9 a customer's address, 10 close.
   */
  static final String VARIED = record("Settle the complaint", Jobs::varied);

  private Jobs() {}

  static void read(Job job, String tool, Object inputs, Object outputs) {
    ReceiptingToolWrapper.of(job).call(Tool.of(tool).readOnly(), inputs, () -> outputs);
  }

  private static void varied(Job job) {
    read(job, "git", Map.of("command", List.of("git", "status", "--short")), "");
    read(job, "git", Map.of("command", List.of("git", "commit", "-m", "Fix the total")), "");
    job.log(
        LoggedCall.of(
            Tool.of("git").keep(Keep.ALL),
            Map.of("command", List.of("git", "push")),
            Ending.of(Outcome.FAILED)
                .withError("exit code 128")
                .withOutputs(Map.of("stderr", "fatal: no upstream\n"))));
    read(job, "read_invoice", Map.of("note", "a\u200fb\u061cc\u200ed\u00ade\u2028f"), HEBREW);
    Map<String, Object> six =
        Map.of(
            "agent",
            "bot-7",
            "amount",
            "89.90",
            "channel",
            "chat",
            "currency",
            "EUR",
            "order",
            4711,
            "reason",
            "arrived damaged");
    try {
      ReceiptingToolWrapper.of(job)
          .call(
              Tool.of("refund").readOnly(),
              six,
              () -> {
                throw new IllegalStateException("refund failed", new IOException("card declined"));
              });
    } catch (IllegalStateException expected) {
      List<Object> rows = new ArrayList<>(Collections.nCopies(400, Map.of("item", "chair")));
      rows.add(Map.of("item", "word ".repeat(2_000) + "the Straße LAMP of order ORD4711"));
      read(job, "list_items", Map.of("page", 1), rows);
    }
    read(job, "trace", Map.of("span", "a4711f"), "0a1b2c3d-4711-4abc-8def-0123456789ab");
    read(job, "find_customer", Map.of("name", "Dana"), "{\"address\":\"Flat 2\\nHaifa\"}");
  }

  static String record(String goal, Consumer<Job> work) {
    JournalStore store = JournalStore.memory();
    try (Journal journal = journal(store, SIGNER);
        Job job = journal.job("refund-4711", goal, Map.of())) {
      work.accept(job);
    }
    return read(store);
  }

  /** A job of this many entries, with its opening and its closing. */
  static String ofLength(int entries) {
    return record(
        "Reconcile the ledger",
        job -> {
          for (int seq = 2; seq < entries; seq++) {
            ReceiptingToolWrapper.of(job)
                .call(
                    Tool.of("read_row").readOnly(), Map.of("row", "row-" + seq + "."), () -> "ok");
          }
        });
  }

  static String byTwoKeys() {
    JournalStore store = JournalStore.memory();
    try (Journal first = journal(store, SIGNER);
        Journal second = journal(store, SECOND_SIGNER)) {
      first.job("refund-4711").log(LoggedCall.of(Tool.of("note"), 1, Ending.succeeded(2)));
      second.job("refund-4711").close();
    }
    return read(store);
  }

  static String editLines(String journal, Consumer<List<String>> change) {
    List<String> lines = new ArrayList<>(journal.lines().toList());
    change.accept(lines);
    return lines.stream().map(line -> line + "\n").collect(joining());
  }

  static String editLine(String journal, int seq, UnaryOperator<String> change) {
    return editLines(journal, lines -> lines.set(seq - 1, change.apply(lines.get(seq - 1))));
  }

  static String editRecord(String journal, int seq, UnaryOperator<JsonObject> change) {
    return editLine(journal, seq, line -> JsonForm.LOSSLESS.text(change.apply(parse(line))));
  }

  static JsonObject withPayload(JsonObject record, UnaryOperator<String> change) {
    String changed = change.apply(new String(payload(record), UTF_8));
    return record.with(
        "canonical_bytes",
        new JsonString(Base64.getEncoder().encodeToString(changed.getBytes(UTF_8))));
  }

  static byte[] payload(JsonObject record) {
    return Base64.getDecoder().decode(record.string("canonical_bytes").orElseThrow());
  }

  /** Returns a journal, damaged or not, as a folder gives it. */
  static JobLines stored(String journal) throws IOException {
    Path folder = Files.createTempDirectory("aer1-page");
    FileStore store = JournalStore.files(folder);
    folder.toFile().deleteOnExit();
    Files.writeString(store.file("j"), journal).toFile().deleteOnExit();
    return store.open("j");
  }

  static JsonObject parse(String line) {
    return (JsonObject) JsonReader.read(line);
  }

  private static Journal journal(JournalStore store, Identity identity) {
    return Journal.builder()
        .store(store)
        .identity(identity)
        .issuer("Acme")
        .trust(Trust.of(KEY, SECOND_KEY))
        .build();
  }

  private static String read(JournalStore store) {
    try (InputStream in = store.read("refund-4711")) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void refund(Job job) {
    ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(job).caller("support-agent");
    tools.call(
        Tool.of("find_order", "1.2.0").readOnly(),
        Map.of("order", 4711),
        () ->
            after(
                40,
                Map.of(
                    "status",
                    "delivered",
                    "total",
                    "89.90 EUR",
                    "items",
                    List.of("Desk lamp", "Bulb"))));
    tools.call(
        Tool.of("refund_order", "2.0.0").sideEffects("payment"),
        Map.of("order", 4711, "reason", "arrived damaged"),
        () -> {
          tools.call(
              Tool.of("check_policy").readOnly(),
              Map.of("days_since_delivery", 6),
              () -> after(15, true));
          return tools.call(
              Tool.of("send_payment", "3.1.0").sideEffects("payment"),
              Map.of("amount", "89.90 EUR", "api_key", "hunter2-hunter2"),
              () -> after(150, Map.of("payment", 9_007_199_254_740_993L, "status", "accepted")));
        });
    for (Outcome outcome : List.of(Outcome.FAILED, Outcome.SUCCEEDED)) {
      ObservedCall mail =
          job.observe(
              Tool.of("send_email").keep(Keep.ALL),
              "mail.example",
              Map.of("subject", "Your refund"));
      mail.end(after(outcome == Outcome.FAILED ? 110 : 60, Ending.of(outcome)));
    }
    job.log(
        LoggedCall.of(Tool.of("update_ticket"), Map.of("ticket", 88), Ending.succeeded("closed"))
            .duration(Duration.ofMillis(90)));
  }

  /** Gives the bars something to show. */
  private static <T> T after(long millis, T result) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
    return result;
  }
}
