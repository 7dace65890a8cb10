package dev.aer1.journal.capture;

import static dev.aer1.journal.capture.Recorded.CAPTURE;
import static dev.aer1.journal.capture.Recorded.SECRET;
import static dev.aer1.journal.capture.Recorded.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.Keep;
import dev.aer1.journal.Wire;
import dev.aer1.journal.Withheld;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.Commitments;
import java.io.File;
import java.math.BigInteger;
import java.net.HttpCookie;
import java.net.URI;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.spec.RSAPrivateKeySpec;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;

class PrivacyTest {
  private static final String JWT =
      String.join(".", "eyJ" + "hbGciOiJIUzI1NiJ9", "eyJ" + "zdWIiOiJibyJ9", "c2lnbmF0dXJlLTAx");

  @Test
  void aSecretMemberIsReplacedAndItsOriginalCommittedTo() {
    Recorded recorded = Recorded.of(json("{'user':'bo','password':'pw1','secret':{'a':[1.0]}}"));

    assertThat(recorded.text())
        .isEqualTo("{'password':'[REDACTED]','secret':'[REDACTED]','user':'bo'}");
    assertThat(recorded.summary())
        .containsExactly("/inputs/password redacted", "/inputs/secret redacted");
    recorded.assertCommits("/inputs/password", "json", "\"pw1\"");
    recorded.assertCommits("/inputs/secret", "json", "{\"a\":[1]}");
  }

  @Test
  void aTokenIsAbsentFromOutputUrlExceptionAndWire() {
    for (Object value :
        List.of(
            "your session is " + JWT,
            URI.create("https://a.example/cb?t=" + JWT),
            new IllegalStateException("rejected " + JWT),
            Wire.of("{\"a\":\"" + JWT.replace("e", "\\u0065") + "\"}"),
            Wire.of("not JSON: " + JWT),
            Map.of(JWT, Map.of("n", Long.MAX_VALUE)))) {
      assertThat(Recorded.of(value).everything()).contains("[REDACTED]").doesNotContain("c2lnbmF0");
    }
  }

  @Test
  void aPrivateKeyIsOnlyCommittedToAsAnObjectAndAsAJwk() throws Exception {
    Provider bouncyCastle =
        Class.forName("org.bouncycastle.jce.provider.BouncyCastleProvider")
            .asSubclass(Provider.class)
            .getConstructor()
            .newInstance();
    PrivateKey key =
        KeyPairGenerator.getInstance("EC", bouncyCastle).generateKeyPair().getPrivate();

    Recorded recorded = Recorded.of(Map.of("signWith", key));

    assertThat(recorded.text()).isEqualTo("{'signWith':null}");
    assertThat(recorded.marks().object("/inputs/signWith").string("commitment"))
        .contains(
            Commitments.of(SECRET.salt(Recorded.RECEIPT, "/inputs/signWith"), key.getEncoded()));
    assertThat(Recorded.of(json("[{'kty':'OKP','d':'nWGx','x':'11qY'},{'d':'day'}]")).text())
        .isEqualTo("[{'d':'[REDACTED]','kty':'OKP','x':'11qY'},{'d':'day'}]");
  }

  @Test
  void keySpecsAndCookiesAreNotStored() {
    List<Object> values =
        List.of(
            new RSAPrivateKeySpec(BigInteger.valueOf(3233), BigInteger.valueOf(413)),
            new SecretKeySpec(new byte[16], "AES"),
            new HttpCookie("visit", "413"));

    assertThat(Recorded.of(values).text()).isEqualTo("[null,null,null]");
  }

  @Test
  void twoReceiptsOfOneValueCommitDifferently() {
    for (Keep keep : List.of(Keep.ALL, Keep.NOTHING)) {
      List<Captured> pin = List.of(CAPTURE.value("/inputs", Map.of("pin", "1234"), keep));

      assertThat(Captured.marks(pin, SECRET, "first"))
          .isEqualTo(Captured.marks(pin, SECRET, "first"))
          .isNotEqualTo(Captured.marks(pin, SECRET, "second"));
    }
  }

  @Test
  void aSecretNameTurnsItsObjectIntoPairs() {
    Recorded recorded = Recorded.of(Map.of(JWT, Double.NaN, "password", "pw1"));

    assertThat(recorded.text()).isEqualTo("[['[REDACTED]','NaN'],['password','[REDACTED]']]");
    assertThat(recorded.summary())
        .containsExactly(
            "/inputs pairs", "/inputs/0/0 redacted", "/inputs/0/1 number", "/inputs/1/1 redacted");
  }

  @Test
  void aValueIsSecretByWhatStandsBesideIt() {
    for (String value :
        List.of(
            "[{'name':'DB_PASSWORD','value':'pw1'}]",
            "{'ParameterKey':'ApiKey','ParameterValue':'pw1'}",
            "{'selector':'input[name=password]','text':'pw1'}",
            "[['Accept','*/*'],['Authorization','pw1']]",
            "['MODE=live','DB_PASSWORD=pw1']",
            "['deploy','--password','pw1']",
            "{'command':'curl','args':['-u','bo:pw1']}")) {
      assertThat(Recorded.of(json(value)).stored())
          .isEqualTo(json(value.replace("pw1", "[REDACTED]")));
    }
    assertThat(Recorded.of(json("{'required':['password','email']}")).summary()).isEmpty();
  }

