package dev.aer1.server.console;

import static java.util.stream.Collectors.joining;

import dev.aer1.model.Provenance;
import dev.aer1.model.display.CallSummary;
import dev.aer1.model.display.RecordedText;
import dev.aer1.model.json.JsonObject;
import dev.aer1.search.FoundCall;
import dev.aer1.server.html.Assets;
import dev.aer1.server.html.RecordedHtml;
import dev.aer1.verify.read.Call;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts a call into one row, with the words that were searched for marked. */
final class CallRow {
  private static final String SEPARATOR = " · ";
  private static final Pattern RIGHT_TO_LEFT = Pattern.compile(RecordedText.RIGHT_TO_LEFT);

  /** What each badge means, in the words of a job's page. */
  static final List<Model> LANES =
      Assets.WORDS.array("lanes").stream()
          .map(JsonObject.class::cast)
          .map(
              lane ->
                  new Model()
                      .with("lane", lane.requiredText("lane"))
                      .with("name", lane.requiredText("name"))
                      .with("meaning", lane.requiredText("meaning")))
          .toList();

  private final Pattern wanted;

  CallRow(String words) {
    String any =
        Pattern.compile("[\\p{L}\\p{M}\\p{N}]+")
            .matcher(words)
            .results()
            .map(word -> word.group())
            .collect(joining("|"));
    wanted =
        Pattern.compile(
            any.isEmpty() ? "(?!)" : "(?iu)(?<!\\p{Alnum})(?:" + any + ")(?!\\p{Alnum})");
  }

  Model describe(FoundCall found) {
    Call call = found.call();
    ShownOutcome outcome = ShownOutcome.of(found.outcome());
    String inputs = PageText.cut(CallSummary.inputs(call.inputs().orElse(null)));
    String error =
        outcome == ShownOutcome.SUCCEEDED
            ? ""
            : CallSummary.failure(call.error().orElse(null), call.outputs().orElse(null));
    String hits = error.isEmpty() && !wanted.matcher(inputs).find() ? hitsInOutputs(call) : "";
    return new Model()
        .with("time", PageText.time(found.time()))
        .with("tool", marked(call.tool().name()))
        .with("summary", inputs.isEmpty() ? absence(found, call) : marked(inputs))
        .with("hits", hits.isEmpty() ? "" : marked(hits))
        .with("error", error.isEmpty() ? "" : marked(error))
        .with("job", marked(PageText.heading(found.goal(), found.jobId())))
        .with("lane", lane(call.provenance()))
        .with("badge", RecordedHtml.of(call.provenance().badge()))
        .with("ending", outcome.word())
        .with(
            "outcome",
            outcome == ShownOutcome.ABSENT && !call.isWithheld()
                ? "Not stated"
                : PageText.capitalized(outcome.label()))
        .with("remark", found.isFinished() ? "" : "No result so far");
  }

  private String hitsInOutputs(Call call) {
    return Pattern.compile(SEPARATOR)
        .splitAsStream(CallSummary.inputs(call.outputs().orElse(null)))
        .filter(wanted.asPredicate())
        .collect(joining(SEPARATOR));
  }

  private static String absence(FoundCall found, Call call) {
    return found.isContentKept() || call.isWithheld() ? "" : "<i>content not kept</i>";
  }

  /** Marks nothing among right-to-left words, since cutting them apart would reorder them. */
  private String marked(String whole) {
    String text = PageText.cut(whole);
    StringBuilder html = new StringBuilder();
    int end = 0;
    if (!RIGHT_TO_LEFT.matcher(text).find()) {
      for (Matcher hit = wanted.matcher(text); hit.find(); end = hit.end()) {
        html.append(RecordedHtml.of(text.substring(end, hit.start())))
            .append("<mark>" + RecordedHtml.of(hit.group()) + "</mark>");
      }
    }
    return html + RecordedHtml.of(text.substring(end));
  }

  private static String lane(Provenance provenance) {
    if (provenance instanceof Provenance.Executed) {
      return "executed";
    }
    return provenance.equals(Provenance.OBSERVED) ? "observed" : "logged";
  }
}
