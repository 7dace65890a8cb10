package dev.aer1.cli.read;

import dev.aer1.canonical.Canonicalizer;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Input;
import dev.aer1.cli.shell.Shell;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "canonicalize",
    header = "Print JSON in RFC 8785 form.",
    description = "Writes the exact bytes, with no line break after them.")
public final class CanonicalizeCommand implements Action {
  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description = "Up to 64 MiB of JSON. Default: standard input.")
  Input input = Input.STANDARD;

  @Override
  public int run(Shell shell) throws IOException {
    byte[] canonical = input.read(shell, Canonicalizer::ofBytes);
    shell.out().write(canonical);
    return 0;
  }
}
