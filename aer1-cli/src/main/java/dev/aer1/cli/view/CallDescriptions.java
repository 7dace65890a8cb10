package dev.aer1.cli.view;

import dev.aer1.canonical.JsonForm;
import dev.aer1.cli.shell.Text;
import dev.aer1.model.Members;
import dev.aer1.model.Outcome;
import dev.aer1.model.Provenance;
import dev.aer1.model.display.Wording;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.Mark;
import dev.aer1.verify.read.RecordedApproval;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Puts a call into words. What it returns holds recorded text, and is not yet safe to print. */
final class CallDescriptions {
  private static final int PSEUDONYM_DIGITS = 12;

  /** These are withheld on every call that has them. */
  private static final List<String> NAMES =
      List.of("/caller/name", RecordedApproval.POINTER + "/name");

  private CallDescriptions() {}

  static String ending(Call call) {
    if (call.outcome().isEmpty()) {
      return call.isWithheld() ? "payload withheld" : "no outcome stated";
    }
    Outcome outcome = call.outcome().get();
    String word = outcome == Outcome.UNKNOWN ? "outcome unknown" : outcome.word();
    return word
        + call.duration()
            .map(time -> " · " + Text.duration(time))
            .or(() -> call.claimedDuration().map(time -> " · claims " + Text.duration(time)))
            .orElse("");
  }

  static String event(Call event) {
    JsonObject outputs = event.payload().object(Members.OUTPUTS);
    return switch (event.tool().name()) {
      case Members.JOURNAL_OPEN ->
          "opened"
              + event
                  .payload()
                  .object(Members.INPUTS)
                  .string(Members.GOAL)
                  .filter(goal -> !goal.isEmpty())
                  .map(goal -> ": " + goal)
                  .orElse("");
      case Members.JOURNAL_CLOSE ->
          "closed" + outputs.string(Members.REASON).map(reason -> ": " + reason).orElse("");
      case Members.JOURNAL_RECOVER ->
          "a writer died in mid-line, and "
              + amount(outputs, Members.SIZE, "byte was", "bytes were")
              + " set aside";
      case Members.JOURNAL_GAP ->
          amount(outputs, Members.CALLS, "call", "calls") + " ran unrecorded in an outage";
      case Members.JOURNAL_LOSS ->
          "lines were lost or changed: a writer had written "
              + amount(outputs, Members.ENTRIES, "entry", "entries")
              + ", and then found "
              + amount(outputs, Members.FOUND, "entry", "entries");
      default -> "the journal's own entry " + event.tool().name();
    };
  }

  /** Returns what an event leaves unshown, in lines that fit a narrow terminal. */
  static List<String> caveat(Call event) {
    return event.payload().object(Members.OUTPUTS).get(Members.HELD_FROM_START) == JsonLiteral.FALSE
        ? List.of(
            "by a writer that took the job over, so lines",
            "cut off its end before then would not show here")
        : List.of();
  }

  /** Tells of a decision in two lines, the first of which says whose word it is. */
  static List<String> approval(RecordedApproval approval) {
    return List.of(
        (approval.approved() ? "approved" : "denied")
            + ", says the issuer, by "
            + approver(approval),
        "on " + Wording.utc(approval.at()) + ", under policy " + approval.policy());
  }

  /** Returns the name in quotes, so that it cannot pass for the beginning of a pseudonym. */
  private static String approver(RecordedApproval approval) {
    String digits = approval.approver().replaceFirst("^hmac-sha256:", "");
    return approval
        .name()
        .map(name -> JsonForm.LOSSLESS.text(new JsonString(name)))
        .orElse("pseudonym " + digits.substring(0, Math.min(PSEUDONYM_DIGITS, digits.length())));
  }

  /** Returns the attributes, less an approval that has lines of its own. */
  static JsonObject otherAttributes(Call call) {
    return call.approval().isPresent()
        ? call.attributes().without(RecordedApproval.ATTRIBUTE)
        : call.attributes();
  }

  /** Tells whether it is a logged or observed call of whose inputs only a commitment is stored. */
  static boolean lacksInputsByDefault(Call call) {
    return !(call.provenance() instanceof Provenance.Executed)
        && shown(call.inputs()) == null
        && call.payload().object(Members.CAPTURE).has("/inputs");
  }

  /** Returns a value worth a line. A null that stands for something else is left to the notes. */
  static @Nullable Json shown(Optional<Json> value) {
    return value.filter(json -> json != JsonLiteral.NULL).orElse(null);
  }

  /** Says where the call stands among the earlier ones, and where a value is not the original. */
  static List<String> notes(Call call, Map<String, Long> positions) {
    List<String> notes = new ArrayList<>();
    if (call.isLate()) {
      notes.add("a late result of " + place(positions.get(call.id())));
    }
    call.parent().ifPresent(parent -> notes.add("made inside " + place(positions.get(parent))));
    call.executor().ifPresent(executor -> notes.add("executor: " + executor));
    Map<String, StringJoiner> pointers = new LinkedHashMap<>();
    for (Mark mark : call.marks()) {
      if (NAMES.contains(mark.pointer())) {
        continue;
      }
      String size =
          mark.size().isPresent()
              ? " (" + Wording.count(mark.size().getAsLong(), "byte") + ")"
              : "";
      for (String how : mark.as()) {
        pointers.computeIfAbsent(how, absent -> new StringJoiner(", ")).add(mark.pointer() + size);
      }
    }
    pointers.remove("wire"); // It says only that the value was parsed, and changes nothing in it.
    pointers.forEach((how, list) -> notes.add(how + ": " + list));
    return notes;
  }

  private static String place(@Nullable Long seq) {
    return seq == null ? "another call" : "call " + seq;
  }

  private static String amount(JsonObject holder, String name, String one, String many) {
    OptionalLong count = holder.integer(name);
    return count.isPresent() ? Wording.count(count.getAsLong(), one, many) : "some " + many;
  }
}
