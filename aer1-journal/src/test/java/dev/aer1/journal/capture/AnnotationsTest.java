package dev.aer1.journal.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.aer1.canonical.Canonicalizer;
import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.Withheld;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AnnotationsTest {
  record Line(String sku, float weight) {}

  enum Colour {
    @JsonProperty("green")
    GREEN {}
  }

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
  interface Shape {}

  @JsonTypeName("circle")
  record Circle(int radius) implements Shape {}

  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
  record Everything(
      @JsonProperty("order") String id,
      @JsonFormat(pattern = "dd.MM.yyyy") LocalDate dueDay,
      @JsonSerialize(using = ToStringSerializer.class) long big,
      @JsonUnwrapped(prefix = "line_") Line line,
      @JsonRawValue String raw,
      @JsonAnyGetter Map<String, Object> extra,
      @JsonIgnoreProperties("weight") List<Line> lines,
      List<Shape> shapes,
      Map<Colour, Colour> colours,
      List<String> none,
      String blank,
      Optional<String> absent) {}

  @Test
  void jacksonsAnnotationsApplyAsInTheCanonicalizer() {
    Line line = new Line("a", 0.1f);
    Object value =
        new Everything(
            "o1",
            LocalDate.of(2020, 1, 2),
            Long.MAX_VALUE,
            line,
            "[1]",
            Map.of("more", true),
            List.of(line),
            List.of(new Circle(3)),
            Map.of(Colour.GREEN, Colour.GREEN),
            List.of(),
            "",
            Optional.empty());

    assertThat(Recorded.of(value).text())
        .isEqualTo(new String(Canonicalizer.ofValue(value), UTF_8).replace('"', '\''));
  }

  public static final class Marked {
    private final List<String> ran = new ArrayList<>();
    private final String to = "bo";
    public final Withheld context = Withheld.of("private");
    public final Object tree = JsonReader.read("[1]");

    @JsonProperty("full_name")
    private final String name = "Bo";

    public String to() {
      ran.add("to");
      return to;
    }

    public String getName() {
      ran.add("name");
      return name;
    }

    public int getNextId() {
      ran.add("nextId");
      return 1;
    }

    @JsonProperty
    public int total() {
      ran.add("total");
      return 42;
    }

    @JsonProperty
    @SuppressWarnings("DoNotCallSuggester")
    public int getBroken() {
      throw new IllegalStateException("pw1");
    }
  }

  @Test
  void onlyAMarkedGetterRunsOnceAndItsFailureCostsOnlyItself() {
    Marked marked = new Marked();

    Recorded recorded = Recorded.of(List.of(marked, marked));

    assertThat(marked.ran).containsExactly("total");
    assertThat(recorded.text())
        .startsWith(
            "[{'broken':null,'context':null,'full_name':'Bo','to':'bo','total':42,'tree':[1]},{'broken'");
    assertThat(recorded.summary())
        .contains(
            "/inputs/0 incomplete",
            "/inputs/0/broken unserializable",
            "/inputs/1/context withheld");
    assertThat(recorded.everything())
        .contains("[\"nextId\",\"ran\"]")
        .doesNotContain("pw1", "private");
  }
}
