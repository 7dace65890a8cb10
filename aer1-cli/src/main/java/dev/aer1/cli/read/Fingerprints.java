package dev.aer1.cli.read;

import dev.aer1.verify.Report;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.VerifyingKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** Trust in those of a report's own keys that the user names by fingerprint. */
final class Fingerprints {
  @Option(
      names = "--trust-fingerprint",
      paramLabel = "KEY_ID",
      parameterConsumer = NextArgument.class,
      description =
          "Trust the key with this id, which a report embeds or a server offers. Get the id from the signer.")
  List<String> ids = new ArrayList<>();

  /** One fingerprint in 64 begins with a dash, and must not be taken for an option. */
  static final class NextArgument implements CommandLine.IParameterConsumer {
    @Override
    public void consumeParameters(Stack<String> arguments, ArgSpec option, CommandSpec command) {
      String id = arguments.isEmpty() ? "" : arguments.pop().strip();
      if (!id.matches("[\\w-]{43}")) {
        throw new CommandLine.ParameterException(
            command.commandLine(),
            "--trust-fingerprint needs a key id of 43 letters, digits, dashes and underscores");
      }
      option.<List<String>>getValue().add(id);
    }
  }

  /** Returns the keys to trust: at least one, if any fingerprint was given. */
  List<VerifyingKey> select(List<VerifyingKey> embedded) {
    List<VerifyingKey> named = embedded.stream().filter(key -> ids.contains(key.id())).toList();
    // With no key at all, another signer's job would be intact. Under a key that signed nothing,
    // it fails as it should.
    return named.isEmpty() && !ids.isEmpty() ? List.of(SigningKey.generate().publicKey()) : named;
  }

  /**
   * An input that names the right signer but lacks its key has not failed: it cannot be checked.
   */
  Report excuseMissingKey(Report report) {
    List<Report.Signatory> strangers =
        report.signers().stream().filter(signer -> !signer.trusted()).toList();
    boolean onlyForWantOfKeys =
        !strangers.isEmpty()
            && strangers.stream().allMatch(signer -> ids.contains(signer.keyId()))
            && report.reasons().stream().allMatch(finding -> finding.check().equals("unknown_key"));
    return onlyForWantOfKeys
        ? Report.unreadable(
            "no_key",
            "the input names that fingerprint, but does not carry the key. Give the signer's NAME.pub to --trust")
        : report;
  }
}
