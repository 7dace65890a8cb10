package dev.aer1.verify.tlog;

import dev.aer1.model.FormatException;
import dev.aer1.verify.tlog.protocol.Text;
import java.util.ArrayList;
import java.util.List;

/**
 * The right edge of a growing RFC 6962 tree: one hash for each bit that is set in its size. That is
 * enough to add leaves and to give the root, so a log of any length streams through it. Not
 * thread-safe.
 */
public final class Frontier {
  /** The roots of the complete subtrees, the largest first. */
  private final List<Hash> peaks = new ArrayList<>();

  private long size;

  /** Starts an empty tree. */
  public Frontier() {}

  /**
   * Resumes from what {@link #toString} wrote. Compare its {@link #root} with one that you trust.
   *
   * @throws FormatException if the text is no frontier
   */
  public static Frontier parse(String saved) {
    String[] words = saved.split(" ", Long.SIZE + 1);
    Frontier tree = new Frontier();
    tree.size = Text.number(words[0], "a tree's size");
    if (words.length - 1 != Long.bitCount(tree.size)) {
      throw Text.fault("the saved hashes are not those of a tree of size " + tree.size);
    }
    for (int i = 1; i < words.length; i++) {
      tree.peaks.add(Hash.parse(words[i]));
    }
    return tree;
  }

  /** Adds a leaf, by its {@link Hash#leaf}. */
  public void add(Hash leaf) {
    Hash peak = leaf;
    for (long carry = size++; (carry & 1) == 1; carry >>= 1) {
      peak = Hash.node(peaks.remove(peaks.size() - 1), peak);
    }
    peaks.add(peak);
  }

  /** Returns the number of leaves. */
  public long size() {
    return size;
  }

  /** Returns the root of the tree as it is now. */
  public Hash root() {
    Hash root = peaks.isEmpty() ? Hash.EMPTY : peaks.get(peaks.size() - 1);
    for (int i = peaks.size() - 2; i >= 0; i--) {
      root = Hash.node(peaks.get(i), root);
    }
    return root;
  }

  /** Returns a tree that grows apart from this one. */
  public Frontier copy() {
    Frontier copy = new Frontier();
    copy.size = size;
    copy.peaks.addAll(peaks);
    return copy;
  }

  /** Returns the roots of the complete subtrees, the largest first. */
  public List<Hash> peaks() {
    return List.copyOf(peaks);
  }

  /** Returns the size and the hashes on one line, with a space between each two. */
  @Override
  public String toString() {
    StringBuilder saved = new StringBuilder().append(size);
    for (Hash peak : peaks) {
      saved.append(' ').append(peak);
    }
    return saved.toString();
  }
}
