package dev.aer1.fuzz;

import static dev.aer1.fuzz.Samples.unlessRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Frontier;
import dev.aer1.verify.tlog.Policy;
import dev.aer1.verify.tlog.TlogProof;
import dev.aer1.verify.tlog.protocol.WitnessRequest;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CheckpointsTest {
  private static final Policy POLICY = Policy.parse(Samples.text("witness.policy"));
  private static final TlogProof PROOF = TlogProof.parse(Samples.text("entry.tlog-proof"));
  private static final Checkpoint CHECKPOINT = PROOF.checkpoint();

  static Stream<Arguments> signedTexts() {
    return Samples.seeds(
        PROOF.toString(),
        CHECKPOINT.toString(),
        new WitnessRequest(1, List.of(CHECKPOINT.root()), CHECKPOINT).toString(),
        "1 " + CHECKPOINT.root());
  }

  static Stream<Arguments> policies() {
    return Samples.seeds(Samples.text("witness.policy"), "quorum none\n");
  }

  @MethodSource("signedTexts")
  @FuzzTest
  void aTextIsRefusedOrHasOneSpelling(byte[] input) throws Exception {
    String text = new String(input, UTF_8);

    unlessRefused(() -> Checkpoint.parse(text)).ifPresent(it -> assertThat(it).hasToString(text));
    unlessRefused(() -> Frontier.parse(text)).ifPresent(it -> assertThat(it).hasToString(text));
    unlessRefused(() -> WitnessRequest.parse(text))
        .ifPresent(it -> assertThat(it).hasToString(text));
  }

  @MethodSource("signedTexts")
  @FuzzTest
  void onlyTheTrueEntryAndTreeAreEverProven(byte[] input) throws Exception {
    Optional<TlogProof> read = unlessRefused(() -> TlogProof.parse(new String(input, UTF_8)));
    if (read.isPresent() && accepts(POLICY, read.get().checkpoint())) {
      TlogProof proof = read.get();
      assertThat(proof.checkpoint().body()).isEqualTo(CHECKPOINT.body());
      if (proof.includes(proof.extra())) {
        assertThat(proof.extra()).isEqualTo(PROOF.extra());
        assertThat(proof.index()).isEqualTo(PROOF.index());
      }
    }
  }

  @MethodSource("policies")
  @FuzzTest
  void aPolicyAcceptsACheckpointOnlyIfItHasItsLogAndAWitness(byte[] input) throws Exception {
    Optional<Policy> read = unlessRefused(() -> Policy.parse(new String(input, UTF_8)));
    if (read.isPresent() && accepts(read.get(), CHECKPOINT)) {
      assertThat(read.get().logs()).containsAll(POLICY.logs());
      Checkpoint bare = CHECKPOINT.retaining(line -> line.name().equals(CHECKPOINT.origin()));
      assertThat(accepts(read.get(), bare)).isNotEqualTo(read.get().needsWitnesses());
    }
  }

  private static boolean accepts(Policy policy, Checkpoint checkpoint) throws Exception {
    return unlessRefused(
            () -> {
              policy.verify(checkpoint);
              return checkpoint;
            })
        .isPresent();
  }
}
