package dev.aer1.verify.tlog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.canonical.JsonReader;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.testing.PublicData;
import dev.aer1.verify.tlog.protocol.Proofs;
import dev.aer1.verify.tlog.protocol.Text;
import dev.aer1.verify.tlog.protocol.Tiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Other implementations' trees, notes, proofs and tiles. */
class PublicVectorsTest {
  @Test
  void theRootsOfTheReferenceTreeAreOurs() throws IOException {
    JsonObject vector = (JsonObject) JsonReader.read(text("rfc6962/tree.json"));
    List<String> leaves = strings(vector.array("leaves_hex"));
    List<String> roots = strings(vector.array("roots_hex_by_size"));
    Frontier tree = new Frontier();
    assertThat(tree.root().toBytes()).asHexString().isEqualToIgnoringCase(roots.get(0));
    for (String leaf : leaves) {
      tree.add(Hash.leaf(HexFormat.of().parseHex(leaf)));
      assertThat(tree.root().toBytes())
          .asHexString()
          .isEqualToIgnoringCase(roots.get((int) tree.size()));
    }
  }

  @Test
  void eachInclusionCaseHasItsResult() throws IOException {
    cases(
        "inclusion",
        c ->
            Proofs.includes(
                number(c, "treeSize"),
                hash(c, "root"),
                number(c, "leafIdx"),
                hash(c, "leafHash"),
                proof(c)));
  }

  /** The vectors refuse to start from the empty tree, which witnesses must. */
  @Test
  void eachConsistencyCaseHasItsResult() throws IOException {
    cases(
        "consistency",
        c -> {
          boolean holds =
              Proofs.consistent(
                  number(c, "size1"),
                  hash(c, "root1"),
                  number(c, "size2"),
                  hash(c, "root2"),
                  proof(c));
          return holds && !(number(c, "size1") == 0 && proof(c).isEmpty());
        });
  }

  @Test
  void theNotesOfTheSpecificationAndOfGoVerify() throws IOException {
    NoteKey example = NoteKey.parse(text("notes/c2sp-example.vkey").strip());
    NoteKey go = NoteKey.parse(text("notes/go-sumdb.vkey").strip());
    Checkpoint sumdb = Checkpoint.read(file("notes/go-sumdb.checkpoint"));

    assertThat(Note.parse(text("notes/c2sp-example.note")).isSignedBy(example)).isTrue();
    assertThat(example).hasToString(text("notes/c2sp-example.vkey").strip());
    assertThat(sumdb.origin()).isEqualTo("go.sum database tree");
    assertThat(sumdb.isSignedBy(go)).isTrue();
    assertThat(sumdb.isSignedBy(example)).isFalse();
    assertThat(sumdb.signer(List.of(go.key()))).isEmpty();
  }

  @Test
  void aRealCheckpointNeedsAllSevenOfItsWitnesses() throws IOException {
    Policy policy = Policy.read(file("cosigned/policy"));
    Checkpoint checkpoint = Checkpoint.read(file("cosigned/checkpoint"));

    policy.verify(checkpoint);
    assertThat(checkpoint).hasToString(text("cosigned/checkpoint"));
    assertThat(policy.witnessedAt(checkpoint).orElseThrow().getEpochSecond()).isEqualTo(0x6a5d6d35);
    assertThat(policy.witnesses()).hasSize(7);
    for (Policy.Witness witness : policy.witnesses()) {
      Checkpoint fewer = checkpoint.retaining(line -> !line.names(witness.key()));
      assertThatThrownBy(() -> policy.verify(fewer)).hasMessageContaining("quorum");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"acme", "rekor", "rekor-staging"})
  void aProofFileHoldsForItsEntryAlone(String name) throws IOException {
    TlogProof proof = TlogProof.read(file("proofs/" + name + ".tlog-proof"));
    byte[] entry = Files.readAllBytes(file("proofs/" + name + ".entry"));

    Policy.read(file("proofs/" + name + ".policy")).verify(proof.checkpoint());
    assertThat(proof).hasToString(text("proofs/" + name + ".tlog-proof"));
    assertThat(proof.includes(entry)).isTrue();
    entry[0]++;
    assertThat(proof.includes(entry)).isFalse();
  }

  @Test
  void ourTilesOfTesserasEntriesAreItsOwnAtEverySize(@TempDir Path folder) throws IOException {
    Policy policy = Policy.read(file("tessera-log/policy"));
    ByteBuffer bundle =
        ByteBuffer.wrap(Files.readAllBytes(file("tessera-log/tile/entries/000.p/15")));
    Tiles tiles = new Tiles(folder);
    for (int size = 0; size <= 15; size++) {
      Checkpoint checkpoint = Checkpoint.read(file("tessera-log/checkpoint." + size));
      policy.verify(checkpoint);
      tiles.finish(checkpoint);
      if (bundle.hasRemaining()) {
        byte[] entry = new byte[bundle.getShort()];
        bundle.get(entry);
        tiles.add(entry);
      }
    }
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files.filter(Files::isRegularFile))
          .hasSize(31)
          .allSatisfy(
              ours ->
                  assertThat(ours)
                      .hasSameBinaryContentAs(file("tessera-log/" + folder.relativize(ours))));
    }
  }

  private static void cases(String kind, Predicate<JsonObject> holds) throws IOException {
    // Some numbers need 64 bits, so all are read as text.
    List<String> lines =
        text("rfc6962/" + kind + ".jsonl").replaceAll("\":(\\d+)", "\":\"$1\"").lines().toList();
    assertThat(lines).hasSize(98);
    for (String line : lines) {
      JsonObject vector = (JsonObject) JsonReader.read(line);
      boolean held;
      try {
        held = holds.test(vector);
      } catch (FormatException noHash) {
        held = false;
      }
      assertThat(held).as(line).isEqualTo(!vector.requiredBoolean("wantErr"));
    }
  }

  private static long number(JsonObject vector, String name) {
    return Long.parseUnsignedLong(vector.requiredString(name));
  }

  /**
   * One valid case has a few words for roots, which no {@link Hash} can hold, so they are padded.
   */
  private static Hash hash(JsonObject vector, String name) {
    byte[] bytes = Base64.getDecoder().decode(vector.string(name).orElse(""));
    boolean words = vector.requiredString("file").contains("sizes-are-equal");
    return Hash.parse(Text.base64(words ? Arrays.copyOf(bytes, Hash.LENGTH) : bytes));
  }

  private static List<Hash> proof(JsonObject vector) {
    return strings(vector.array("proof")).stream().map(Hash::parse).toList();
  }

  private static List<String> strings(List<Json> array) {
    return array.stream().map(item -> ((JsonString) item).value()).toList();
  }

  private static Path file(String name) {
    return PublicData.path("vectors/tlog/" + name);
  }

  private static String text(String name) throws IOException {
    return Files.readString(file(name));
  }
}
