package dev.aer1.verify.tlog;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.model.FormatException;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.tlog.protocol.Tiles;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatsTest {
  private static final SigningKey LOG = SigningKey.generate();
  private static final SigningKey A = SigningKey.generate();
  private static final NoteKey WITNESS = NoteKey.witness("a.example", A.publicKey());
  private static final byte[] ENTRY = {7};
  private static final Checkpoint CHECKPOINT = Checkpoint.sign("aer1/test", tree(), LOG);

  @TempDir Path folder;

  @Test
  void aCheckpointWithAnyCharacterChangedIsNotItsSigners() {
    String note = CHECKPOINT.toString();
    assertThat(Checkpoint.parse(note).signer(List.of(A.publicKey(), LOG.publicKey())))
        .contains(LOG.publicKey());
    for (int i = 0; i < note.length(); i++) {
      char[] changed = note.toCharArray();
      changed[i] = (char) (changed[i] ^ 1);
      boolean accepted;
      try {
        accepted =
            Checkpoint.parse(new String(changed)).signer(List.of(LOG.publicKey())).isPresent();
      } catch (FormatException refused) {
        accepted = false;
      }
      assertThat(accepted).as("character %d", i).isFalse();
    }
  }

  @Test
  void aLaterCosignatureReplacesTheEarlierAndHoldsForItsCheckpointAlone() {
    Signature later = CHECKPOINT.cosign("a.example", A, Instant.ofEpochSecond(20));
    Checkpoint cosigned =
        CHECKPOINT
            .with(List.of(CHECKPOINT.cosign("a.example", A, Instant.ofEpochSecond(10))))
            .with(List.of(later));
    Checkpoint other = Checkpoint.sign("aer1/test", new Frontier(), LOG).with(List.of(later));

    assertThat(cosigned.signatures()).hasSize(2);
    assertThat(cosigned.cosignedAt(WITNESS)).contains(Instant.ofEpochSecond(20));
    assertThat(CHECKPOINT.cosignedAt(WITNESS)).isEmpty();
    assertThatThrownBy(() -> other.cosignedAt(WITNESS)).hasMessageContaining("does not match");
  }

  @Test
  void aNoteHasAtMostAHundredSignatures() {
    String line = CHECKPOINT.signatures().get(0) + "\n";
    assertThat(Checkpoint.parse(CHECKPOINT + line.repeat(99)).signatures()).hasSize(100);
    assertThatThrownBy(() -> Checkpoint.parse(CHECKPOINT + line.repeat(100)))
        .hasMessageContaining("more than 100");
  }

  @Test
  void aQuorumReachesAsFarAsItsGroupsDo() {
    StringBuilder text = new StringBuilder();
    for (String name : List.of("a", "b", "c", "d")) {
      NoteKey key = NoteKey.witness(name, SigningKey.generate().publicKey());
      text.append("witness ").append(name).append('\t').append(key).append('\n');
    }
    Policy policy = Policy.parse(text + "group two 2 a b c\ngroup top all two d\nquorum top\n");

    assertThat(reach(policy, Map.of("a", 9, "b", 5, "c", 1, "d", 7))).contains(5);
    assertThat(reach(policy, Map.of("a", 9, "c", 8, "d", 7))).contains(7);
    assertThat(reach(policy, Map.of("a", 9, "d", 7))).isEmpty();
    assertThat(reach(policy, Map.of("a", 9, "b", 9, "c", 9))).isEmpty();
    assertThat(reach(Policy.parse(text + "quorum none"), Map.of("a", 9))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          witness a KEY                             | no quorum line
          quorum a;witness a KEY                    | line 1: no earlier line
          quorum none;quorum none                   | line 2: there is already
          witness a KEY;witness b KEY               | line 2: an earlier line has the same key
          witness none KEY                          | line 1: the name is taken
          witness a KEY;group a any a               | line 2: the name is taken
          witness a KEY;group g 2 a a               | line 2: a member is listed twice
          witness a KEY;group g any a;group h any a | line 3: a member is listed twice
          witness a KEY;group g 0 a                 | line 2: the threshold
          witness a KEY;group g 2 a                 | line 2: the threshold
          group g any g                             | line 1: a member is not defined
          log KEY                                   | line 1: the key is a witness's
          witness a xKEY                            | line 1: a key's id
          witness a a+00000000+BgAA                 | line 1: a key's type is not supported
          witness KEY                               | line 1: write it as
          Quorum none                               | line 1: it does not begin with
          """)
  void aMalformedPolicyIsRefusedWithItsLine(String lines, String cause) {
    String text = lines.replace(';', '\n').replace("KEY", WITNESS.toString());
    assertThatThrownBy(() -> Policy.parse(text)).hasMessageContaining(cause);
  }

  @Test
  void aFileReadsTheSameHoweverItWasSaved() throws IOException {
    TlogProof proof = new TlogProof(ENTRY, 0, List.of(), CHECKPOINT);
    for (byte[] saved : asSaved(CHECKPOINT.toString())) {
      assertThat(Checkpoint.read(file(saved))).isEqualTo(CHECKPOINT);
    }
    for (byte[] saved : asSaved(proof.toString())) {
      assertThat(TlogProof.read(file(saved))).hasToString(proof.toString());
    }
    for (byte[] saved : asSaved("witness a " + WITNESS + " https://a.example\nquorum a\n")) {
      assertThat(Policy.read(file(saved)).witnesses().get(0).url().orElseThrow())
          .hasToString("https://a.example");
    }
  }

  @Test
  void aFileThatCannotBeRestoredIsRefusedWithItsNameAndTheCause() {
    String note = CHECKPOINT.toString();
    Map.of(
            note.getBytes(Charset.forName("windows-1252")),
            "another encoding",
            note.getBytes(UTF_16LE),
            "without a byte-order mark",
            CHECKPOINT.body().getBytes(UTF_8),
            "signatures",
            new byte[0],
            "empty",
            note.repeat(9000).getBytes(UTF_8),
            "1 MiB")
        .forEach(
            (bytes, cause) ->
                assertThatThrownBy(() -> Checkpoint.read(file(bytes)))
                    .hasMessageContainingAll("saved is not a checkpoint", cause));
  }

  @Test
  void aTilesPathHasGroupsOfThreeDigits() {
    assertThat(Tiles.path("0", 5, 256)).isEqualTo("tile/0/005");
    assertThat(Tiles.path("1", 1000, 255)).isEqualTo("tile/1/x001/000.p/255");
    assertThat(Tiles.path("entries", 1234067, 1)).isEqualTo("tile/entries/x001/x234/067.p/1");
  }

  private static Optional<Integer> reach(Policy policy, Map<String, Integer> sizes) {
    return policy.quorum(witness -> Optional.ofNullable(sizes.get(witness.name())));
  }

  private static List<byte[]> asSaved(String text) {
    String windows = text.replace("\n", "\r\n");
    return List.of(
        windows.getBytes(UTF_8),
        ("\uFEFF" + text).getBytes(UTF_8),
        ("\uFEFF" + windows).getBytes(UTF_16LE),
        text.getBytes(UTF_16),
        text.strip().getBytes(UTF_8),
        ("\n" + text.indent(2) + "\n\n").getBytes(UTF_8));
  }

  private Path file(byte[] bytes) throws IOException {
    return Files.write(folder.resolve("saved"), bytes);
  }

  private static Frontier tree() {
    Frontier tree = new Frontier();
    tree.add(Hash.leaf(ENTRY));
    return tree;
  }
}
