package dev.aer1.verify.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.aer1.canonical.Sha256;
import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.export.MerkleVersion;
import dev.aer1.model.export.Workflow;
import dev.aer1.model.internal.Syntax;
import dev.aer1.verify.check.Code;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Computes a workflow's section 8 root from its steps, one at a time, in memory that grows with the
 * logarithm of their count. Not thread-safe.
 */
public final class MerkleTree {
  private final MerkleVersion version;

  // For each bit set in the count, the root of the full subtree of that height.
  private final byte[][] subtrees = new byte[Long.SIZE][];
  private long count;

  /** Starts a tree with no leaves. */
  public MerkleTree(MerkleVersion version) {
    this.version = requireNonNull(version);
  }

  /** Adds the next step. */
  public void add(Workflow.Step step) {
    add(step.receiptId(), step.outputHash());
  }

  /**
   * Adds the next step.
   *
   * @param outputHash its output hash, with or without {@code sha256:}
   * @throws FormatException if the version needs the output hash and there is none
   */
  public void add(String receiptId, @Nullable String outputHash) {
    byte[] node = Sha256.of(leaf(receiptId, outputHash).getBytes(UTF_8));
    int height = 0;
    for (; hasSubtree(height); height++) {
      node = Sha256.of(subtrees[height], node);
    }
    subtrees[height] = node;
    count++;
  }

  /** Returns the root of the steps so far, as bare hex. */
  public String root() {
    if (count == 0) {
      return Sha256.hex(new byte[0]);
    }
    int lowest = Long.numberOfTrailingZeros(count);
    byte[] node = subtrees[lowest];
    for (int height = lowest; 1L << height < count; height++) {
      // The last node of a level that has no left neighbour is paired with itself.
      node = Sha256.of(height > lowest && hasSubtree(height) ? subtrees[height] : node, node);
    }
    return HexFormat.of().formatHex(node);
  }

  private boolean hasSubtree(int height) {
    return ((count >> height) & 1) == 1;
  }

  private String leaf(String receiptId, @Nullable String outputHash) {
    if (version == MerkleVersion.RECEIPT_ID_V0) {
      return receiptId;
    }
    if (outputHash == null) {
      throw Code.OUTPUT_HASH.broken("missing output_hash: a " + version.word() + " leaf needs it");
    }
    return (count + 1) + ":" + Syntax.bareDigest(Members.OUTPUT_HASH, outputHash);
  }
}
