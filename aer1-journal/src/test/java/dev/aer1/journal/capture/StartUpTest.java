package dev.aer1.journal.capture;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.Keep;
import dev.aer1.journal.Wire;
import dev.aer1.journal.redact.Rules;
import dev.aer1.model.json.Json;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StartUpTest {
  /** What a hook does with its input. */
  public static final class Hook implements Supplier<String> {
    @Override
    public String get() {
      Capture capture = new Capture(Rules.STANDARD, null);
      return Stream.of(
              capture.name("/tool/name", "run --token pw1"),
              capture.value("/inputs", Wire.of("{\"a\":1}"), Keep.NOTHING),
              capture.value("/outputs", JsonReader.read("[1]"), Keep.NOTHING),
              capture.value("/error", Wire.of("{\"token\":\"pw1\"}"), Keep.ALL))
          .map(captured -> JsonForm.RFC_8785.text(captured.stored()))
          .collect(Collectors.joining(" "));
    }
  }

  @Test
  void wireBytesAndJsonTreesNeedNoDatabind() throws Exception {
    URL[] path =
        Stream.of(Hook.class, Capture.class, JsonForm.class, Json.class, JsonFactory.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
            .toArray(URL[]::new);

    try (URLClassLoader bare = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
      Object hook = bare.loadClass(Hook.class.getName()).getConstructor().newInstance();

      assertThat(((Supplier<?>) hook).get())
          .isEqualTo("\"run --token [REDACTED]\" null null {\"token\":\"[REDACTED]\"}");
    }
  }
}
