package dev.aer1.cli.options;

import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Input;
import dev.aer1.cli.shell.Shell;
import dev.aer1.client.Aer1Client;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A journal server and its token. No option takes the token itself: any user can see arguments. */
public final class ServerOptions {
  private static final Pattern SECRETS = Pattern.compile("aer1[st]_[\\w.-]+");

  @Option(
      names = "--server",
      paramLabel = "URL",
      description = "The journal server. Default: $AER1_SERVER.")
  @Nullable String server;

  @Option(
      names = "--token-file",
      paramLabel = "FILE",
      description =
          "A file that holds the token, or - for standard input. Default: the token in $AER1_TOKEN.")
  @Nullable Input tokenFile;

  /** Hides any token or share link that was typed where a message would repeat it. */
  public static String hideIn(String message) {
    return SECRETS.matcher(message).replaceAll("[REDACTED]");
  }

  public boolean isNamed(Shell shell) {
    return shell.setting(server, "AER1_SERVER").isPresent();
  }

  public Aer1Client client(Shell shell) {
    String url =
        shell
            .setting(server, "AER1_SERVER")
            .orElseThrow(() -> new Failure("name the server with --server or AER1_SERVER"));
    String token =
        tokenFile != null
            ? String.join("\n", tokenFile.readLines(shell))
            : shell
                .variable("AER1_TOKEN")
                .orElseThrow(
                    () ->
                        new Failure("give the server's token in AER1_TOKEN, or with --token-file"));
    return Aer1Client.builder(url).token(token).build();
  }
}
