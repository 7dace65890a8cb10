package dev.aer1.cli.hook;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.aer1.cli.ClassArchive;
import dev.aer1.cli.options.WriterOptions;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The shell command that runs this very jar as a hook, from any folder and any environment. */
public final class HookInstallation {
  private HookInstallation() {}

  static List<String> words(
      ClassArchive archive, WriterOptions writer, @Nullable String keep, Shell shell) {
    // The JVM's own warnings go to standard output, which an agent reads as instructions.
    List<String> words =
        new ArrayList<>(
            archive.launch("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xlog:disable"));
    words.add("hook");
    words.addAll(writer.store.asArguments(shell));
    words.addAll(writer.key.asArguments(shell));
    writer.jobId(shell).ifPresent(job -> words.addAll(List.of("--job", job)));
    writer.signer.issuer(shell).ifPresent(name -> words.addAll(List.of("--issuer", name)));
    writer
        .signer
        .trustFiles(shell)
        .forEach(file -> words.addAll(List.of("--trust", absolute(file))));
    if (keep != null) {
      words.addAll(List.of("--keep", keep));
    }
    return words;
  }

  /**
   * Any failure exits with 1, also that of a Java that has moved: other codes can block the tool.
   */
  static String forPosix(List<String> words) {
    String command =
        words.stream().map(HookInstallation::quotedForPosix).collect(Collectors.joining(" "));
    // Without a UTF-8 locale, the JVM cannot name a file outside ASCII.
    return (US_ASCII.newEncoder().canEncode(command) ? "" : "LC_ALL=C.UTF-8 ")
        + command
        + " || exit 1";
  }

  /**
   * Agents there use PowerShell, Git Bash or cmd. To PowerShell a command that begins with a quote
   * is a mere string, so the quote opens after the first character, which suits all three.
   */
  public static String forWindows(Agent agent, List<String> words) {
    String java = words.get(0);
    StringBuilder command = new StringBuilder(java.charAt(0) + quotedForWindows(java.substring(1)));
    for (int i = 1; i < words.size(); i++) {
      boolean pointers = words.get(i - 1).equals("--keep") && words.get(i).startsWith("/");
      command.append(' ').append(quotedForWindows(words.get(i).substring(pointers ? 1 : 0)));
    }
    // Gemini CLI always uses PowerShell, and alone takes every code above 1 as a denial.
    return command + (agent == Agent.GEMINI ? "; if (-not $?) { exit 1 }" : "");
  }

  private static String absolute(String path) {
    return Path.of(path).toAbsolutePath().toString();
  }

  private static String quotedForPosix(String word) {
    return word.matches("[\\w@+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  private static String quotedForWindows(String word) {
    // No one way to quote these suits all three shells. PowerShell reads curly quotes as plain
    // ones.
    if (word.matches("(?s).*([\"“”„%$`!\\r\\n].*|\\\\)")) {
      throw new Failure("cannot put this safely into a command: " + word);
    }
    return '"' + word + '"';
  }
}
