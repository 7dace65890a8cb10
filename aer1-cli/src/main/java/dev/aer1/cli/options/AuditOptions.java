package dev.aer1.cli.options;

import dev.aer1.cli.shell.Shell;
import dev.aer1.client.witness.WitnessQuery;
import dev.aer1.journal.audit.Audit;
import dev.aer1.verify.Anchors;
import dev.aer1.verify.Trust;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Policy;
import java.io.IOException;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What an audit takes as given. No variable stands in for these: trust is stated. */
public final class AuditOptions {
  @Option(
      names = "--trust",
      paramLabel = "FILE",
      description =
          "Public keys to trust, as PEM or a JWK Set. Without any, the best verdict is intact.")
  List<Path> trustFiles = new ArrayList<>();

  @Option(
      names = "--checkpoint",
      paramLabel = "FILE",
      description = "A checkpoint that you kept outside the store, from 'aer1 checkpoint'.")
  List<Path> checkpoints = new ArrayList<>();

  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description =
          "A tlog-policy file. Its witnesses are asked now, and no other host is contacted.")
  @Nullable Path policy;

  @Option(
      names = "--tsa-cert",
      paramLabel = "FILE",
      description = "Certificates of authorities, one of which must have timestamped each ledger.")
  List<Path> certificates = new ArrayList<>();

  // Kept, because a pipe can be read only once.
  private final List<Trust> read = new ArrayList<>();

  public Optional<Trust> trust() throws IOException {
    for (Path file : trustFiles.subList(read.size(), trustFiles.size())) {
      read.add(Trust.read(file));
    }
    return read.stream().reduce(Trust::plus);
  }

  public Audit audit(Shell shell) throws IOException {
    Audit audit = trust().map(Audit::trusting).orElseGet(Audit::keyless);
    for (Path file : checkpoints) {
      audit = audit.withCheckpoint(Checkpoint.read(file));
    }
    if (policy != null) {
      audit = audit.withPolicy(Policy.read(policy), WitnessQuery.standard());
    }
    List<X509Certificate> authorities = new ArrayList<>();
    for (Path file : certificates) {
      authorities.addAll(Anchors.readCertificates(file));
    }
    return audit.withAuthorities(authorities);
  }
}
