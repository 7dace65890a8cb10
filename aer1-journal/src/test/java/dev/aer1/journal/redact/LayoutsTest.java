package dev.aer1.journal.redact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.Keep;
import dev.aer1.journal.capture.Capture;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonString;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * The model-labelled tables {@code secrets.txt} and {@code look-alikes.txt}, with one case to a
 * line. A made-up value takes the place of each ‹kind›, and a line's last one is its secret.
 */
class LayoutsTest {
  private static final Map<String, String> VALUES =
      Map.ofEntries(
          Map.entry("‹word›", "marmalade"),
          Map.entry("‹weak›", "falcon" + "425"),
          Map.entry("‹human›", "Winter" + "2031"),
          Map.entry("‹strong›", "vR7#qL2!" + "xN9@wK4z"),
          Map.entry("‹key›", Sample.random(32)),
          Map.entry("‹id›", Sample.random(22)),
          Map.entry("‹tail›", "c3dvcmRm" + "aXNo"),
          Map.entry("‹hex›", Sample.random(Sample.HEX, 32)),
          Map.entry("‹sha›", Sample.random(Sample.HEX, 40)),
          Map.entry("‹uuid›", "3f2b8c1e-7a4d-4e9b-b6c5-0d1e2f3a4b5c"),
          Map.entry("‹pin›", "482913"),
          Map.entry("‹code›", "737"),
          Map.entry("‹ssn›", "219-09-" + "9999"),
          Map.entry("⏎", "\n"),
          Map.entry("⇥", "\t"),
          Map.entry("␛", "\u001b"));

  @Test
  void hidesEachSecretAsTextAsJsonAndInsideJsonText() throws IOException {
    List<String> leaks = new ArrayList<>();
    for (String line : table("secrets.txt")) {
      String secret = VALUES.get(line.substring(line.lastIndexOf('‹'), line.lastIndexOf('›') + 1));
      String end = secret.substring(Math.max(0, secret.length() - 6));
      forms(line).stream()
          .map(LayoutsTest::stored)
          .filter(s -> s.contains(end))
          .forEach(leaks::add);
    }

    assertThat(leaks).isEmpty();
  }

  @Test
  void keepsEachLookAlikeInTheSameForms() throws IOException {
    List<String> changed = new ArrayList<>();
    for (String line : table("look-alikes.txt")) {
      forms(line).stream()
          .map(LayoutsTest::stored)
          .filter(s -> s.contains(Rules.PLACEHOLDER))
          .forEach(changed::add);
    }

    assertThat(changed).isEmpty();
  }

  @Test
  void readsAVagueMemberWithItsParentOrItsSibling() {
    String members =
        """
        {"field":"password","new":"marmalade"}
        {"wifi":{"ssid":"Office","key":"marmalade"}}
        {"snmp":{"community":"marmalade"}}
        {"path":"/run/secrets/db_password","content":"marmalade"}
        {"prompt":"Enter password:","response":"marmalade"}""";

    assertThat(members.lines().map(JsonReader::read).map(LayoutsTest::stored))
        .hasSize(5)
        .noneMatch(stored -> stored.contains("marmalade"));
  }

  @Test
  void hidesACardWithAnySeparatorAndAsAMembersName() {
    for (String separator : List.of(".", "\u00a0", " - ", "/")) {
      String card = String.join(separator, "4111", "1111", "1111", "1111");

      assertThat(Rules.STANDARD.apply("è " + card + ", ok")).isEqualTo("è [REDACTED]1111, ok");
    }
    assertThat(stored(JsonReader.read("{\"4111111111111111\":500}")))
        .isEqualTo("[[\"[REDACTED]1111\",500]]");
  }

  @Test
  void keepsALongLineOfJsonThatIsFullOfTellingNames() {
    String line = "{\"login\":\"bo\",\"auth\":null,\"secret_scanning\":true},".repeat(2000);

    assertThat(Rules.STANDARD.apply(line)).isEqualTo(line);
  }

  static List<Json> forms(String line) {
    String text = line;
    for (Map.Entry<String, String> value : VALUES.entrySet()) {
      text = text.replace(value.getKey(), value.getValue());
    }
    List<Json> forms =
        new ArrayList<>(
            List.of(new JsonString(text), new JsonString(StandardRulesTest.nested(text, 1))));
    try {
      forms.add(JsonReader.read(text));
    } catch (FormatException notJson) {
      forms.add(new JsonString(text.replace("\n", "\r\n") + "\r\n"));
    }
    return forms;
  }

  static String stored(Json value) {
    return JsonForm.LOSSLESS.text(
        new Capture(Rules.STANDARD, null).value("/outputs", value, Keep.ALL).stored());
  }

  static List<String> table(String name) throws IOException {
    try (InputStream in = LayoutsTest.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8).lines().toList();
    }
  }
}
