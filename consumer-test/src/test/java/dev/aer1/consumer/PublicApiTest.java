package dev.aer1.consumer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.testing.Project;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.module.ModuleDescriptor;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares what each library offers its users with the listing in {@code consumer-test/api}. */
class PublicApiTest {
  private static final Pattern OF_EVERY_OBJECT =
      Pattern.compile(" (toString\\(\\)|hashCode\\(\\)|equals\\(Object\\));");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "aer1-model",
        "aer1-canonical",
        "aer1-verify",
        "aer1-journal",
        "aer1-client",
        "aer1-search",
        "aer1-server",
        "integrations/aer1-mcp",
        "integrations/aer1-postgres",
        "integrations/aer1-langchain4j",
        "integrations/aer1-spring-ai"
      })
  void offersWhatItsListingSays(String folder) throws IOException {
    Path module = Project.root().resolve(folder);
    Path listing = Project.root().resolve("consumer-test/api/" + module.getFileName() + ".txt");
    String api = apiOf(module.resolve("target/classes"));
    if (Boolean.getBoolean("aer1.updateApi")) {
      Files.writeString(listing, api);
    }
    assertThat(listing)
        .as(
            "The public API of %s has changed. If you meant that, run%n"
                + "  mvn test -pl consumer-test -am -Dtest=PublicApiTest"
                + " -Dsurefire.failIfNoSpecifiedTests=false -Daer1.updateApi%n"
                + "and commit the listing",
            module.getFileName())
        .hasContent(api);
  }

  /** Lists the public types of the exported packages by name, each with its members in order. */
  private static String apiOf(Path classes) throws IOException {
    Predicate<Path> exported = exportedFolders(classes);
    List<Path> files;
    try (Stream<Path> all = Files.walk(classes)) {
      files =
          all.filter(file -> file.toString().endsWith(".class") && exported.test(file.getParent()))
              .toList();
    }
    List<String> declarations = javap(files);
    Map<String, String> types = new TreeMap<>();
    for (int i = 0; i < files.size(); i++) {
      types.put(nameOf(classes, files.get(i)), tidy(declarations.get(i)));
    }
    return types.keySet().stream()
        .filter(name -> isPublic(name, types))
        .map(types::get)
        .collect(joining("\n"));
  }

  /** An adapter has no module descriptor, and offers all but its {@code internal} packages. */
  private static Predicate<Path> exportedFolders(Path classes) throws IOException {
    Path descriptor = classes.resolve("module-info.class");
    if (!Files.exists(descriptor)) {
      return folder -> !folder.endsWith("internal");
    }
    Set<Path> folders =
        ModuleDescriptor.read(ByteBuffer.wrap(Files.readAllBytes(descriptor))).exports().stream()
            .filter(export -> !export.isQualified())
            .map(export -> classes.resolve(export.source().replace('.', '/')))
            .collect(Collectors.toSet());
    return folders::contains;
  }

  private static String nameOf(Path classes, Path file) {
    return classes.relativize(file).toString().replace('\\', '/').replace(".class", "");
  }

  private static boolean isPublic(String name, Map<String, String> types) {
    int nested = name.lastIndexOf('$');
    return types.get(name).startsWith("public ")
        && (nested < 0 || isPublic(name.substring(0, nested), types));
  }

  /** Returns each file's declaration, less its closing brace. */
  private static List<String> javap(List<Path> files) {
    String[] arguments =
        Stream.concat(Stream.of("-protected"), files.stream().map(Path::toString))
            .toArray(String[]::new);
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text);
    int exitCode = ToolProvider.findFirst("javap").orElseThrow().run(out, out, arguments);
    assertThat(exitCode).as("javap said: %s", text).isZero();
    return List.of(text.toString().split("}\\R"));
  }

  private static String tidy(String declaration) {
    List<String> lines =
        declaration
            .replaceAll("\\bjava\\.(lang|util)\\.(?=[A-Z])", "")
            .lines()
            .filter(line -> !line.startsWith("Compiled from"))
            .filter(OF_EVERY_OBJECT.asPredicate().negate())
            .toList();
    return Stream.concat(Stream.of(lines.get(0)), lines.stream().skip(1).sorted())
        .collect(joining("\n", "", "\n}\n"));
  }
}
