package dev.aer1.verify.audit.check;

import static java.util.Objects.requireNonNull;

import dev.aer1.canonical.JsonForm;
import dev.aer1.model.FormatException;
import dev.aer1.verify.Trust;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.audit.Period;
import dev.aer1.verify.check.TrustedKey;
import dev.aer1.verify.keyfile.JwkSet;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.NoteKey;
import dev.aer1.verify.tlog.Policy;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the caller of an audit takes as given.
 *
 * @param keys by their ids; none if signatures are not to be checked
 * @param checkpoints those that the caller kept
 * @param authorities the timestamp authorities that the caller trusts
 */
public record AuditTerms(
    Map<String, TrustedKey> keys,
    List<Checkpoint> checkpoints,
    Optional<Policy> policy,
    List<X509Certificate> authorities,
    Period period) {
  public static final AuditTerms NONE =
      new AuditTerms(Map.of(), List.of(), Optional.empty(), List.of(), Period.ALL);

  public static AuditTerms trusting(Trust trust) {
    Map<String, TrustedKey> keys = new HashMap<>();
    for (TrustedKey key : JwkSet.read("the trust", JsonForm.RFC_8785.text(trust.toJwkSet()))) {
      keys.merge(key.key().id(), key, TrustedKey::and);
    }
    return new AuditTerms(Map.copyOf(keys), List.of(), Optional.empty(), List.of(), Period.ALL);
  }

  public AuditTerms plus(Checkpoint kept) {
    List<Checkpoint> all =
        Stream.concat(checkpoints.stream(), Stream.of(requireNonNull(kept))).distinct().toList();
    return new AuditTerms(keys, all, policy, authorities, period);
  }

  public AuditTerms with(Policy other) {
    return new AuditTerms(keys, checkpoints, Optional.of(other), authorities, period);
  }

  public AuditTerms with(Period other) {
    return new AuditTerms(keys, checkpoints, policy, authorities, requireNonNull(other));
  }

  public AuditTerms withAuthorities(Collection<X509Certificate> others) {
    return new AuditTerms(keys, checkpoints, policy, List.copyOf(others), period);
  }

  /** Says why a checkpoint is not a trusted key's, or nothing if it is or no key was given. */
  Optional<String> signatureFault(Checkpoint checkpoint, boolean evenIfRevoked) {
    try {
      if (keys.isEmpty() || checkpoint.signer(keys(false)).isPresent()) {
        return Optional.empty();
      } else if (checkpoint.signer(keys(true)).isPresent()) {
        return evenIfRevoked ? Optional.empty() : Optional.of("is signed by a revoked key");
      }
      return Optional.of("is signed by no trusted key");
    } catch (FormatException forged) {
      return Optional.of("was changed after it was signed");
    }
  }

  /**
   * Tells whether a checkpoint with no {@link #signatureFault} suits the policy's key for its
   * ledger. If that key is trusted too, the issuer has only rotated from it.
   */
  boolean fitsPolicy(Checkpoint checkpoint) {
    List<NoteKey> named = logKeys(checkpoint.origin());
    return named.isEmpty()
        || isSignedByLogOfPolicy(checkpoint)
        || named.stream().anyMatch(log -> keys.containsKey(log.key().id()));
  }

  /** Returns the keys that the policy gives for a ledger. */
  private List<NoteKey> logKeys(String origin) {
    return policy.stream()
        .flatMap(rules -> rules.logs().stream())
        .filter(log -> log.name().equals(origin))
        .toList();
  }

  boolean isSignedByLogOfPolicy(Checkpoint checkpoint) {
    try {
      return logKeys(checkpoint.origin()).stream().anyMatch(checkpoint::isSignedBy);
    } catch (FormatException forged) {
      return false;
    }
  }

  private List<VerifyingKey> keys(boolean revoked) {
    return keys.values().stream()
        .filter(key -> key.revoked() == revoked)
        .map(TrustedKey::key)
        .toList();
  }
}
