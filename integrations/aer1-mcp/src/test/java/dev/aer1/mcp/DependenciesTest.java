package dev.aer1.mcp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The command line has no SDK at all, and Spring AI brings one without the modern packages. */
class DependenciesTest {
  @Test
  void theWirePackageNamesNoTypeOfTheSdk() throws Exception {
    assertThat(classesNaming("io/modelcontextprotocol/")).isNotEmpty().noneMatch(this::isWire);
    assertThat(classesNaming("reactor/")).isNotEmpty().noneMatch(this::isWire);
  }

  @Test
  void onlyTheModernAdaptersNameTheModernPackages() throws Exception {
    assertThat(classesNaming("io/modelcontextprotocol/modern/"))
        .isNotEmpty()
        .allMatch(file -> file.getFileName().toString().startsWith("Modern"));
  }

  private boolean isWire(Path file) {
    return file.getParent().endsWith("wire") || file.getParent().endsWith("reply");
  }

  private static List<Path> classesNaming(String prefix) throws Exception {
    Path classes = Path.of(McpReceipts.class.getResource("McpReceipts.class").toURI()).getParent();
    List<Path> found = new ArrayList<>();
    try (Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (Files.readString(file, ISO_8859_1).contains(prefix)) {
          found.add(file);
        }
      }
    }
    return found;
  }
}
