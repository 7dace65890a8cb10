package dev.aer1.verify;

import static dev.aer1.verify.Fixtures.TRUSTING;
import static dev.aer1.verify.Fixtures.codes;
import static dev.aer1.verify.Fixtures.edit;
import static dev.aer1.verify.Fixtures.gist;
import static dev.aer1.verify.Fixtures.job;
import static dev.aer1.verify.Fixtures.set;
import static dev.aer1.verify.Fixtures.text;
import static dev.aer1.verify.Fixtures.verify;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.io.LineReader;
import dev.aer1.verify.line.Payloads;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class TamperingTest {
  private static final List<JsonObject> SIX = job(6);

  @Test
  void noByteCanBeChangedOrRemovedAndItsLineIsNamed() {
    byte[] clean = text(job(3)).strip().getBytes(UTF_8);
    long line = 1;
    for (int at = 0; at < clean.length; at++) {
      byte[] flipped = Arrays.copyOf(clean, clean.length + 1);
      flipped[clean.length] = '\n';
      byte[] shorter = splice(flipped, at, 1, new byte[0]);
      flipped[at] ^= 1;
      for (byte[] changed : List.of(flipped, shorter)) {
        Report report = TRUSTING.verify(changed);
        // A payload whose member is misnamed is withheld, but the stray member breaks the
        // signature.
        assertThat(report.verdict()).as("byte %d: %s", at, report).isEqualTo(Verdict.FAILED);
        assertThat(report.reasons().get(0).line()).as("byte %d: %s", at, report).isEqualTo(line);
      }
      line += clean[at] == '\n' ? 1 : 0;
    }
  }

  @Test
  void noOtherChoiceOrOrderOfLinesIsVerified() {
    List<JsonObject> clean = job(3);
    List<List<JsonObject>> choices = new ArrayList<>(List.of(List.of()));
    for (int i = 0; choices.get(i).size() < 5; i++) {
      for (JsonObject line : clean) {
        choices.add(Stream.concat(choices.get(i).stream(), Stream.of(line)).toList());
      }
    }
    assertThat(choices)
        .hasSize(364)
        .filteredOn(lines -> verify(TRUSTING, lines).isVerified())
        .containsExactly(clean);
  }

  @Test
  void aJobCutAtAnyByteIsNeverVerifiedAndNeverAnAlarm() {
    Fixtures writer = new Fixtures();
    writer.jobId = "任务😀";
    byte[] clean = text(writer.calls(2).close()).getBytes(UTF_8);
    int first = LineReader.endOfLine(clean, 0, clean.length);
    for (int length = 0; length < clean.length - 1; length++) {
      Report report = TRUSTING.verify(Arrays.copyOf(clean, length));
      assertThat(report.verdict())
          .as("%d: %s", length, report)
          .isEqualTo(length < first ? Verdict.UNREADABLE : Verdict.INTACT);
      boolean torn = length > first && clean[length] != '\n' && clean[length - 1] != '\n';
      assertThat(codes(report).contains("torn_line")).isEqualTo(torn);
    }
  }

  @Property(tries = 500, seed = "1")
  void noSpliceOfBytesLeavesAChangedJobVerified(
      @ForAll @IntRange(max = 100_000) int place,
      @ForAll @IntRange(max = 1500) int removed,
      @ForAll @StringLength(max = 4) String inserted) {
    byte[] clean = text(SIX).getBytes(UTF_8);
    int at = place % clean.length;
    byte[] changed =
        splice(clean, at, Math.min(removed, clean.length - at), inserted.getBytes(UTF_8));
    if (TRUSTING.verify(changed).isVerified()) {
      assertThat(
              new String(changed, UTF_8)
                  .lines()
                  .filter(line -> !line.isBlank())
                  .map(JsonReader::read))
          .containsExactlyElementsOf(SIX);
    }
  }

  @Property(tries = 300, seed = "2")
  void noMemberCanBeAddedReplacedRemovedOrSwapped(
      @ForAll @IntRange(min = 1, max = 6) int seq,
      @ForAll @IntRange(max = 11) int member,
      @ForAll @IntRange(min = 1, max = 5) int distance,
      @ForAll @StringLength(max = 8) String value) {
    JsonObject line = SIX.get(seq - 1);
    String name = line.name(member);
    Json another = SIX.get((seq - 1 + distance) % 6).get(name);
    for (JsonObject changed :
        List.of(
            line.without(name),
            set(line, name, value),
            set(line, name + "/x" + value, value),
            set(line, "x" + value, value),
            line.with(name, another))) {
      assertThat(verify(TRUSTING, edit(SIX, seq, old -> changed)).isVerified())
          .isEqualTo(changed.equals(line));
    }
  }

  @Property(tries = 100, seed = "3")
  void aReceiptSurvivesARoundTripWithMembersThatWeDoNotKnow(
      @ForAll String output, @ForAll String name, @ForAll int number) {
    Fixtures writer = new Fixtures();
    writer.outputs = new JsonString(output);
    writer.editRecord = record -> record.with("x" + name, JsonNumber.of(number));
    Receipt receipt = Receipt.of(writer.next(false));
    for (String text :
        List.of(
            JsonForm.RFC_8785.text(receipt.toJson()),
            JsonForm.SECTION_7_1.text(receipt.toJson()),
            JsonForm.pretty(receipt.toJson()))) {
      Receipt again = Receipt.of(JsonReader.record(text.getBytes(UTF_8)));
      assertThat(again).isEqualTo(receipt);
      assertThat(Payloads.read(again).orElseThrow().string("outputs")).contains(output);
      assertThat(gist(TRUSTING.verify(again))).isEqualTo("verified");
    }
  }

  private static byte[] splice(byte[] bytes, int at, int removed, byte[] inserted) {
    return ByteBuffer.allocate(bytes.length - removed + inserted.length)
        .put(bytes, 0, at)
        .put(inserted)
        .put(bytes, at + removed, bytes.length - at - removed)
        .array();
  }
}
