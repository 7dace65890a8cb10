package dev.aer1.verify.tlog.protocol;

import dev.aer1.verify.tlog.Frontier;
import dev.aer1.verify.tlog.Hash;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Makes and checks the inclusion and consistency proofs of RFC 6962.
 *
 * <p>A proof is a path from one node to the root. All that joins it from the left is in the {@link
 * Frontier} at that node, and all that joins it from the right is made of later leaves. So a prover
 * that kept a frontier reads only the leaves since, and no store of inner hashes is needed.
 */
public final class Proofs {
  private Proofs() {}

  /**
   * Proves that a leaf is in a tree.
   *
   * @param before the tree just before that leaf, which is left as it is
   * @param later the leaves after that leaf, of which it takes as many as reach {@code size}
   */
  public static List<Hash> inclusion(Frontier before, Iterator<Hash> later, long size) {
    if (before.size() >= size) {
      throw new IllegalArgumentException(
          "a tree of size " + size + " has no leaf " + before.size());
    }
    return path(before.size(), 0, new ArrayDeque<>(before.peaks()), later, size);
  }

  /**
   * Proves that many leaves are in a tree, and reads its leaves once for all of them.
   *
   * @param before a tree that has none of them, which is left as it is
   * @param later the leaves since, of which it takes as many as reach {@code size}
   * @return each leaf's path, by its index
   */
  public static Map<Long, List<Hash>> inclusions(
      Frontier before, Iterator<Hash> later, long size, Collection<Long> indexes) {
    NavigableMap<Long, List<Hash>> paths = new TreeMap<>();
    indexes.forEach(index -> paths.put(index, new ArrayList<>()));
    if (!paths.isEmpty()) {
      if (paths.firstKey() < before.size() || paths.lastKey() >= size) {
        throw new IllegalArgumentException("an index is not among the later leaves");
      }
      new Descent(before.size(), before.peaks().iterator(), later, paths).root(0, size);
    }
    return paths;
  }

  /** Goes through a tree from left to right, and adds to each path on the way back up. */
  private record Descent(
      long known,
      Iterator<Hash> peaks,
      Iterator<Hash> later,
      NavigableMap<Long, List<Hash>> paths) {
    Hash root(long from, long to) {
      if (to <= known) {
        return peaks.next();
      } else if (to - from == 1) {
        return later.next();
      }
      long middle = from + Long.highestOneBit(to - from - 1);
      Hash left = root(from, middle);
      Hash right = root(middle, to);
      paths.subMap(from, middle).values().forEach(path -> path.add(right));
      paths.subMap(middle, to).values().forEach(path -> path.add(left));
      return Hash.node(left, right);
    }
  }

  /**
   * Proves that a tree extends an older one.
   *
   * @param old the older tree, which is left as it is
   * @param later the leaves since, of which it takes as many as reach {@code size}
   */
  public static List<Hash> consistency(Frontier old, Iterator<Hash> later, long size) {
    if (old.size() > size) {
      throw new IllegalArgumentException("a tree cannot shrink from " + old.size() + " to " + size);
    } else if (old.size() == 0 || old.size() == size) {
      return List.of();
    }
    Deque<Hash> left = new ArrayDeque<>(old.peaks());
    Hash last = left.removeLast();
    List<Hash> proof = new ArrayList<>(left.isEmpty() ? List.of() : List.of(last));
    int level = Long.numberOfTrailingZeros(old.size());
    proof.addAll(path((old.size() - 1) >> level, level, left, later, size));
    return List.copyOf(proof);
  }

  private static List<Hash> path(
      long index, int level, Deque<Hash> left, Iterator<Hash> later, long size) {
    List<Hash> path = new ArrayList<>();
    long remaining = size - ((index + 1) << level);
    for (long width = 1L << level; !left.isEmpty() || remaining > 0; width <<= 1, index >>= 1) {
      if ((index & 1) == 1) {
        path.add(left.removeLast());
      } else if (remaining > 0) {
        Frontier sibling = new Frontier();
        for (; sibling.size() < width && remaining > 0; remaining--) {
          sibling.add(later.next());
        }
        path.add(sibling.root());
      }
    }
    return List.copyOf(path);
  }

  /** Tells whether a proof puts a leaf at an index of the tree with this size and root. */
  public static boolean includes(long size, Hash root, long index, Hash leaf, List<Hash> proof) {
    if (index < 0 || index >= size) {
      return false;
    }
    Climb climb = new Climb(index, size - 1, leaf);
    return climb.endsAtRoot(proof) && climb.whole.equals(root);
  }

  /** Tells whether a proof shows that the second tree begins with all the leaves of the first. */
  public static boolean consistent(
      long oldSize, Hash oldRoot, long size, Hash root, List<Hash> proof) {
    if (oldSize < 0 || oldSize > size || (oldSize == 0 && !oldRoot.equals(Hash.EMPTY))) {
      return false;
    } else if (oldSize == size) {
      return proof.isEmpty() && oldRoot.equals(root);
    } else if (oldSize == 0 || proof.isEmpty()) {
      return oldSize == 0 && proof.isEmpty();
    }
    boolean complete = Long.bitCount(oldSize) == 1;
    int level = Long.numberOfTrailingZeros(oldSize);
    Climb climb =
        new Climb((oldSize - 1) >> level, (size - 1) >> level, complete ? oldRoot : proof.get(0));
    return climb.endsAtRoot(proof.subList(complete ? 0 : 1, proof.size()))
        && climb.prefix.equals(oldRoot)
        && climb.whole.equals(root);
  }

  /** The walk of RFC 9162, from one node of a level towards the root. */
  private static final class Climb {
    private long index;
    private long last;

    /** The root of the tree that ends with the first node. */
    private Hash prefix;

    private Hash whole;

    Climb(long index, long last, Hash node) {
      this.index = index;
      this.last = last;
      prefix = node;
      whole = node;
    }

    boolean endsAtRoot(List<Hash> siblings) {
      for (Hash sibling : siblings) {
        if (last == 0) {
          return false;
        }
        int levels = 1;
        if ((index & 1) == 1 || index == last) {
          prefix = Hash.node(sibling, prefix);
          whole = Hash.node(sibling, whole);
          levels += Long.numberOfTrailingZeros(index);
        } else {
          whole = Hash.node(whole, sibling);
        }
        index >>= levels;
        last >>= levels;
      }
      return last == 0;
    }
  }
}
