package dev.aer1.cli.read;

import dev.aer1.verify.Verifier;
import dev.aer1.verify.tlog.Policy;
import dev.aer1.verify.tlog.TlogProof;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The proofs that a job is in a ledger, and the witnesses that must have seen it. */
final class ProofOptions {
  @Option(
      names = "--proof",
      paramLabel = "FILE",
      description = "A .tlog-proof that the job is in a ledger. It may also be given as an INPUT.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "The witnesses that must have cosigned the proof. None is contacted.")
  @Nullable Path policyFile;

  // Kept, because a pipe can be read only once.
  private final List<TlogProof> proofs = new ArrayList<>();
  private @Nullable Policy policy;

  Verifier addTo(Verifier verifier) throws IOException {
    for (Path file : files.subList(proofs.size(), files.size())) {
      proofs.add(TlogProof.read(file));
    }
    if (policyFile != null && policy == null) {
      policy = Policy.read(policyFile);
    }
    Verifier refined = policy == null ? verifier : verifier.withPolicy(policy);
    for (TlogProof proof : proofs) {
      refined = refined.withProof(proof);
    }
    return refined;
  }
}
