package dev.aer1.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.model.json.JsonString;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedactionTest {
  private static final Redaction STANDARD = Redaction.standard();
  private static final JsonString VALUE = new JsonString("some value");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "password",
        "PASSWORD",
        "dbPassword",
        "new_password2",
        "api_key",
        "apiKey",
        "APIKey",
        "X-API-KEY",
        "api key",
        "client.secret",
        "Set-Cookie",
        "Proxy-Authorization",
        "id_token",
        "user[password]",
        "DB_PASS"
      })
  void knowsASecretNameInAnyStyle(String name) {
    assertThat(STANDARD.hides(name, VALUE)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "max_tokens",
        "page_token",
        "nextPageToken",
        "token_type",
        "tokenizer",
        "author",
        "bypass",
        "secretary",
        "key",
        "keyword",
        "password_policy",
        "secret_name",
        "signature",
        "code",
        ""
      })
  void leavesOtherNamesAlone(String name) {
    assertThat(STANDARD.hides(name, VALUE)).isFalse();
  }

  @Test
  void anAddedMemberCountsInObjectsInTextAndAsAnOption() {
    Redaction rules = STANDARD.andMember("vat-id").andMember("page_token").andMember("line2");

    assertThat(rules.hides("customerVatID", VALUE)).isTrue();
    assertThat(rules.hides("privatid", VALUE)).isFalse();
    assertThat(rules.hides("line1", VALUE)).isFalse();
    assertThat(rules.apply("?vat_id=12&pageToken=ab&line2=x&n=1"))
        .isEqualTo("?vat_id=[REDACTED]&pageToken=[REDACTED]&line2=[REDACTED]&n=1");
    assertThat(rules.applyToCommand(List.of("file", "--vat-id", "12", "now")))
        .containsExactly("file", "--vat-id", "[REDACTED]", "now");
    assertThat(STANDARD.hides("vat_id", VALUE)).isFalse();
  }

  @Test
  void anAddedSecretIsFoundEscapedAndEncoded() {
    Redaction rules = STANDARD.andSecret("op\"en sesame\n");

    assertThat(rules.apply("a op\"en sesame b op\\\\\\\"en sesame c op%22en%20sesame d"))
        .isEqualTo("a [REDACTED] b [REDACTED] c [REDACTED] d");
  }

  @Test
  void anAddedSecretOfSeveralLinesIsFoundInAnyLayout() {
    assertThat(STANDARD.andSecret("a\nb").apply("1 a\r\n  b 2")).isEqualTo("1 [REDACTED] 2");
    assertThat(STANDARD.andSecret("open\nsesame").apply("say sesame")).isEqualTo("say [REDACTED]");
  }

  @Test
  void aCardKeepsItsLastFourDigits() {
    assertThat(
            STANDARD.apply("paid by 4111 1111 1111 1111, 378282246310005 and pan=1234567890123456"))
        .isEqualTo("paid by [REDACTED]1111, [REDACTED]0005 and pan=[REDACTED]3456");
  }

  @Test
  void contactDetailsAreHiddenOnlyOnRequest() {
    String text =
        "bo@a.example, +47 22 12 34 56, (555) 867-5309, DE89 3704 0044 0532 0130 00, phone=5558675309";
    String evidence = "order 112-4839201-5573849 of 2027-01-04 09:30:00 for 1299.00";

    assertThat(STANDARD.apply(text)).isEqualTo(text);
    assertThat(STANDARD.andContactDetails().apply(text + " and " + evidence))
        .isEqualTo("[REDACTED], ".repeat(4) + "phone=[REDACTED] and " + evidence);
  }

  @Test
  void aJobIdMayLookRandomButHoldNoToken() {
    assertThat(STANDARD.refusesId("x7Kq2Lm9Zp4Rt8Vw1Bn6Yc3D")).isFalse();
    assertThat(STANDARD.refusesId("password-reset-Winter2031")).isFalse();
    assertThat(STANDARD.refusesId("4111111111111111")).isFalse();
    assertThat(STANDARD.refusesId("ghp_" + "aB3dE6gH9".repeat(4))).isTrue();
    assertThat(STANDARD.refusesId("password=marmalade")).isTrue();
  }

  @Test
  void rulesThatOverlapLeaveNoPartOfEitherMatch() {
    Redaction rules = STANDARD.andPattern("\\d{3} \\d{4}").andSecret("4567 xyz");

    assertThat(rules.apply("password=ab123 4567 xyz!")).isEqualTo("password=[REDACTED]!");
  }

  @Test
  void aRuleThatCannotWorkIsRefusedAtOnce() {
    assertThatThrownBy(() -> STANDARD.andPattern("(a")).hasMessageContaining("Unclosed group");
    assertThatThrownBy(() -> STANDARD.andSecret(" ")).hasMessageContaining("blank");
    assertThatThrownBy(() -> STANDARD.andMember("--")).hasMessageContaining("letter");
  }

  @Test
  void aPatternThatWouldBacktrackForEverOrOverflowTheStackHidesTheText() {
    String text = "a".repeat(200_000) + "!";

    assertThat(STANDARD.andPattern("(a+)+b").apply(text)).isEqualTo("[REDACTED]");
    assertThat(STANDARD.andPattern("(a|bc)*d").apply(text)).isEqualTo("[REDACTED]");
  }

  @Test
  void anOrdinaryPatternThatBacktracksHidesOnlyItsMatches() {
    String log = ("commit " + "9f2c".repeat(16) + "\n").repeat(1000);

    assertThat(STANDARD.andPattern("[\\w.]+@[\\w.]+").apply(log + "by bo@example.com today"))
        .isEqualTo(log + "by [REDACTED] today");
    assertThat(STANDARD.andPattern("(?<=badge )\\d+").apply("badge 12, room 7"))
        .isEqualTo("badge [REDACTED], room 7");
  }

  @Test
  void aPatternThatWouldRereadTheTextHidesTheRestOfIt() {
    String text = "a ".repeat(50_000) + "end";

    assertThat(STANDARD.andPattern("a.*b|a").apply(text))
        .endsWith("[REDACTED]")
        .hasSizeLessThan(2000);
    assertThat(STANDARD.andPattern("a").apply(text)).endsWith("[REDACTED] end");
  }

  /** Reading on from each repetition would take minutes at this length. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "eyJ-",
        "sk-",
        "\\",
        " ",
        "-",
        " -",
        "://a:",
        "pin=",
        "?key=",
        "key:",
        "password:\\\"",
        "secret:[",
        "BEGIN PRIVATE KEY-!",
        "<token>",
        "password ",
        "curl -u ",
        "'-a",
        "'--token",
        "-x_key'",
        "Bearer "
      })
  void aLongRunOfFalseStartsEnds(String piece) {
    String text = "curl " + piece.repeat((1 << 17) / piece.length());

    assertThat(STANDARD.apply(text)).startsWith("curl ");
  }

  @Test
  void aCommandLosesOnlyItsSecretWords() {
    assertThat(command("/usr/bin/curl -s -u bo:pw1 -H Cookie:a=b https://a.example"))
        .isEqualTo("/usr/bin/curl -s -u bo:[REDACTED] -H Cookie:[REDACTED] https://a.example");
    assertThat(command("mysqldump -ppw1 shop")).isEqualTo("mysqldump -p[REDACTED] shop");
    assertThat(command("run --password --force -p 80 -u 1:1"))
        .isEqualTo("run --password --force -p 80 -u 1:1");
    assertThat(STANDARD.applyToCommand(List.of("--password=two words", "TOKEN=two words")))
        .containsExactly("--password=[REDACTED]", "TOKEN=[REDACTED]");
  }

  private static String command(String line) {
    return String.join(" ", STANDARD.applyToCommand(List.of(line.split(" ", -1))));
  }
}