  @Test
  void aCardNumberIsHiddenAlsoAsAJsonNumber() {
    assertThat(Recorded.of(json("{'n':4111111111111111,'orderId':4111111111111111}")).text())
        .isEqualTo("{'n':'[REDACTED]1111','orderId':4111111111111111}");
  }

  @Test
  void aUrlInAFileLosesItsPassword() {
    assertThat(Recorded.of(new File("https://bo:marmalade@a.example/x")).text())
        .doesNotContain("marmalade");
  }

  @Test
  void aRepeatedSecretNameLosesBothValues() {
    Map<Object, String> twice = Map.of("password", "pw1", URI.create("password"), "pw2");

    assertThat(Recorded.of(twice).text())
        .isEqualTo("[['password','[REDACTED]'],['password','[REDACTED]']]");
    assertThat(Recorded.of(Wire.of("{\"password\":\"pw1\",\"password\":\"pw2\"}")).everything())
        .doesNotContain("pw1", "pw2");
  }

  @Test
  void keepingNothingLeavesOnlyACommitment() {
    Recorded recorded =
        Recorded.of(
            Map.of("password", "pw1", "file", new byte[] {1, 2}, "in", Stream.of()), Keep.NOTHING);

    assertThat(recorded.stored()).isEqualTo(JsonLiteral.NULL);
    assertThat(recorded.summary()).containsExactly("/inputs withheld");
    assertThat(recorded.marks().object("/inputs").size()).isEqualTo(3);
    recorded.assertCommits(
        "/inputs", "json", "{\"file\":\"AQI=\",\"in\":null,\"password\":\"pw1\"}");
    assertThat(Recorded.of(Stream.of(), Keep.NOTHING).marks())
        .isEqualTo(json("{'/inputs':{'as':['withheld']}}"));
    Recorded.of(Wire.of(" [1.0] "), Keep.NOTHING).assertCommits("/inputs", "bytes", " [1.0] ");
  }

  @Test
  void nullNeedsNoMark() {
    assertThat(Recorded.of(null, Keep.NOTHING).marks()).isEqualTo(JsonObject.EMPTY);
  }

  @Test
  void keepingFieldsSaysNothingOfTheRest() {
    String whole = "{'a/b':1,'big':9007199254740993,'items':[1,{'n':2,'sku':'x'},3],'order':'o'}";
    Keep keep = Keep.fields("/inputs/a~1b", "/inputs/items/1/sku", "/inputs/order/id", "/inputs/z");

    for (Object value : List.of(json(whole), Wire.of(whole.replace('\'', '"')))) {
      Recorded recorded = Recorded.of(value, keep);

      assertThat(recorded.text()).isEqualTo("{'a/b':1,'items':[null,{'sku':'x'}]}");
      assertThat(recorded.marks().size()).isEqualTo(1);
      assertThat(recorded.as("/inputs")).contains("partial");
      recorded.assertCommits(
          "/inputs", value instanceof Wire ? "bytes" : "json", whole.replace('\'', '"'));
    }
    assertThat(Recorded.of("text", keep).summary()).containsExactly("/inputs withheld");
    assertThat(Recorded.of(Wire.of("text"), keep).summary()).containsExactly("/inputs withheld");
  }

  @Test
  void aKeptFieldIsStillRedactedByWhatWasLeftOutBesideIt() {
    Json value = json("{'argv':['--token','pw1'],'env':{'name':'TOKEN','value':'pw1'}}");

    assertThat(Recorded.of(value, Keep.fields("/inputs/argv/1", "/inputs/env/value")).text())
        .isEqualTo("{'argv':[null,'[REDACTED]'],'env':{'value':'[REDACTED]'}}");
  }

  @Test
  void aFieldOutsideThePayloadIsRefused() {
    assertThatThrownBy(() -> Keep.fields("order")).hasMessageContaining("begins with /inputs");
    assertThatThrownBy(() -> Keep.fields("/input/order")).hasMessageContaining("/input/order");
  }

  record Answer(String text, Withheld context) {}

  @Test
  void aWithheldPartLeavesOnlyACommitment() {
    Answer answer = new Answer("yes", Withheld.of(List.of("private")));
    Recorded recorded = Recorded.of(answer);

    assertThat(recorded.text()).isEqualTo("{'context':null,'text':'yes'}");
    recorded.assertCommits("/inputs/context", "json", "[\"private\"]");
    assertThat(Recorded.of(answer, Keep.fields("/inputs/context/0")).everything())
        .doesNotContain("private");
  }

  @Test
  void aNameIsRedactedWellFormedShortAndNeverEmpty() {
    assertThat(Recorded.of(CAPTURE.name("/tool/name", "search")).summary()).isEmpty();
    assertThat(Recorded.of(CAPTURE.name("/n", "")).summary()).containsExactly("/n empty");
    assertThat(Recorded.of(CAPTURE.name("/n", "a\ud800")).text()).isEqualTo("'a\\\\ud800'");
    assertThat(Recorded.of(CAPTURE.name("/n", "a" + "😀".repeat(200))).text())
        .isEqualTo("'a" + "😀".repeat(127) + "'");

    String cutInsideToken = "a ".repeat(115) + JWT + " b".repeat(20);
    Recorded name = Recorded.of(CAPTURE.name("/n", cutInsideToken));
    assertThat(name.text()).hasSize(258).doesNotContain("eyJ");
    name.assertCommits("/n", "json", '"' + cutInsideToken + '"');
  }
}
