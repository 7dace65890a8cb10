package dev.aer1.verify.tlog.protocol;

import dev.aer1.model.FormatException;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Hash;
import java.util.List;

/**
 * The body of an {@code add-checkpoint} request (c2sp.org/tlog-witness).
 *
 * @param oldSize the size that the witness last cosigned, or 0
 * @param proof the consistency proof from there
 * @param checkpoint what it is asked to cosign
 */
public record WitnessRequest(long oldSize, List<Hash> proof, Checkpoint checkpoint) {
  private static final String OLD = "old ";
  private static final int MAX_HASHES = 63;

  /** Copies the proof. */
  public WitnessRequest {
    proof = List.copyOf(proof);
  }

  /**
   * Reads what {@link #toString} writes.
   *
   * @throws FormatException if it is no such request
   */
  public static WitnessRequest parse(String body) {
    int split = body.indexOf("\n\n");
    if (!body.startsWith(OLD) || split < 0) {
      throw Text.fault("it is not an old size, a proof, an empty line and a checkpoint");
    }
    List<String> lines = List.of(body.substring(OLD.length(), split).split("\n"));
    if (lines.size() - 1 > MAX_HASHES) {
      throw Text.fault("its proof has more than " + MAX_HASHES + " hashes");
    }
    return new WitnessRequest(
        Text.number(lines.get(0), "its old size"),
        lines.stream().skip(1).map(Hash::parse).toList(),
        Checkpoint.parse(body.substring(split + 2)));
  }

  /** Returns the body. */
  @Override
  public String toString() {
    return OLD + oldSize + "\n" + Text.lines(proof) + "\n" + checkpoint;
  }
}
