package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.testing.Programs.Result;
import dev.aer1.testing.Project;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Follows a guide of the manual on a desk. It runs each line of an {@code sh} block, and expects
 * each line of a {@code text} block in the output before it.
 */
final class Guide {
  private static final Pattern BLOCK = Pattern.compile("```(\\w+)\n(.*?)```", Pattern.DOTALL);
  private static final Pattern COMMAND =
      Pattern.compile("(?:echo '(.*)' \\| )?(\\S+) (.*?)(?: > (\\S+))?");
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|(\\S+)");
  private static final Pattern FILE = Pattern.compile("[\\w/*-]+\\.[a-z-]+");
  private static final List<String> BEFORE_A_PATH = List.of("--dir", "--archive", "keygen");

  /** Does what a block in another language asks of the reader, and returns its output. */
  interface Step {
    String run(String block) throws Exception;
  }

  private final Desk desk;
  private final Map<String, Step> steps = new HashMap<>();
  private final List<String> intact = new ArrayList<>();
  private String text;

  private Guide(String text, Desk desk) {
    this.text = text;
    this.desk = desk;
  }

  static Guide named(String name, Desk desk) throws IOException {
    return new Guide(Files.readString(Project.root().resolve("docs/guides/" + name + ".md")), desk);
  }

  /** Puts a real value in place of an example's. */
  Guide with(String example, String real) {
    assertThat(text).contains(example);
    text = text.replace(example, real);
    return this;
  }

  Guide on(String language, Step step) {
    steps.put(language, step);
    return this;
  }

  /** Expects the exit code 3, and not 0, of the commands that begin so. */
  Guide intact(String command) {
    intact.add(command);
    return this;
  }

  /** Returns the output of each command and step. */
  List<String> follow() throws Exception {
    List<String> outputs = new ArrayList<>();
    for (MatchResult block : BLOCK.matcher(text).results().toList()) {
      String language = block.group(1);
      if (steps.containsKey(language)) {
        outputs.add(steps.get(language).run(block.group(2)));
      }
      for (String line : lines(block.group(2))) {
        if (language.equals("sh")) {
          outputs.add(run(line));
        } else if (language.equals("text")) {
          assertThat(withoutTimes(outputs.get(outputs.size() - 1)))
              .containsSubsequence(withoutTimes(line).split("…"));
        }
      }
    }
    assertThat(outputs).isNotEmpty();
    return outputs;
  }

  /** An indented line continues a quoted text. */
  private static List<String> lines(String block) {
    return block.replaceAll(",\n +", ", ").lines().toList();
  }

  private String run(String line) throws IOException {
    Matcher command = COMMAND.matcher(line);
    assertThat(command.matches()).as(line).isTrue();
    String arguments = command.group(3);
    String out =
        switch (command.group(2)) {
          case "aer1" -> aer1(line, Objects.toString(command.group(1), ""), arguments);
          case "export" -> export(arguments);
          case "curl" -> fetch(arguments);
          default -> throw new AssertionError("the build cannot run: " + line);
        };
    if (command.group(4) != null) {
      desk.write(command.group(4), out);
    }
    return out;
  }

  private String aer1(String line, String input, String arguments) throws IOException {
    List<String> words = new ArrayList<>();
    String previous = "";
    for (MatchResult match : WORD.matcher(arguments).results().toList()) {
      String word = Objects.toString(match.group(1), match.group(2));
      words.addAll(BEFORE_A_PATH.contains(previous) ? List.of(desk.path(word)) : expand(word));
      previous = word;
    }
    Result result = desk.pipe(input, words.toArray(String[]::new));
    assertThat(result.exitCode())
        .as("%s: %s", line, result)
        .isEqualTo(intact.stream().anyMatch(line::startsWith) ? 3 : 0);
    return result.out();
  }

  /** The commands run in this process, so a file's name must lead to the desk. */
  private List<String> expand(String word) throws IOException {
    if (!FILE.matcher(word).matches()) {
      return List.of(word);
    } else if (!word.contains("/*")) {
      return List.of(desk.path(word));
    }
    String[] parts = word.split("/", 2);
    List<String> files = new ArrayList<>();
    try (DirectoryStream<Path> matches =
        Files.newDirectoryStream(desk.folder.resolve(parts[0]), parts[1])) {
      matches.forEach(file -> files.add(file.toString()));
    }
    return files;
  }

  private String export(String assignments) throws IOException {
    for (String assignment : assignments.split(" ", -1)) {
      String[] parts = assignment.split("=", 2);
      desk.environment.put(parts[0], expand(parts[1]).get(0));
    }
    return "";
  }

  private static String fetch(String url) throws IOException {
    assertThat(url).startsWith("http://127.0.0.1:");
    try (InputStream in = URI.create(url).toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static String withoutTimes(String text) {
    return text.replaceAll("\\d{4}-[-\\d]+ [:\\d]+", "TIME");
  }
}
