package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.cli.admin.CopyCommand;
import dev.aer1.cli.admin.KeygenCommand;
import dev.aer1.cli.admin.LedgerCommand;
import dev.aer1.cli.admin.PubkeyCommand;
import dev.aer1.cli.admin.ServeCommand;
import dev.aer1.cli.admin.TokenCommand;
import dev.aer1.cli.gateway.GatewayCommand;
import dev.aer1.cli.hook.HookCommand;
import dev.aer1.cli.publish.AnchorCommand;
import dev.aer1.cli.publish.PublishCommand;
import dev.aer1.cli.read.AuditCommand;
import dev.aer1.cli.read.CanonicalizeCommand;
import dev.aer1.cli.read.ConsoleCommand;
import dev.aer1.cli.read.DiscloseCommand;
import dev.aer1.cli.read.ExportCommand;
import dev.aer1.cli.read.FindCommand;
import dev.aer1.cli.read.ListCommand;
import dev.aer1.cli.read.ReportCommand;
import dev.aer1.cli.read.ShowCommand;
import dev.aer1.cli.read.VerifyCommand;
import dev.aer1.cli.remove.EraseCommand;
import dev.aer1.cli.remove.RetireCommand;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Input;
import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.write.CheckpointCommand;
import dev.aer1.cli.write.CloseCommand;
import dev.aer1.cli.write.ExecCommand;
import dev.aer1.cli.write.LogCommand;
import dev.aer1.client.internal.EnvironmentProxies;
import java.net.ProxySelector;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** Finds the command that was asked for, parses its arguments and runs it. */
@Command(
    name = "aer1",
    synopsisSubcommandLabel = "COMMAND",
    description = "Records AI agents' tool calls as signed AER-1 receipts, and verifies them.",
    footer = "%nRun 'aer1 COMMAND --help' for a command's options.")
final class Commands {
  /** In the order of the help. Each is annotated with its name. */
  private static final List<Class<? extends Action>> ALL =
      List.of(
          KeygenCommand.class,
          PubkeyCommand.class,
          ExecCommand.class,
          LogCommand.class,
          HookCommand.class,
          GatewayCommand.class,
          CloseCommand.class,
          CheckpointCommand.class,
          AnchorCommand.class,
          ListCommand.class,
          FindCommand.class,
          ShowCommand.class,
          ConsoleCommand.class,
          VerifyCommand.class,
          AuditCommand.class,
          ReportCommand.class,
          ExportCommand.class,
          DiscloseCommand.class,
          PublishCommand.class,
          EraseCommand.class,
          RetireCommand.class,
          CopyCommand.class,
          LedgerCommand.class,
          ServeCommand.class,
          TokenCommand.class,
          CanonicalizeCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private Commands() {}

  static int run(Shell shell, String... arguments) {
    int exitCodeOnFailure = Failure.EXIT_CODE;
    try {
      CommandLine root = new CommandLine(new Commands());
      CommandLine chosen = addSubcommands(root, arguments.length == 0 ? "" : arguments[0]);
      // Options that are put before 'hook' by mistake must not block an agent's tool either.
      boolean misplacedHook = chosen.equals(root) && List.of(arguments).contains("hook");
      exitCodeOnFailure =
          misplacedHook ? HookCommand.EXIT_CODE : chosen.getCommandSpec().exitCodeOnInvalidInput();
      try {
        parse(root, arguments);
        return execute(shell, root, chosen);
      } finally {
        shell.out().flush();
      }
    } catch (Exception | Error thrown) {
      return Failure.report(shell, thrown, exitCodeOnFailure);
    }
  }

  /** Reflecting on a command costs start-up time, so all are added only for the overview. */
  private static CommandLine addSubcommands(CommandLine root, String name) {
    for (Class<? extends Action> type : ALL) {
      if (type.getAnnotation(Command.class).name().equals(name)) {
        CommandLine chosen = new CommandLine(type);
        root.addSubcommand(chosen);
        return chosen;
      }
    }
    ALL.forEach(root::addSubcommand);
    return root;
  }

  private static void parse(CommandLine root, String[] arguments) {
    requireUndamaged(arguments);
    try {
      // An argument such as curl's @body.json is the user's text, not a file of more arguments.
      root.setExpandAtFiles(false);
      root.setCaseInsensitiveEnumValuesAllowed(true);
      root.registerConverter(Input.class, Input::new).parseArgs(arguments);
    } catch (ParameterException e) {
      CommandSpec command = e.getCommandLine().getCommandSpec();
      String fault = String.valueOf(e.getMessage()).replaceFirst("^Error: ", "");
      if (e instanceof CommandLine.UnmatchedArgumentException unmatched) {
        List<String> similar = unmatched.getSuggestions();
        if (command.parent() == null && !unmatched.isUnknownOption()) {
          fault = "there is no command '" + unmatched.getUnmatched().get(0) + "'";
        }
        fault += similar.isEmpty() ? "" : " (did you mean '" + similar.get(0) + "'?)";
      }
      throw new Failure(fault + ". Run '" + command.qualifiedName() + " --help'.", e);
    }
  }

  /** The JVM decodes arguments by the locale. To go on would run or record something else. */
  private static void requireUndamaged(String[] arguments) {
    for (String argument : arguments) {
      if (argument.indexOf('\uFFFD') >= 0) {
        throw new Failure(
            "an argument is not text in this locale's encoding: "
                + argument
                + ". Use UTF-8, with a locale such as LC_ALL=C.UTF-8.");
      }
    }
  }

  private static int execute(Shell shell, CommandLine root, CommandLine chosen) throws Exception {
    boolean help = root.isUsageHelpRequested() || chosen.isUsageHelpRequested();
    if (root.isVersionHelpRequested()) {
      String version = Commands.class.getPackage().getImplementationVersion();
      shell.println("aer1 " + Objects.requireNonNullElse(version, "(not packaged)"));
      return 0;
    } else if (!help && chosen.getCommand() instanceof Action action) {
      if (shell.isSystem()) {
        ProxySelector.setDefault(
            new EnvironmentProxies(shell::variable, ProxySelector.getDefault()));
      }
      return action.run(shell);
    }
    chosen.getCommandSpec().usageMessage().sortOptions(false).sortSynopsis(false);
    String usage = chosen.getUsageMessage(shell.terminal().colour() ? Ansi.ON : Ansi.OFF);
    (help ? shell.out() : shell.err()).write(usage.getBytes(UTF_8));
    return help ? 0 : Failure.EXIT_CODE;
  }
}
