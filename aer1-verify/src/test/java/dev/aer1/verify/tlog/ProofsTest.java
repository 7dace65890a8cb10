package dev.aer1.verify.tlog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.model.FormatException;
import dev.aer1.verify.tlog.protocol.Proofs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ProofsTest {
  private static final int LARGEST = 100;
  private static final Hash OTHER = Hash.leaf(new byte[0]);
  private static final List<Hash> LEAVES =
      IntStream.range(0, LARGEST).mapToObj(i -> Hash.leaf(("leaf " + i).getBytes(UTF_8))).toList();
  private static final List<Frontier> TREES =
      IntStream.rangeClosed(0, LARGEST).mapToObj(ProofsTest::tree).toList();
  private static final List<Hash> ROOTS = TREES.stream().map(Frontier::root).toList();

  @Test
  void everyRootIsThatOfTheRecursiveDefinition() {
    for (int size = 1; size <= LARGEST; size++) {
      assertThat(ROOTS.get(size)).isEqualTo(root(LEAVES.subList(0, size)));
    }
  }

  @Test
  void aSavedTreeGrowsOnAsIfItHadNeverStopped() {
    for (int size = 0; size < LARGEST; size++) {
      Frontier resumed = Frontier.parse(TREES.get(size).toString());
      resumed.add(LEAVES.get(size));
      assertThat(resumed).hasToString(TREES.get(size + 1).toString());
    }
    assertThatThrownBy(() -> Frontier.parse("3 " + OTHER)).isInstanceOf(FormatException.class);
  }

  @Test
  void provesManyLeavesInOnePassAsItProvesEach() {
    for (int size = 1; size <= 40; size++) {
      for (int from = 0; from < size; from++) {
        List<Long> indexes = LongStream.range(from, size).filter(i -> i % 3 != 1).boxed().toList();
        Map<Long, List<Hash>> paths =
            Proofs.inclusions(TREES.get(from), LEAVES.listIterator(from), size, indexes);
        for (long index : indexes) {
          int i = (int) index;
          assertThat(paths.get(index))
              .isEqualTo(Proofs.inclusion(TREES.get(i), LEAVES.listIterator(i + 1), size));
        }
      }
    }
  }

  @Test
  void everyInclusionProofHoldsAndEveryCorruptedOneFails() {
    for (int n = 1; n <= LARGEST; n++) {
      for (int i = 0; i < n; i++) {
        int size = n;
        int index = i;
        Hash root = ROOTS.get(size);
        Hash leaf = LEAVES.get(index);
        List<Hash> proof = Proofs.inclusion(TREES.get(index), LEAVES.listIterator(index + 1), size);

        holdsOnlyAsItIs(proof, path -> Proofs.includes(size, root, index, leaf, path));
        assertThat(
                Proofs.includes(size, OTHER, index, leaf, proof)
                    || Proofs.includes(size, root, index, OTHER, proof)
                    || Proofs.includes(size, root, index + 1, leaf, proof)
                    || Proofs.includes(size, root, index - 1, leaf, proof))
            .isFalse();
      }
    }
  }

  @Test
  void everyConsistencyProofHoldsAndEveryCorruptedOneFails() {
    for (int n = 0; n <= LARGEST; n++) {
      for (int m = 0; m <= n; m++) {
        int size = n;
        int old = m;
        Hash root = ROOTS.get(size);
        Hash oldRoot = ROOTS.get(old);
        List<Hash> proof = Proofs.consistency(TREES.get(old), LEAVES.listIterator(old), size);

        holdsOnlyAsItIs(proof, path -> Proofs.consistent(old, oldRoot, size, root, path));
        assertThat(Proofs.consistent(old, OTHER, size, root, proof)).isFalse();
        assertThat(Proofs.consistent(old, oldRoot, size, OTHER, proof))
            .isEqualTo(old == 0 && size > 0);
        assertThat(Proofs.consistent(size, root, old, oldRoot, proof)).isEqualTo(old == size);
      }
    }
  }

  private static void holdsOnlyAsItIs(List<Hash> proof, Predicate<List<Hash>> holds) {
    List<List<Hash>> corrupted = new ArrayList<>();
    for (int i = 0; i <= proof.size(); i++) {
      corrupted.add(spliced(proof, i, i, List.of(OTHER)));
      if (i < proof.size()) {
        corrupted.add(spliced(proof, i, i + 1, List.of(OTHER)));
        corrupted.add(spliced(proof, i, i + 1, List.of()));
      }
    }
    assertThat(holds.test(proof)).isTrue();
    assertThat(corrupted.stream().filter(holds).count()).isZero();
  }

  private static List<Hash> spliced(List<Hash> proof, int from, int to, List<Hash> instead) {
    List<Hash> changed = new ArrayList<>(proof);
    changed.subList(from, to).clear();
    changed.addAll(from, instead);
    return changed;
  }

  private static Frontier tree(int size) {
    Frontier tree = new Frontier();
    LEAVES.subList(0, size).forEach(tree::add);
    return tree;
  }

  private static Hash root(List<Hash> leaves) {
    int split = Integer.highestOneBit(leaves.size() - 1);
    return split == 0
        ? leaves.get(0)
        : Hash.node(root(leaves.subList(0, split)), root(leaves.subList(split, leaves.size())));
  }
}
