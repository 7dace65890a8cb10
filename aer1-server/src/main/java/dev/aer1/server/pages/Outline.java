package dev.aer1.server.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.aer1.canonical.JsonReader;
import dev.aer1.model.FormatException;
import dev.aer1.model.Link;
import dev.aer1.model.Members;
import dev.aer1.model.Outcome;
import dev.aer1.model.Receipt;
import dev.aer1.model.display.CallSummary;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.server.html.Assets;
import dev.aer1.server.html.RecordedHtml;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.Calls;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a page says without its script, to crawlers and to browsers that run none. It is labelled as
 * unchecked, and the script replaces all of it.
 */
record Outline(
    String title,
    String description,
    String heading,
    List<Map<String, String>> facts,
    List<Map<String, String>> calls) {

  static Outline ofJob(byte[] lines) {
    List<Map<String, String>> rows = new ArrayList<>();
    String jobId = "";
    String goal = "";
    try (Stream<Call> calls = Calls.of(EmbeddedJournal.linesOf(lines).flatMap(Outline::read))) {
      for (Call call : (Iterable<Call>) calls::iterator) {
        if (rows.isEmpty()) {
          jobId = call.receipt().link().map(Link::jobId).orElse("");
          goal = goal(call);
        }
        rows.add(row(call));
      }
    }
    String heading = goal.isBlank() ? "Job " + jobId : goal;
    String description = "The record of what an AI agent did in one job, to read and to check.";
    return new Outline(heading, description, heading, List.of(fact("Job", jobId)), rows);
  }

  static Outline ofReceipt(Receipt receipt, boolean anchored) {
    Call call = Call.of(receipt);
    String tool = receipt.tool().name();
    String absent = call.isWithheld() ? "withheld" : "not stated";
    List<Json> effects = call.payload().object(Members.SIDE_EFFECTS).array(Members.DECLARED);
    return new Outline(
        "Verifiable Receipt " + receipt.id().substring(0, 8) + " — " + tool + " result",
        "The record of one call of "
            + tool
            + " at "
            + receipt.createdAt()
            + ", to read and to check.",
        tool,
        List.of(
            fact("Receipt", receipt.id()),
            fact("Tool version", receipt.tool().version()),
            fact("Tool scope", receipt.tool().scope()),
            fact("Caller", call.payload().object(Members.CALLER).string(Members.ID).orElse(absent)),
            fact(
                "Declared side effects",
                effects.isEmpty() ? absent : strings(effects).collect(joining(", "))),
            fact("Content hash", receipt.outputHash()),
            fact(
                "Anchor",
                anchored ? "Not checked" : Assets.WORDS.string("noAnchor").orElseThrow())),
        List.of(row(call)));
  }

  Map<String, Object> model() {
    List<String> incomplete = strings(Assets.WORDS.array("incomplete")).toList();
    return Map.of(
        "incompleteTitle", incomplete.get(0),
        "incompleteText", incomplete.get(1),
        "description", description,
        "heading", RecordedHtml.of(heading),
        "facts", facts,
        "calls", calls,
        "about", strings(Assets.WORDS.array("about")).toList());
  }

  private static Stream<Receipt> read(String line) {
    try {
      return Stream.of(Receipt.of(JsonReader.record(line.getBytes(UTF_8))));
    } catch (FormatException damaged) {
      // Pointing at a damaged line is the script's job.
      return Stream.empty();
    }
  }

  private static String goal(Call first) {
    boolean opens = first.isJournalEntry() && first.tool().name().equals(Members.JOURNAL_OPEN);
    Optional<Json> inputs = opens ? first.inputs() : Optional.empty();
    return inputs.orElse(null) instanceof JsonObject given
        ? given.string(Members.GOAL).orElse("")
        : "";
  }

  private static Map<String, String> row(Call call) {
    return Map.of(
        "seq",
        call.seq().stream().mapToObj(Long::toString).collect(joining()),
        "time",
        call.receipt().createdAt(),
        "tool",
        RecordedHtml.of(call.tool().name()),
        "done",
        RecordedHtml.of(CallSummary.inputs(call.inputs().orElse(null))),
        "badge",
        call.provenance().badge(),
        "outcome",
        call.isWithheld() ? "withheld" : call.outcome().map(Outcome::word).orElse(""));
  }

  private static Map<String, String> fact(String name, String value) {
    return Map.of("name", name, "value", RecordedHtml.of(value));
  }

  private static Stream<String> strings(List<Json> items) {
    return items.stream()
        .flatMap(
            item -> item instanceof JsonString text ? Stream.of(text.value()) : Stream.empty());
  }
}
