package dev.aer1.cli.hook;

import dev.aer1.canonical.JsonForm;
import dev.aer1.cli.ClassArchive;
import dev.aer1.cli.options.CallOptions;
import dev.aer1.cli.options.WriterOptions;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Input;
import dev.aer1.cli.shell.Shell;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.Keep;
import dev.aer1.journal.LoggedCall;
import java.io.File;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "hook",
    header = "Log a coding agent's tool calls, from its hooks.",
    description =
        "Reads one payload of Claude Code, Cursor, Codex or Gemini CLI on standard input. The"
            + " agent's conversation is the job, unless --job names one, and its end closes it.",
    exitCodeOnInvalidInput = HookCommand.EXIT_CODE,
    footer =
        """

        Outcomes, by agent:
          - Claude Code. Succeeded: PostToolUse, except in the cases below.
            Failed: PostToolUseFailure; a result with an error, success: false or an
            HTTP status from 400. Unknown: a denial by a rule; a command in the
            background or past its time-out; a subagent or monitor that was only
            launched; an exit code that Claude Code excuses, such as grep's 1.
          - Codex. Succeeded: a patch that applied; an MCP result. Failed: an MCP
            result with isError, if Codex sends one. Unknown: every shell command, as
            Codex gives no exit code; a failed patch or MCP call; a denial.
          - Gemini CLI. Succeeded: a command that exited with 0; a subagent that
            reached its goal; another tool's result with no error. Failed: an error,
            an exit code, a signal, a time-out. Unknown: a denial; a command in the
            background; a command whose output was summarized.
          - Cursor. Succeeded: postToolUse, except in the cases below. Failed:
            postToolUseFailure; an exitCode other than 0. Unknown: a shell result in
            JSON with no exitCode; work in the background.
          - Any other. Succeeded: a result with success: true, result_type: "success",
            isError: false or an exit code of 0. Failed: PostToolUseFailure; a result
            that shows an error. Unknown: the rest.

        A payload that names no agent is judged as Claude Code's, unless it has what
        Claude Code never sends: a timestamp, a model, a transcript in another
        program's hidden folder, or a bare text as the result of Bash.

        Claude Code cuts an error text at 10,000 characters, so the commitment is to
        the cut text. An event that exactly repeats the latest one of its call, within
        the job's last megabyte, is recorded once. Without a unique call id, as from
        Gemini CLI, a result is matched to its start by the tool and its file or
        input. If another hook rewrites that command, the job shows both calls, the
        first as unknown.""")
public final class HookCommand implements Action {
  /** Agents take exit code 2 as an order to block the tool. */
  public static final int EXIT_CODE = 1;

  private static final int KEY_WINDOW = 1 << 20;

  @Mixin WriterOptions writer = new WriterOptions();

  @Option(
      names = "--print-config",
      paramLabel = "AGENT",
      description = "Print the settings to paste, for claude, cursor, codex or gemini.")
  @Nullable String configFor;

  @Option(
      names = "--keep",
      paramLabel = "WHAT",
      description =
          "The content to store: all, nothing (the default), or JSON Pointers such as /inputs/command,/error. The rest becomes commitments.")
  @Nullable String keep;

  /**
   * Reads the options that an installed hook has. A hook runs after every tool call, and loading
   * picocli would double its time. Anything else, a mistake included, is left to picocli.
   */
  public static Optional<HookCommand> installed(String... arguments) {
    if (arguments.length % 2 == 0 || !arguments[0].equals("hook")) {
      return Optional.empty();
    }
    HookCommand hook = new HookCommand();
    Set<String> seen = new HashSet<>();
    for (int i = 1; i < arguments.length; i += 2) {
      String value = arguments[i + 1];
      boolean plain = seen.add(arguments[i]) && !value.startsWith("-") && !value.contains("\uFFFD");
      switch (plain ? arguments[i] : "") {
        case "--dir" -> hook.writer.store.directory = value;
        case "--database" -> hook.writer.store.database = value;
        case "--key" -> hook.writer.key.file = value;
        case "--secret" -> hook.writer.key.secretFile = value;
        case "--job" -> hook.writer.job = value;
        case "--issuer" -> hook.writer.signer.issuer = value;
        case "--keep" -> hook.keep = value;
        case "--trust" -> hook.writer.signer.trust.add(value);
        default -> {
          return Optional.empty();
        }
      }
    }
    return Optional.of(hook);
  }

  @Override
  public int run(Shell shell) throws IOException {
    if (configFor != null) {
      printConfig(shell, configFor);
      return 0;
    }
    HookEvent event = Input.STANDARD.read(shell, HookEvent::read);
    if (event.needsAnswer()) {
      shell.println("{}"); // It decides nothing.
      shell.out().flush();
    }
    Optional<String> named = writer.jobId(shell);
    if (event.kind() == HookEvent.Kind.CALL) {
      LoggedCall report = event.report(kept());
      try (Journal journal = writer.journal(shell).keyWindow(KEY_WINDOW).build()) {
        (named.isPresent() ? journal.job(named.get()) : conversation(journal, event)).log(report);
      }
    } else if (event.kind() == HookEvent.Kind.END && named.isEmpty()) {
      try (Journal journal = writer.journal(shell).build()) {
        conversation(journal, event).close();
      }
    }
    return 0;
  }

  private static Job conversation(Journal journal, HookEvent event) {
    Optional<String> agent = event.program();
    return journal.conversation(
        event.conversation(),
        "A conversation in " + agent.orElse("a coding agent"),
        agent.isPresent() ? Map.of("agent", agent.get()) : Map.of());
  }

  private Keep kept() {
    if (keep == null) {
      return Keep.NOTHING;
    }
    // The command printed for Windows lacks the first slash, which Git Bash would take for a
    // path's.
    boolean whole = keep.startsWith("/") || keep.equals("all") || keep.equals("nothing");
    return CallOptions.keep(whole ? keep : "/" + keep);
  }

  private void printConfig(Shell shell, String name) throws IOException {
    Agent agent =
        Agent.named(name)
            .orElseThrow(
                () ->
                    new Failure(
                        "--print-config takes claude, cursor, codex or gemini, not " + name));
    // A fault in the options shows now, and not in a hook whose messages no one reads.
    kept();
    writer.journal(shell).build().close();
    ClassArchive archive = ClassArchive.ofHooks();
    List<String> words = HookInstallation.words(archive, writer, keep, shell);
    String command =
        File.separatorChar == '\\'
            ? HookInstallation.forWindows(agent, words)
            : HookInstallation.forPosix(words);
    archive.make();
    shell.println(JsonForm.pretty(agent.settings(command)));
    shell.note("merge this into " + agent.settingsFile());
  }
}
