package dev.aer1.verify.audit.check;

import dev.aer1.model.Anchor;
import dev.aer1.verify.audit.WitnessAnswer;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.tlog.Checkpoint;
import java.util.List;
import java.util.stream.Stream;

/**
 * What is offered for one ledger besides the caller's own checkpoints. None of it is checked yet.
 *
 * @param answers from witnesses who were asked now
 * @param cosigned checkpoints that lie in the store with cosignatures
 * @param stamps checkpoints that lie in the store with a timestamp
 * @param replaced how later ledgers name this one
 */
public record OutsideEvidence(
    List<WitnessAnswer> answers,
    List<Checkpoint> cosigned,
    List<Stamp> stamps,
    List<LedgerEntry.Replaced> replaced) {
  public static final OutsideEvidence NONE =
      new OutsideEvidence(List.of(), List.of(), List.of(), List.of());

  /** A token on the SHA-256 of a checkpoint's text. */
  public record Stamp(Checkpoint checkpoint, Anchor.Timestamp token) {}

  /** Returns the sizes of the trees that it speaks of. */
  Stream<Long> sizes() {
    Stream<Checkpoint> checkpoints =
        Stream.of(
                answers.stream().flatMap(answer -> answer.checkpoint().stream()),
                cosigned.stream(),
                stamps.stream().map(Stamp::checkpoint))
            .flatMap(some -> some);
    return Stream.concat(
        checkpoints.map(Checkpoint::size), replaced.stream().map(LedgerEntry.Replaced::size));
  }
}
