package dev.aer1.journal.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.Keep;
import dev.aer1.journal.redact.Rules;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.Commitments;
import dev.aer1.verify.IssuerSecret;
import java.util.List;
import java.util.stream.IntStream;

/** A value captured at /inputs, as one receipt would hold it. */
record Recorded(Json stored, JsonObject marks) {
  static final IssuerSecret SECRET = IssuerSecret.ofHex("07".repeat(32));
  static final String RECEIPT = "7d5f4a52-0000-4000-8000-000000000001";
  static final Capture CAPTURE = new Capture(Rules.STANDARD, null);

  static Recorded of(Object value) {
    return of(value, Keep.ALL);
  }

  static Recorded of(Object value, Keep keep) {
    return of(CAPTURE.value("/inputs", value, keep));
  }

  static Recorded of(Captured captured) {
    return new Recorded(captured.stored(), Captured.marks(List.of(captured), SECRET, RECEIPT));
  }

  /** Reads JSON that is written with single quotes. */
  static Json json(String text) {
    return JsonReader.read(text.replace('\'', '"'));
  }

  /** Returns the stored value in RFC 8785 form, with single quotes. */
  String text() {
    return JsonForm.RFC_8785.text(stored).replace('"', '\'');
  }

  /** Returns all that the receipt would say of the value. */
  String everything() {
    return JsonForm.RFC_8785.text(new JsonArray(List.of(stored, marks)));
  }

  /** Returns each mark as its pointer and its words. */
  List<String> summary() {
    return IntStream.range(0, marks.size())
        .mapToObj(i -> marks.name(i) + " " + String.join(" ", as(marks.name(i))))
        .toList();
  }

  List<String> as(String pointer) {
    return marks.object(pointer).array("as").stream().map(w -> ((JsonString) w).value()).toList();
  }

  /** Checks a commitment as someone would who has the salt and the value. */
  void assertCommits(String pointer, String over, String content) {
    assertThat(marks.object(pointer).string("over")).contains(over);
    assertThat(marks.object(pointer).string("commitment"))
        .contains(Commitments.of(SECRET.salt(RECEIPT, pointer), content.getBytes(UTF_8)));
  }
}
