package dev.aer1.cli.admin;

import dev.aer1.cli.options.KeyOptions;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Shell;
import dev.aer1.verify.VerifyingKey;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "pubkey",
    header = "Print a key's public half.",
    description = "Prints a trust file in PEM. For a key in Vault, it holds every version.")
public final class PubkeyCommand implements Action {
  @Mixin KeyOptions key = new KeyOptions();

  @Override
  public int run(Shell shell) throws IOException {
    for (VerifyingKey version : key.signer(shell).versions()) {
      shell.println(version.toPem().strip());
    }
    return 0;
  }
}
