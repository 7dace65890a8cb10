package dev.aer1.cli.options;

import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** For a command that runs another: all from its first plain argument on belongs to that one. */
public final class StopAtCommand implements CommandLine.IModelTransformer {
  @Override
  public CommandSpec transform(CommandSpec command) {
    command.parser().stopAtPositional(true);
    return command;
  }
}
