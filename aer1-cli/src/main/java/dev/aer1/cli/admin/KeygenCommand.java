package dev.aer1.cli.admin;

import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.shell.Text;
import dev.aer1.verify.Identity;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "keygen",
    header = "Make a signing key.",
    description = "Writes NAME.key, NAME.pub and NAME.secret, and never overwrites one.")
public final class KeygenCommand implements Action {
  @Parameters(paramLabel = "NAME", description = "The files' path, without an ending.")
  String name = "";

  @Override
  public int run(Shell shell) throws IOException {
    String stem = name.endsWith(".key") ? name.substring(0, name.length() - ".key".length()) : name;
    if (stem.isEmpty() || stem.endsWith("/") || stem.endsWith(File.separator)) {
      throw new Failure("NAME needs a file name, such as keys/acme");
    }
    Identity identity = Identity.create(Path.of(stem + ".key"));
    String shown = Text.safe(stem);
    shell.println(shown + ".key     signs receipts; keep it private");
    shell.println(
        shown + ".secret  salts commitments; keep it private, and keep it when the key changes");
    shell.println(shown + ".pub     verifies receipts; give it to whoever checks them");
    shell.println("key id: " + identity.key().publicKey().id());
    return 0;
  }
}
