package dev.aer1.cli;

import dev.aer1.cli.hook.HookCommand;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import java.io.IOException;
import java.util.Optional;

/** The entry point of {@code aer1.jar}. */
public final class Main {
  private Main() {}

  /** Runs one command and exits with its code. */
  public static void main(String[] arguments) {
    if (arguments.length > 0 && arguments[0].equals("find")) {
      SqliteLoader.startFor(arguments);
    }
    int exitCode = run(Shell.system(), arguments);
    ClassArchive.renewIfUnused();
    System.exit(exitCode);
  }

  // Nothing here may touch picocli: a command that cannot afford its start-up branches off first.
  static int run(Shell shell, String... arguments) {
    Optional<HookCommand> hook = HookCommand.installed(arguments);
    if (hook.isEmpty()) {
      return Commands.run(shell, arguments);
    }
    try {
      return hook.get().run(shell);
    } catch (IOException | RuntimeException | Error thrown) {
      return Failure.report(shell, thrown, HookCommand.EXIT_CODE);
    }
  }
}
