package dev.aer1.journal.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.aer1.journal.Keep;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ObjectGraphsTest {
  /** Counts the calls of all its methods. */
  public static class Node {
    private final transient AtomicInteger calls;
    private final int id;
    final List<Object> links = new ArrayList<>();

    Node(int id, AtomicInteger calls) {
      this.id = id;
      this.calls = calls;
    }

    public int getId() {
      calls.incrementAndGet();
      return id;
    }

    public List<Object> links() {
      calls.incrementAndGet();
      return links;
    }

    public Node getFresh() {
      return new Node(calls.incrementAndGet(), calls);
    }

    @Override
    public String toString() {
      return "call " + calls.incrementAndGet();
    }

    @Override
    public boolean equals(Object other) {
      return calls.incrementAndGet() < 0;
    }

    @Override
    public int hashCode() {
      return calls.incrementAndGet();
    }
  }

  /** Has one getter that may run, which counts how often the object is read. */
  public static final class MarkedNode extends Node {
    private transient int reads;

    MarkedNode(int id, AtomicInteger calls) {
      super(id, calls);
    }

    @JsonProperty
    public int getReads() {
      return ++reads;
    }
  }

  @Property(seed = "3", tries = 100)
  void captureCallsNoCounterReadsEachObjectOnceAndStaysWithinItsBudget(
      @ForAll @IntRange(min = 1, max = 40) int size,
      @ForAll @IntRange(max = 6) int links,
      @ForAll boolean cycles,
      @ForAll boolean keeps,
      @ForAll Random random) {
    AtomicInteger calls = new AtomicInteger();
    List<Node> nodes = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      nodes.add(random.nextInt(4) == 0 ? new MarkedNode(i, calls) : new Node(i, calls));
    }
    for (int i = 0; i < size; i++) {
      for (int n = cycles || i > 0 ? random.nextInt(links + 1) : 0; n > 0; n--) {
        nodes.get(i).links.add(held(nodes.get(random.nextInt(cycles ? size : i)), random));
      }
    }

    Recorded recorded =
        Recorded.of(
            Map.of("graph", nodes, "rest", List.of("kept")), keeps ? Keep.ALL : Keep.NOTHING);

    assertThat(calls).hasValue(0);
    assertThat(
            nodes.stream().filter(node -> node instanceof MarkedNode it && it.reads != 1).count())
        .isZero();
    assertThat(recorded.everything().getBytes(UTF_8).length).isLessThan(Weights.LIMIT);
    assertThat(recorded.text()).endsWith(keeps ? "'rest':['kept']}" : "null");
  }

  private static Object held(Node node, Random random) {
    IdentityHashMap<Object, Object> byNode = new IdentityHashMap<>();
    byNode.put(node, 1);
    List<Object> holders =
        List.of(node, node, Optional.of(node), new Node[] {node}, Map.of("k", node), byNode);
    return holders.get(random.nextInt(holders.size()));
  }

  @Test
  void objectsThatAllReferToEachOtherAreEachToldOnceAndThenOutlined() {
    List<Node> nodes =
        IntStream.range(0, 10).mapToObj(i -> new Node(i, new AtomicInteger())).toList();
    nodes.forEach(node -> node.links.addAll(nodes));

    Recorded recorded = Recorded.of(nodes);

    assertThat(recorded.text().split("links", -1)).hasSize(11);
    assertThat(recorded.text()).endsWith("{'id':8},{'id':9}]");
    assertThat(recorded.as("/inputs/9")).containsExactly("incomplete");
    assertThat(recorded.as("/inputs/0/links/0")).containsExactly("unserializable");
  }

  record Pair(Object left, Object right) {}

  /** Its author has marked a method that never runs out of new objects. */
  static final class Branching {
    @JsonProperty
    Object getHalves() {
      return List.of(Collections.nCopies(1000, 0), new Branching(), new Branching());
    }
  }

  @Test
  void aHugePartCostsNoOther() {
    Object shared = 0;
    for (int i = 0; i < 90; i++) {
      shared = new Pair(shared, shared);
    }
    for (Object huge :
        List.of(
            shared,
            new Branching(),
            Collections.nCopies(Integer.MAX_VALUE, ""),
            Collections.nCopies(100_000, Collections.nCopies(50, 0)),
            BigInteger.ONE.shiftLeft(200_000_000))) {
      Map<String, Object> value =
          new TreeMap<>(
              Map.of("a", Map.of("id", "first"), "huge", huge, "z", Map.of("id", "last")));

      Recorded recorded = Recorded.of(value);

      JsonObject stored = (JsonObject) recorded.stored();
      assertThat(stored.object("a").get("id")).isEqualTo(new JsonString("first"));
      assertThat(stored.object("z").get("id")).isEqualTo(new JsonString("last"));
      assertThat(recorded.summary()).anyMatch(mark -> mark.matches("/inputs/huge.* oversize"));
    }
  }
}
