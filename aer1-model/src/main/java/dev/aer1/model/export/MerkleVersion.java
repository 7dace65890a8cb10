package dev.aer1.model.export;

import dev.aer1.model.FormatException;
import dev.aer1.model.json.JsonObject;

/** What the leaves of a workflow's Merkle tree cover. */
public enum MerkleVersion {
  /** The receipt ids alone. */
  RECEIPT_ID_V0("receipt-id-v0"),
  /** Each step's position and output hash. New workflows use this one. */
  SEQ_OUTPUT_V1("seq-output-v1");

  private final String word;

  MerkleVersion(String word) {
    this.word = word;
  }

  /** Returns the text of {@code merkle_version}. */
  public String word() {
    return word;
  }

  /**
   * Returns the version that a workflow or a bundle declares: the older one if it is silent.
   *
   * @throws FormatException if the version is unknown
   */
  public static MerkleVersion declaredIn(JsonObject record) {
    String declared =
        record.has("merkle_version") ? record.requiredText("merkle_version") : RECEIPT_ID_V0.word;
    for (MerkleVersion version : values()) {
      if (version.word.equals(declared)) {
        return version;
      }
    }
    throw new FormatException("merkle_version", "merkle_version is not a known version");
  }
}
