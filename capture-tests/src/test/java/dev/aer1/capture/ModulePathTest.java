package dev.aer1.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.testing.Programs;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModulePathTest {
  private static final String MAIN =
      """
      package shop;

      import dev.aer1.canonical.JsonForm;
      import dev.aer1.journal.*;
      import dev.aer1.journal.store.JournalStore;
      import dev.aer1.verify.*;
      import dev.aer1.verify.read.Call;

      public class Main {
        public record Order(int id, String note) {
          public String note() {
            return note.toUpperCase();
          }
        }

        public static void main(String[] arguments) {
          var identity = new Identity(SigningKey.generate(), IssuerSecret.generate());
          var builder = Journal.builder().store(JournalStore.memory()).identity(identity);
          try (Journal journal = builder.issuer("acme").build()) {
            ReceiptingToolWrapper.withoutJob(
                    journal,
                    it -> System.out.print(JsonForm.RFC_8785.text(Call.of(it).payload())))
                .call(Tool.of("look").readOnly(), null, () -> new Order(7, "gift"));
          }
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void anExportedClassGivesItsPlainAccessorsAndAnOpenOneItsFields() throws Exception {
    assertThat(payload("exports shop;"))
        .contains("\"outputs\":{\"id\":7}", "\"omitted\":[\"note\"]");
    assertThat(payload("opens shop to com.fasterxml.jackson.databind;"))
        .contains("\"outputs\":{\"id\":7,\"note\":\"gift\"}");
  }

  private String payload(String directive) throws Exception {
    Path descriptor =
        Files.writeString(
            folder.resolve("module-info.java"),
            "module shop { requires dev.aer1.journal; " + directive + " }");
    Path main = Files.writeString(folder.resolve("Main.java"), MAIN);
    String modules =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(
                it ->
                    it.matches(
                        ".*(aer1-(model|canonical|verify|journal)|fasterxml.jackson|jspecify|slf4j-api|ow2|bouncycastle).*"))
            .collect(Collectors.joining(File.pathSeparator));
    String out = folder.resolve("out").toString();
    String[] javac = {"-p", modules, "-d", out, descriptor.toString(), main.toString()};
    assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, javac))
        .isZero();
    Programs.Result result =
        Programs.run(
            Programs.java("-p", modules + File.pathSeparator + out, "-m", "shop/shop.Main"));
    return result.out() + result.err();
  }
}
