package dev.aer1.canonical;

import static dev.aer1.canonical.Refusals.refused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a user's serializer does, the result is canonical JSON or a refusal. */
class SerializersTest {
  /** Has one step for each character. */
  @JsonSerialize(using = Player.class)
  record Script(String steps) {}

  static final class Player extends JsonSerializer<Script> {
    @Override
    public void serialize(Script script, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      for (char step : script.steps().toCharArray()) {
        switch (step) {
          case '{' -> out.writeStartObject();
          case '}' -> out.writeEndObject();
          case '[' -> out.writeStartArray();
          case ']' -> out.writeEndArray();
          case '1' -> out.writeNumber(1);
          case '+' -> out.writeString(text(Map.of("other", 2)));
          case '!' -> writeBytesCarelessly(out);
          default -> out.writeFieldName(String.valueOf(step));
        }
      }
    }

    private static void writeBytesCarelessly(JsonGenerator out) throws IOException {
      try {
        out.writeBinary(new byte[1]);
      } catch (RuntimeException swallowed) {
        out.writeNull();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "11", "{", "[1", "]", "[}", "{1}", "{a1}}"})
  void refusesWhatIsNotOneWholeValue(String steps) {
    refused("unserializable", "", () -> Canonicalizer.ofValue(new Script(steps)));
  }

  @Test
  void refusesAValueThatClosesWhatLiesAroundIt() {
    refused("unserializable", "", () -> Canonicalizer.ofValue(List.of(new Script("1]"))));
  }

  @Test
  void leavesOutANameThatGetsNoValue() {
    assertThat(text(new Script("{cb1a1d}"))).isEqualTo("{\"a\":1,\"b\":1}");
  }

  @Test
  void keepsARefusalThatTheSerializerSwallows() {
    refused("unserializable", "/1", () -> Canonicalizer.ofValue(new Script("[1!]")));
  }

  @Test
  void letsASerializerCanonicalizeAnotherValueMeanwhile() {
    assertThat(text(new Script("[1+1]"))).isEqualTo("[1,\"{\\\"other\\\":2}\",1]");
  }

  private static String text(Object value) {
    return new String(Canonicalizer.ofValue(value), UTF_8);
  }
}
