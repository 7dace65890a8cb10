package dev.aer1.journal.capture;

import static dev.aer1.journal.capture.Recorded.CAPTURE;
import static dev.aer1.journal.capture.Recorded.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.aer1.journal.Keep;
import dev.aer1.journal.Wire;
import dev.aer1.journal.redact.Rules;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class FidelityTest {
  @Test
  void anOrdinaryValueIsStoredWithoutMarks() {
    Recorded recorded = Recorded.of(Map.of("q", "shoes 😀", "n", List.of(1, 2.5, true)));

    assertThat(recorded.text()).isEqualTo("{'n':[1,2.5,true],'q':'shoes 😀'}");
    assertThat(recorded.summary()).isEmpty();
  }

  @Test
  void idsThatShareADoubleStayApart() {
    Recorded odd = Recorded.of(Map.of("order", 9007199254740993L));
    Recorded even = Recorded.of(Map.of("order", 9007199254740992L));

    assertThat(odd.text()).isEqualTo("{'order':'9007199254740993'}");
    assertThat(odd.summary()).containsExactly("/inputs/order number");
    assertThat(even.text()).isEqualTo("{'order':9007199254740992}");
    assertThat(Recorded.of(9007199254740993L, Keep.NOTHING))
        .isNotEqualTo(Recorded.of(9007199254740992L, Keep.NOTHING));
  }

  @Test
  void halfASurrogatePairIsEscapedAndNeverReplaced() {
    for (Object value : List.of(Map.of("k", "\"\ud800"), Wire.of("{\"k\":\"\\\"\ud800\"}"))) {
      Recorded recorded = Recorded.of(value);

      assertThat(((JsonObject) recorded.stored()).string("k")).contains("\\\"\\ud800");
      assertThat(recorded.as("/inputs/k")).containsExactly("escaped");
    }
    assertThat(Recorded.of("\ud800", Keep.NOTHING)).isNotEqualTo(Recorded.of("?", Keep.NOTHING));
  }

  @Test
  void wireBytesAreParsedOrTextOrBinary() {
    Recorded parsed = Recorded.of(Wire.of("{ \"b\": 1.50, \"a\": 1e400 }"));

    assertThat(parsed.text()).isEqualTo("{'a':'1e400','b':1.5}");
    assertThat(parsed.summary()).containsExactly("/inputs wire", "/inputs/a number");
    parsed.assertCommits("/inputs", "bytes", "{ \"b\": 1.50, \"a\": 1e400 }");
    assertThat(Recorded.of(Wire.of("{oops")).summary()).containsExactly("/inputs text");
    assertThat(Recorded.of(Wire.of(new byte[] {'"', (byte) 0xff, '"'})).summary())
        .containsExactly("/inputs binary");
  }

  @Test
  void aValueCannotFakeAMark() {
    Recorded recorded = Recorded.of(List.of("[REDACTED]", "(stand-in)", new byte[0]));

    assertThat(recorded.summary()).containsExactly("/inputs/2 binary");
  }

  @Test
  void laterChangesDoNotReachACapturedValue() {
    byte[] file = "abc".getBytes(UTF_8);
    List<Object> list = new ArrayList<>(List.of(file));
    Captured captured = CAPTURE.value("/inputs", list, Keep.ALL);
    file[0] = 'x';
    list.add("late");

    Recorded recorded = Recorded.of(captured);
    assertThat(recorded.text()).isEqualTo("[null]");
    assertThat(recorded.marks().object("/inputs/0").integer("size")).hasValue(3);
    recorded.assertCommits("/inputs/0", "bytes", "abc");
  }

  @Test
  void streamsAreNotConsumedEvenWithAUsersSerializer() {
    InputStream in = new ByteArrayInputStream(new byte[] {7});
    Iterator<Integer> items = List.of(1).iterator();
    Capture greedy = new Capture(Rules.STANDARD, value -> "\"" + items.next() + "\"");

    Recorded recorded = Recorded.of(greedy.value("/inputs", List.of(in, items), Keep.ALL));

    assertThat(recorded.summary()).containsExactly("/inputs/0 stream", "/inputs/1 stream");
    assertThat(recorded.marks().object("/inputs/0").string("type"))
        .contains("java.io.ByteArrayInputStream");
    assertThat(in).hasBinaryContent(new byte[] {7});
    assertThat(items.hasNext()).isTrue();
  }

  public record Faulty(int fine, Runnable fault) {
    @Override
    @JsonProperty
    public Runnable fault() {
      fault.run();
      return fault;
    }
  }

  private static int recurse(int depth) {
    return depth < 0 ? 0 : recurse(depth + 1) + 1;
  }

  @Test
  void aMarkedGetterThatThrowsCostsOnlyItsProperty() {
    for (Runnable fault : List.<Runnable>of(() -> Integer.valueOf("pw1"), () -> recurse(0))) {
      Recorded recorded = Recorded.of(new Faulty(1, fault));

      assertThat(recorded.text()).isEqualTo("{'fault':null,'fine':1}");
      assertThat(recorded.summary()).containsExactly("/inputs/fault unserializable");
      assertThat(recorded.everything()).doesNotContain("pw1");
    }
  }

  @Test
  void aUsersSerializerIsRedactedAndMayFailInAnyWay() {
    assertThat(serializedBy(value -> "{\"token\":\"pw1\"}").text())
        .isEqualTo("{'token':'[REDACTED]'}");
    for (Function<Object, String> broken :
        List.<Function<Object, String>>of(
            value -> "{oops",
            value -> null,
            value -> "" + recurse(0),
            value -> {
              throw new OutOfMemoryError();
            })) {
      assertThat(serializedBy(broken).summary()).containsExactly("/inputs unserializable");
    }
  }

  private static Recorded serializedBy(Function<Object, String> serializer) {
    Capture capture = new Capture(Rules.STANDARD, serializer);
    return Recorded.of(capture.value("/inputs", new Faulty(1, () -> {}), Keep.ALL));
  }

  @Test
  void aCycleIsCutWhereItCloses() {
    Map<String, Object> cyclic = new HashMap<>(Map.of("n", Double.NaN));
    cyclic.put("self", cyclic);

    assertThat(Recorded.of(cyclic).summary())
        .containsExactly("/inputs/n number", "/inputs/self unserializable");
  }

  @Test
  void aVeryDeepValueIsCutAtTheLimit() {
    Object list = 1;
    Object pairs = 1;
    Json tree = JsonLiteral.TRUE;
    for (int i = 0; i < 20_000; i++) {
      list = List.of(list);
      pairs = Map.of("\ud800", pairs);
      tree = new JsonArray(List.of(tree));
    }
    String text = "[".repeat(450) + "]".repeat(450);

    for (Object value : List.of(list, pairs, tree, Wire.of(text))) {
      Recorded recorded = Recorded.of(value);

      assertThat(recorded.summary()).anyMatch(mark -> mark.endsWith("unserializable"));
      assertThat(recorded.text().chars().filter(c -> c == '[').count()).isBetween(390L, 400L);
    }
  }

  @Test
  void onlyWhatIsTooBigIsLeftOut() {
    String huge = "x".repeat(3 << 20);
    Recorded recorded =
        Recorded.of(Map.of("body", huge, "rows", Collections.nCopies(150_000, 0), "status", "ok"));

    assertThat(recorded.text()).isEqualTo("{'body':null,'rows':null,'status':'ok'}");
    assertThat(recorded.summary())
        .containsExactly("/inputs/body oversize", "/inputs/rows oversize");
    assertThat(recorded.marks().object("/inputs/body").integer("size")).hasValue(huge.length() + 2);
    recorded.assertCommits("/inputs/body", "json", '"' + huge + '"');
  }

  @Test
  void theHeaviestPartGoesWhenAllDoNotFit() {
    Recorded recorded = Recorded.of(List.of("a".repeat(500_000), "b".repeat(600_000), "c"));

    assertThat(recorded.summary()).containsExactly("/inputs/1 oversize");
  }

  @Test
  void aValueThatFitsWithItsMarksIsNotTrimmed() {
    List<Object> rows = new ArrayList<>();
    for (int i = 0; i < 2500; i++) {
      rows.add(Map.of("note", "a plain note, " + i, "token", "pw1"));
    }

    assertThat(Recorded.of(rows).summary()).hasSize(2500).allMatch(m -> m.endsWith("redacted"));
  }

  @Test
  void marksCountTowardsTheLimit() {
    List<Object> secrets = Collections.nCopies(20_000, json("{'token':'pw1'}"));

    for (Object value :
        List.of(
            secrets,
            Map.of("~".repeat(200_000), secrets.subList(0, 1000)),
            "\u0001".repeat(500_000),
            "語".repeat(500_000),
            Wire.of("1".repeat(5 << 20)))) {
      Recorded recorded = Recorded.of(value);

      assertThat(recorded.everything().getBytes(UTF_8).length).isLessThan(1 << 20);
      assertThat(recorded.summary()).anyMatch(mark -> mark.contains("oversize"));
    }
  }

  @Test
  void aValueWithoutEndIsMarkedOversize() {
    assertThat(Recorded.of(Collections.nCopies(Integer.MAX_VALUE, true)).summary())
        .containsExactly("/inputs oversize");
  }

  @Test
  void aListThatChangesWhileItsItemsAreReadIsKeptAsItWas() {
    List<Object> list = new ArrayList<>();
    list.add(new Faulty(1, () -> list.add("late")));
    list.add(2);

    assertThat(Recorded.of(list).text()).isEqualTo("[{'fault':null,'fine':1},2]");
  }
}
