package dev.aer1.verify;

import static dev.aer1.verify.Fixtures.KEY;
import static dev.aer1.verify.Fixtures.OTHER_KEY;
import static dev.aer1.verify.Fixtures.TRUSTING;
import static dev.aer1.verify.Fixtures.edit;
import static dev.aer1.verify.Fixtures.gist;
import static dev.aer1.verify.Fixtures.set;
import static dev.aer1.verify.Fixtures.text;
import static dev.aer1.verify.Fixtures.verify;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.model.FormatException;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.testing.Programs;
import dev.aer1.testing.PublicData;
import dev.aer1.verify.io.Base64Url;
import dev.aer1.verify.keyfile.KeyFiles;
import dev.aer1.verify.line.Hashes;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Provider;
import java.security.Security;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeysTest {
  private static final HexFormat HEX = HexFormat.of();
  private static final BigInteger ORDER =
      BigInteger.TWO.pow(252).add(new BigInteger("27742317777372353535851937790883648493"));
  private static final List<Provider> PROVIDERS =
      List.of(Security.getProvider("SunEC"), new BouncyCastleProvider());
  @TempDir Path folder;

  private static List<Signer> signers(SigningKey key) throws GeneralSecurityException {
    List<Signer> signers = new ArrayList<>(List.of(key));
    PKCS8EncodedKeySpec spec =
        new PKCS8EncodedKeySpec(KeyFiles.block("key", key.toSecretPem(), "PRIVATE KEY"));
    for (Provider provider : PROVIDERS) {
      signers.add(
          Signer.jca(
              KeyFactory.getInstance("Ed25519", provider).generatePrivate(spec),
              key.publicKey(),
              provider));
    }
    return signers;
  }

  @Test
  void theRfc8032VectorsHoldOnEveryProvider() throws Exception {
    List<String> rows = Files.readAllLines(PublicData.path("vectors/ed25519/rfc8032.tsv"));
    assertThat(rows).hasSize(6);
    for (String row : rows.subList(1, rows.size())) {
      List<byte[]> cells = Stream.of(row.split("\t", -1)).skip(1).map(HEX::parseHex).toList();
      SigningKey key = new SigningKey(cells.get(0));
      assertThat(key.publicKey()).isEqualTo(VerifyingKey.ofBytes(cells.get(1)));
      assertThat(key.publicKey().verify(cells.get(2), cells.get(3))).isTrue();
      assertThat(signers(key))
          .allSatisfy(signer -> assertThat(signer.sign(cells.get(2))).isEqualTo(cells.get(3)));
    }
  }

  @Test
  void aKeysIdIsTheThumbprintOfRfc8037() {
    byte[] x = Base64.getUrlDecoder().decode("11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo");
    assertThat(VerifyingKey.ofBytes(x).id())
        .isEqualTo("kPrK_qmxVWaYVA9wwBF6Iuo3vVzz7TxHCTwXBygrS4k");
  }

  @Test
  void aSignatureHasOneEncodingWhicheverProviderMadeIt() throws Exception {
    for (Signer signer : signers(KEY)) {
      Fixtures writer = new Fixtures();
      writer.signer = signer;
      List<JsonObject> lines = writer.calls(2).close();
      assertThat(gist(verify(TRUSTING, lines))).isEqualTo("verified");
      for (int seq = 1; seq <= 3; seq++) {
        byte[] signature = Hashes.signature(lines.get(seq - 1));
        String text = Base64Url.encode(signature);
        String spareBitSet = text.substring(0, 85) + (char) (text.charAt(85) + 1);
        for (String other :
            List.of(
                Base64Url.encode(plusOrder(signature)),
                Base64Url.encode(Arrays.copyOf(signature, 65)),
                spareBitSet,
                text + "==")) {
          assertThat(
                  gist(
                      verify(
                          TRUSTING, edit(lines, seq, line -> set(line, "signature/value", other)))))
              .isEqualTo("failed signature at " + seq);
        }
      }
      assertThat(KEY.publicKey().verify(new byte[1], Arrays.copyOf(signer.sign(new byte[1]), 65)))
          .isFalse();
    }
  }

  private static byte[] plusOrder(byte[] signature) {
    byte[] result = signature.clone();
    int carry = 0;
    for (int i = 0; i < 32; i++) {
      carry += (signature[32 + i] & 0xff) + (ORDER.shiftRight(8 * i).intValue() & 0xff);
      result[32 + i] = (byte) carry;
      carry >>= 8;
    }
    return result;
  }

  @Test
  void aKeyForWhichAnyoneCanSignIsRefusedByEveryDoor() throws Exception {
    for (String point :
        List.of(
            "01" + "00".repeat(31),
            "00".repeat(32),
            "ec" + "ff".repeat(30) + "7f",
            "ee" + "ff".repeat(30) + "7f")) {
      byte[] bytes = HEX.parseHex(point);
      String jwk = text(set(KEY.publicKey().toJwk(), "x", Base64Url.encode(bytes)));
      String pem = KeyFiles.pem("PUBLIC KEY", HEX.parseHex("302a300506032b6570032100"), bytes);
      var jca =
          KeyFactory.getInstance("Ed25519")
              .generatePublic(new X509EncodedKeySpec(KeyFiles.block("key", pem, "PUBLIC KEY")));
      assertThatThrownBy(() -> VerifyingKey.ofBytes(bytes)).hasMessageContaining("weak");
      assertThatThrownBy(() -> VerifyingKey.of(jca)).hasMessageContaining("weak");
      assertThatThrownBy(() -> Trust.parse(pem)).hasMessageContaining("weak");
      assertThatThrownBy(() -> Trust.parse(jwk)).hasMessageContaining("weak");
    }
  }

  @Test
  void keysFromJcaProvidersAreReadAndAMismatchedPairIsRefused() throws Exception {
    for (Provider provider : PROVIDERS) {
      KeyPair pair = KeyPairGenerator.getInstance("Ed25519", provider).generateKeyPair();
      SigningKey key =
          SigningKey.ofPem(
              KeyFiles.pem("PRIVATE KEY", new byte[0], pair.getPrivate().getEncoded()));
      assertThat(key.publicKey()).isEqualTo(VerifyingKey.of(pair.getPublic()));
      assertThatThrownBy(() -> Signer.jca(pair.getPrivate(), KEY.publicKey(), provider))
          .hasMessageContaining("does not belong");
    }
  }

  @Test
  void opensslReadsOurKeysAndWeReadItsKeys() throws Exception {
    Identity ours = Identity.create(folder.resolve("ours"));
    assertThat(openssl("pkey -in ours.key -pubout"))
        .isEqualToNormalizingNewlines(Files.readString(folder.resolve("ours.pub")));
    byte[] message = "a message".getBytes(UTF_8);
    Files.write(folder.resolve("message"), message);
    Files.write(folder.resolve("ours.sig"), ours.key().sign(message));
    openssl("pkeyutl -verify -rawin -pubin -inkey ours.pub -in message -sigfile ours.sig");

    openssl("genpkey -algorithm ed25519 -out theirs.key");
    openssl("pkey -in theirs.key -pubout -text -out theirs.pub");
    openssl("pkeyutl -sign -rawin -inkey theirs.key -in message -out theirs.sig");
    SigningKey theirs = SigningKey.read(folder.resolve("theirs.key"));
    assertThat(theirs.publicKey()).isEqualTo(VerifyingKey.read(folder.resolve("theirs.pub")));
    assertThat(folder.resolve("theirs.sig")).hasBinaryContent(theirs.sign(message));

    openssl("genpkey -algorithm x25519 -out other.key");
    assertThatThrownBy(() -> SigningKey.read(folder.resolve("other.key")))
        .hasMessageContainingAll("other.key", "not Ed25519");
  }

  private String openssl(String arguments) throws Exception {
    ProcessBuilder command =
        new ProcessBuilder(Programs.require("openssl")).directory(folder.toFile());
    command.command().addAll(List.of(arguments.split(" ", -1)));
    Programs.Result result = Programs.run(command);
    assertThat(result.exitCode()).as(result.err()).isZero();
    return result.out();
  }

  @Test
  void trustFilesAreReadAsPeopleSaveAndJoinThem() {
    String one = KEY.publicKey().toPem();
    String two = OTHER_KEY.publicKey().toPem();
    for (String text :
        List.of(
            one + two,
            one.strip() + two,
            "\uFEFF" + one + "\uFEFF" + two,
            ("# ours\n" + one + "\n" + two).replace("\n", "\r\n"),
            (one + two).indent(4))) {
      assertThat(Trust.parse(text))
          .hasToString(Trust.of(KEY.publicKey(), OTHER_KEY.publicKey()).toString());
    }
  }

  @Test
  void aJwkSetNamesIssuersAndRevokesKeys() {
    Trust trust =
        Trust.parse(
            jwks(
                set(KEY.publicKey().toJwk(), "issuer", "Acme"),
                set(OTHER_KEY.publicKey().toJwk(), "revoked", JsonLiteral.TRUE),
                OTHER_KEY.publicKey().toJwk(),
                set(JsonObject.EMPTY, "kty", "RSA")));
    assertThat(trust.options().keys().get(KEY.publicKey().id()).issuers()).containsExactly("Acme");
    assertThat(trust.keys()).containsExactly(KEY.publicKey());
  }

  @Test
  void aTrustFileThatCannotMeanWhatItSaysIsAnError() throws IOException {
    JsonObject jwk = KEY.publicKey().toJwk();
    String pem = KEY.publicKey().toPem();
    Map.of(
            "",
            "holds no key",
            jwks(),
            "no Ed25519 key",
            jwks(set(jwk, "revoked", "true")),
            "revoked is not a boolean",
            jwks(jwk, set(set(jwk, "crv", "ed25519"), "revoked", JsonLiteral.TRUE)),
            "not OKP Ed25519",
            jwks(set(jwk, "issuer", "<b>")),
            "issuer does not match",
            KEY.toSecretPem(),
            "holds a private key",
            pem.substring(0, 60),
            "cut short",
            pem.replace("MCow", "M!ow"),
            "damaged")
        .forEach(
            (text, cause) ->
                assertThatThrownBy(() -> Trust.parse(text))
                    .isInstanceOf(FormatException.class)
                    .hasMessageContaining(cause));
    Path wide = Files.writeString(folder.resolve("wide.pub"), pem, UTF_16LE);
    assertThatThrownBy(() -> Trust.read(wide)).hasMessageContainingAll("wide.pub", "UTF-16");
  }

  @Test
  void nothingInATrustFileThatLooksLikeARestrictionIsPassedOver() {
    JsonObject jwk = KEY.publicKey().toJwk();
    String pem = KEY.publicKey().toPem();
    String revoked = jwks(set(jwk, "revoked", JsonLiteral.TRUE));
    for (String text :
        List.of(
            pem + revoked,
            revoked + pem,
            jwks(jwk) + revoked,
            "# REVOKED on 3 March\n" + pem,
            pem + "issuer: Acme\n",
            "# validUntil 2026\n" + pem,
            "# withdrawn\n" + pem,
            "# don\u2019t use\n" + pem,
            "# valid_to 2026-12-31\n" + pem,
            "Not-After: 2026-12-31\n" + pem,
            "<!--\n" + pem + "-->",
            "/*\n" + pem + "*/",
            "# " + pem.replace("\n", ""),
            pem.replaceFirst("\n", "\nRevoked: true\n\n"),
            jwks(set(jwk, "Revoked", JsonLiteral.TRUE)),
            jwks(set(jwk, "revoked_at", "2027-01-01")),
            jwks(set(jwk, "Issuer", "Acme")),
            jwks(set(jwk, "exp", "1700000000")),
            jwks(set(jwk, "comment", "compromised, do not use")),
            jwks(set(jwk, "use", "enc")),
            jwks(set(jwk, "key_ops", new JsonArray(List.of()))),
            jwks(jwk, set(set(jwk, "crv", "ed25519"), "Revoked", JsonLiteral.TRUE)),
            jwks(jwk).replaceFirst("\\{", "{\"revoked\":true,"))) {
      assertThatThrownBy(() -> Trust.parse(text), text).isInstanceOf(FormatException.class);
    }
    assertThatThrownBy(() -> VerifyingKey.ofPem(pem + revoked)).hasMessageContaining("mixes");
    assertThat(Trust.parse(jwks(set(set(jwk, "use", "sig"), "comment", "the shop's key"))).keys())
        .containsExactly(KEY.publicKey());
  }

  @Test
  void aRemarkThatRestrictsNothingIsNoReasonToRefuseATrustFile() {
    JsonObject jwk = KEY.publicKey().toJwk();
    String pem = KEY.publicKey().toPem();
    for (String text :
        List.of(
            "# Acme's issuer key\n" + pem,
            "==> issuer.pub <==\n" + pem,
            "# the read-only agent of Revolver Ltd's blockchain team\n" + pem,
            "# cat keys/*.pub\n" + pem,
            jwks(set(set(jwk, "remarks", "from Ann"), "createdAt", "2027-01-01")),
            jwks(jwk).replaceFirst("\\{", "{\"_comment\":\"our suppliers\",\"version\":2,"))) {
      assertThat(Trust.parse(text).keys()).as(text).containsExactly(KEY.publicKey());
    }
  }

  private static String jwks(Json... keys) {
    return text(JsonObject.EMPTY.with("keys", new JsonArray(List.of(keys))));
  }

  @Test
  void saltsCommitmentsAndPseudonymsFollowTheFormat() throws Exception {
    byte[] bytes = HEX.parseHex("ab".repeat(32));
    IssuerSecret secret = IssuerSecret.ofHex("\uFEFF" + "AB".repeat(32) + "\r\n");
    byte[] salt = hmac(bytes, "aer1-salt-v1\0id\0/inputs");
    assertThat(secret.salt("id", "/inputs")).isEqualTo(salt);
    assertThat(Commitments.of(salt, "1234".getBytes(UTF_8)))
        .isEqualTo("hmac-sha256:" + HEX.formatHex(hmac(salt, "1234")));
    assertThat(secret.pseudonym("caller", "ab"))
        .isEqualTo(hmac(bytes, "aer1-id-v1\0caller\0\0a\0b"));
    assertThat(secret.pseudonym("caller", "\ud800"))
        .isNotEqualTo(secret.pseudonym("caller", "\ud801"));
    assertThat(new Identity(KEY, secret))
        .hasToString("Identity[key=SigningKey " + KEY.publicKey().id() + ", secret=IssuerSecret]");
  }

  private static byte[] hmac(byte[] key, String text) throws GeneralSecurityException {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(key, "HmacSHA256"));
    return mac.doFinal(text.getBytes(UTF_8));
  }
}
