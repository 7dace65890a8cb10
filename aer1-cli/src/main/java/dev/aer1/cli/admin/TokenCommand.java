package dev.aer1.cli.admin;

import static java.util.Objects.requireNonNull;

import dev.aer1.cli.options.StoreOptions;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.server.Token;
import dev.aer1.server.Tokens;
import dev.aer1.verify.Trust;
import dev.aer1.verify.VerifyingKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "token",
    header = "Manage who may write to the server.",
    description = {
      "A change holds for running servers at once.",
      "",
      "  create NAME           prints a new token, which cannot be shown again",
      "  trust NAME            adds keys under which the token may publish",
      "  witness NAME          lets it have one more ledger witnessed",
      "  allow-unpublish NAME  lets it delete its jobs, which a new token cannot",
      "  deny-unpublish NAME   takes that right away",
      "  rotate NAME           prints a new secret, and stops the old one",
      "  revoke NAME           refuses the token from now on",
      "  list                  shows the tokens"
    },
    footer =
        """

        NAME is up to 32 of a-z, 0-9 and -, and shows in the URLs of public jobs.
        Rotating keeps a token's jobs, keys, rights and links, and undoes a
        revocation. Tokens begin with aer1t_ and share links with aer1s_; standard
        redaction removes both from receipts.""")
public final class TokenCommand implements Action {
  enum Verb {
    CREATE,
    TRUST,
    WITNESS,
    ALLOW_UNPUBLISH,
    DENY_UNPUBLISH,
    ROTATE,
    REVOKE,
    LIST;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  @Parameters(index = "0", paramLabel = "ACTION", description = "One of the above.")
  Verb verb = Verb.LIST;

  @Parameters(index = "1", arity = "0..1", paramLabel = "NAME", description = "The token's name.")
  @Nullable String name;

  @Mixin StoreOptions store = new StoreOptions();

  @Option(
      names = "--trust",
      paramLabel = "FILE",
      description =
          "With create or trust: public keys whose jobs the token may publish, and whose ledger is witnessed.")
  List<Path> trust = new ArrayList<>();

  @Option(
      names = "--origin",
      paramLabel = "ORIGIN",
      description = "With witness: the first line of the ledger's checkpoint.")
  @Nullable String origin;

  @Option(
      names = "--hide",
      description = "With revoke: also take down the token's share links and public jobs.")
  boolean hide;

  @Override
  public int run(Shell shell) throws IOException {
    if (hide && verb != Verb.REVOKE) {
      throw new Failure("--hide goes only with revoke");
    } else if (!trust.isEmpty() && verb != Verb.CREATE && verb != Verb.TRUST) {
      throw new Failure("--trust goes only with create or trust");
    } else if ((origin != null) != (verb == Verb.WITNESS)) {
      throw new Failure("witness and --origin ORIGIN go together");
    }
    Optional<Trust> keys = keys();
    Tokens tokens = Tokens.in(store.open(shell));
    switch (verb) {
      case CREATE -> {
        String secret =
            keys.isPresent() ? tokens.create(name(), keys.get()) : tokens.create(name());
        shell.println(secret);
      }
      case TRUST ->
          tokens.trust(
              name(), keys.orElseThrow(() -> new Failure("name the keys with --trust FILE")));
      case WITNESS -> tokens.witness(name(), requireNonNull(origin));
      case ALLOW_UNPUBLISH -> tokens.allowUnpublish(name(), true);
      case DENY_UNPUBLISH -> tokens.allowUnpublish(name(), false);
      case ROTATE -> shell.println(tokens.rotate(name()));
      case REVOKE -> revoke(tokens);
      case LIST -> list(shell, tokens);
    }
    return 0;
  }

  private void revoke(Tokens tokens) throws IOException {
    if (hide) {
      tokens.revokeAndHide(name());
    } else {
      tokens.revoke(name());
    }
  }

  private static void list(Shell shell, Tokens tokens) throws IOException {
    for (Token token : tokens.list()) {
      String state = token.hidden() ? "hidden" : token.revoked() ? "revoked" : "active";
      List<String> keys =
          token.keys().map(Trust::keys).orElse(List.of()).stream().map(VerifyingKey::id).toList();
      String line =
          String.format(
              Locale.ROOT,
              "%-20s  %-7s  %s  %s",
              token.name(),
              state,
              token.createdAt(),
              String.join(" ", keys));
      shell.println(line.strip() + (token.mayUnpublish() ? "  may unpublish" : ""));
    }
  }

  private String name() {
    if (name == null) {
      throw new Failure("the token's NAME is missing. Run 'aer1 token --help'.");
    }
    return name;
  }

  private Optional<Trust> keys() throws IOException {
    List<Trust> files = new ArrayList<>();
    for (Path file : trust) {
      files.add(Trust.read(file));
    }
    return files.stream().reduce(Trust::plus);
  }
}
