package dev.aer1.canonical;

import static dev.aer1.canonical.Refusals.refused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.google.gson.JsonParser;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.json.JSONObject;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class JavaObjectsTest {
  record Box(Object it) {}

  record Line(String sku, int count, double price) {}

  record Nothing() {}

  /** Jackson itself writes what is in here, because of the annotation. */
  record Shaped(@JsonFormat(pattern = "yyyy") List<Object> it) {}

  enum Colour {
    RED,
    @JsonProperty("green")
    GREEN {}
  }

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
  interface Shape {}

  @JsonTypeName("circle")
  record Circle(int radius) implements Shape {}

  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  record Annotated(
      @JsonProperty("order_id") String id,
      @JsonIgnore String password,
      @JsonFormat(pattern = "dd.MM.yyyy") LocalDate day,
      @JsonSerialize(using = ToStringSerializer.class) long big,
      @JsonUnwrapped(prefix = "line_") Line line,
      @JsonRawValue String raw,
      @JsonAnyGetter Map<String, Object> extra,
      List<Shape> shapes,
      List<String> none,
      String blank,
      Optional<String> absent) {}

  static final class Tags implements Iterable<String> {
    @JsonValue final List<String> tags = List.of("a");

    @Override
    public Iterator<String> iterator() {
      return tags.iterator();
    }
  }

  public static final class Node {
    public Node next;

    public boolean isLast() {
      return next == null;
    }
  }

  public static final class Broken {
    @SuppressWarnings("DoNotCallSuggester")
    public String getPin() {
      throw new IllegalStateException("hunter2");
    }
  }

  private static String canonical(Object value) {
    return new String(Canonicalizer.ofValue(value), UTF_8).replace('"', '\'');
  }

  /** Checks a value alone, and in each kind of place where it can be nested. */
  private static void assertEverywhere(Object value, String expected) {
    assertThat(canonical(value)).isEqualTo(expected);
    assertThat(canonical(new Box(value))).isEqualTo("{'it':" + expected + "}");
    assertThat(canonical(Map.of("k", List.of(value)))).isEqualTo("{'k':[" + expected + "]}");
    assertThat(canonical(new Shaped(List.of(value)))).isEqualTo("{'it':[" + expected + "]}");
  }

  @Test
  void recordsBeansAndContainersAreTheirContent() {
    assertEverywhere(new Line("a", 2, 1.50), "{'count':2,'price':1.5,'sku':'a'}");
    assertEverywhere(new Nothing(), "{}");
    assertEverywhere(new Node(), "{'last':true,'next':null}");
    assertEverywhere(new int[][] {{1}, {}}, "[[1],[]]");
    assertEverywhere(Arrays.asList(Optional.of("x"), Optional.empty(), null), "['x',null,null]");
    assertEverywhere(List.of(OptionalInt.of(1), new AtomicLong(2)), "[1,2]");
    assertEverywhere(Map.of(2, 'c', Colour.GREEN, new char[] {'d'}), "{'2':'c','green':'d'}");
    assertThat(canonical(null)).isEqualTo("null");
  }

  @Test
  void numbersKeepTheDigitsThatTheyPrint() {
    assertEverywhere(
        List.of(0.1f, -0.0, Double.valueOf("2e23"), new BigDecimal("1E+3"), (byte) 7),
        "[0.1,0,2e+23,1000,7]");
    assertEverywhere(new float[] {0.1f}, "[0.1]");
    refused("number", "/price", () -> canonical(new Line("a", 1, Double.NaN)));
    refused("number", "/0", () -> canonical(new float[] {Float.NEGATIVE_INFINITY}));
  }

  @Test
  void everydayValuesAreTheSameOnEveryMachine() {
    assertEverywhere(List.of(Path.of("a.txt"), new File("b.txt")), "['a.txt','b.txt']");
    assertEverywhere(new UUID(0, 1), "'00000000-0000-0000-0000-000000000001'");
    assertEverywhere(Colour.values(), "['RED','green']");
    assertEverywhere(new SQLException("no"), "{'message':'no','type':'java.sql.SQLException'}");
    assertThat(canonical(List.of(Instant.ofEpochSecond(0, 1), Duration.ofMinutes(90))))
        .isEqualTo("['1970-01-01T00:00:00.000000001Z','PT1H30M']");
    assertThat(canonical(new Box(Timestamp.from(Instant.ofEpochSecond(0, 123_456_000)))))
        .isEqualTo("{'it':'1970-01-01T00:00:00.123456Z'}");
    assertThat(canonical(ZonedDateTime.parse("2020-01-02T03:04:05+01:00[Europe/Paris]")))
        .isEqualTo("'2020-01-02T03:04:05+01:00[Europe/Paris]'");
  }

  @Test
  void jacksonsAnnotationsAreHonoured() {
    Annotated annotated =
        new Annotated(
            "o1",
            "hunter2",
            LocalDate.of(2020, 1, 2),
            9007199254740993L,
            new Line("a", 1, 2),
            "[1.0]",
            Map.of("more", true),
            List.of(new Circle(3)),
            List.of(),
            "",
            Optional.empty());

    assertThat(canonical(annotated))
        .isEqualTo(
            "{'big':'9007199254740993','day':'02.01.2020','line_count':1,'line_price':2,"
                + "'line_sku':'a','more':true,'order_id':'o1','raw':[1],"
                + "'shapes':[{'kind':'circle','radius':3}]}");
    assertEverywhere(new Tags(), "['a']");
  }

  @Test
  void treesOfEveryLibraryAreTheirContentAndNotTheirGetters() throws IOException {
    String json = "{\"b\":[1.5,null,true],\"a\":\"x\"}";
    for (Object tree :
        List.of(
            JsonReader.read(json),
            new ObjectMapper().readTree(json),
            JsonMapper.shared().readTree(json),
            JsonParser.parseString(json),
            new JSONObject(json))) {
      assertEverywhere(tree, "{'a':'x','b':[1.5,null,true]}");
    }
  }

  @Test
  void whatATreeWouldPrintAsAStringIsStillRefused() {
    var two = new ObjectMapper().createObjectNode();
    var three = JsonMapper.shared().createObjectNode();

    refused("number", "/n", () -> canonical(two.put("n", Double.NaN)));
    refused("number", "/n", () -> canonical(three.put("n", Double.NaN)));
    refused("unserializable", "/n", () -> canonical(two.put("n", new byte[1])));
    refused("unserializable", "/n", () -> canonical(three.put("n", new byte[1])));
    assertThat(canonical(two.putPOJO("n", new Nothing()))).isEqualTo("{'n':{}}");
    assertThat(canonical(three.putPOJO("n", new Nothing()))).isEqualTo("{'n':{}}");
  }

  @Test
  void theUsersSerializerDecides() throws IOException {
    ObjectMapper mapper =
        new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.UPPER_CAMEL_CASE);

    assertThat(Canonicalizer.ofValue(new Box(1.0), mapper::writeValueAsString))
        .asString()
        .isEqualTo("{\"It\":1}");
  }

  @Test
  void streamsAreRefusedAndLeftUntouched() {
    Stream<Integer> stream = Stream.of(1);
    IntStream ints = IntStream.of(1);
    Iterator<Integer> iterator = List.of(1).iterator();
    Iterable<Integer> lazy = () -> iterator;
    ByteArrayInputStream in = new ByteArrayInputStream(new byte[1]);

    for (Object value : List.of(stream, ints, iterator, lazy, in, new CompletableFuture<>())) {
      refused("unserializable", "", () -> canonical(value));
      refused("unserializable", "/it", () -> canonical(new Box(value)));
      refused("unserializable", "/it/0", () -> canonical(new Shaped(List.of(value))));
      refused("unserializable", "/k", () -> canonical(Map.entry("k", value)));
      refused("unserializable", "", () -> canonical(new AtomicReference<>(value)));
    }

    assertThat(List.of(stream.count(), ints.count())).containsOnly(1L);
    assertThat(iterator.hasNext()).isTrue();
    assertThat(in.available()).isOne();
  }

  @Test
  void keysThatGiveOneNameAreRefused() {
    refused("duplicate_member", "/it/1", () -> canonical(new Box(Map.of(1, 0, "1", 0, "0", 0))));
  }

  @Test
  void aCycleIsRefusedButSharingIsNot() {
    Node node = new Node();
    assertThat(canonical(List.of(node, node))).startsWith("[{'last'");
    node.next = node;
    List<Object> list = new ArrayList<>();
    list.add(new Box(list));

    refused("unserializable", "/next", () -> canonical(node));
    refused("unserializable", "/0/it", () -> canonical(list));
  }

  @Test
  void beansNestUpToTheLimit() {
    Object value = null;
    for (int i = 0; i < 500; i++) {
      value = new Box(value);
    }
    Object deepest = value;

    assertThat(canonical(deepest)).endsWith("null" + "}".repeat(500));
    refused("limit", "/it".repeat(500), () -> canonical(new Box(deepest)));
  }

  @Test
  void aHugeOrEndlessValueIsRefused() {
    AtomicReference<Object> itself = new AtomicReference<>();
    itself.set(itself);

    refused("limit", "", () -> canonical(itself));
    refused("limit", "", () -> canonical(Collections.nCopies(Integer.MAX_VALUE, true)));
    refused("limit", "", () -> canonical(BigInteger.ONE.shiftLeft(1_100_000_000)));
  }

  @Test
  void whatCannotBeReadIsRefusedWithTheCause() {
    assertThat(refused("unserializable", "/it/pin", () -> canonical(new Box(new Broken()))))
        .hasMessageContaining("IllegalStateException")
        .hasMessageNotContaining("hunter2")
        .hasRootCauseMessage("hunter2");
    assertThat(refused("unserializable", "/0", () -> canonical(List.of(new Object()))))
        .hasMessageContaining("no record components, getters or public fields");
  }
}
