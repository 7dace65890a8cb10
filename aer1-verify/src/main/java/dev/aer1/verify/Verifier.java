package dev.aer1.verify;

import static java.util.Objects.requireNonNull;

import dev.aer1.canonical.internal.Library;
import dev.aer1.model.Anchor;
import dev.aer1.model.Commitment;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonObject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Checks receipts, journals, timelines, workflows, handover bundles and servers' answers, offline.
 * It tells them apart by their content. Immutable and thread-safe.
 *
 * <pre>{@code
 * Report report = Verifier.trusting(VerifyingKey.read(publicKeyFile)).verify(jobFile);
 * if (!report.isVerified()) {
 *   throw new IllegalStateException(report.toString());
 * }
 * }</pre>
 *
 * <p>{@link Verdict#VERIFIED} means that a trusted key signed exactly these records, and that a job
 * is closed and lacks no line. It does not mean that a tool's result was right, or that the key's
 * holder never wrote another version of the job: a {@linkplain #withCommitment commitment} shows
 * that.
 *
 * <p>No input makes it throw: bad input and trouble in reading it come back as a {@link Report}.
 * Long input streams, and a long journal is shared with the common fork-join pool.
 */
public final class Verifier {
  private final Settings settings;

  private Verifier(Settings settings) {
    Library.requireCore();
    this.settings = settings;
  }

  /** Returns a verifier that demands a signature of one of these keys on every receipt. */
  public static Verifier trusting(VerifyingKey... keys) {
    return trusting(Trust.of(keys));
  }

  /** Returns a verifier that demands a trusted signature on every receipt. */
  public static Verifier trusting(Trust trust) {
    Settings settings = new Settings();
    settings.trust = requireNonNull(trust);
    return new Verifier(settings);
  }

  /** Returns a verifier of hashes and links alone. Its best verdict is {@link Verdict#INTACT}. */
  public static Verifier keyless() {
    return new Verifier(new Settings());
  }

  /** Returns a copy that demands a job which ends exactly where a commitment says. */
  public Verifier withCommitment(Commitment commitment) {
    return with(copy -> copy.commitment = requireNonNull(commitment));
  }

  /**
   * Returns a copy that also holds the input to these anchors. One that does not match the input,
   * or whose proof is false, makes the verdict {@code failed}. See {@link Report#anchors}.
   */
  public Verifier withAnchors(Collection<Anchor> anchors) {
    return with(copy -> copy.addAnchors(anchors));
  }

  /**
   * As {@link #withAnchors}, for tokens that do not say what they are for. Each stands for the line
   * whose digest it has, or the receipt whose output hash it has, and fails an input with neither.
   *
   * @throws dev.aer1.model.FormatException if one is no token for a SHA-256 digest
   */
  public Verifier withTimestamps(Collection<Anchor.Timestamp> tokens) {
    return with(copy -> copy.addTimestamps(tokens));
  }

  /**
   * Returns a copy that trusts the timestamp authorities which these certificates are, or vouch
   * for. A token of any other fails, unless a verified one covers as much. Without a verified one
   * the verdict is at best {@code intact}. Revocation is not checked.
   */
  public Verifier withAuthorities(Collection<X509Certificate> certificates) {
    return with(copy -> copy.authorities = List.copyOf(certificates));
  }

  /**
   * Returns a copy that looks for Nostr anchors on these relays, and never on those that an anchor
   * lists. Unless it finds them, the verdict is at best {@code intact}.
   */
  public Verifier withRelays(Collection<? extends Relay> relays) {
    return with(copy -> copy.relays = List.copyOf(relays));
  }

  /** Returns a copy that holds the input to these expectations, in place of any earlier ones. */
  public Verifier expecting(Expected expected) {
    return with(copy -> copy.expected = requireNonNull(expected));
  }

  /**
   * Returns a copy for which one line of a job, alone, can be {@code verified}. That says nothing
   * of the rest of its job. Input of several lines is still checked as a job.
   */
  public Verifier singleReceipt() {
    return with(copy -> copy.singleReceipt = true);
  }

  /**
   * Returns a copy that compares a lone receipt with the record, or the answer, fetched for its id.
   */
  public Verifier withResolvedRecord(JsonObject fetched) {
    return with(copy -> copy.resolvedRecord = requireNonNull(fetched));
  }

  /** Returns a copy that evaluates a lone receipt's anchor. See {@link Report#anchor}. */
  public Verifier withAnchorResolver(AnchorResolver resolver) {
    return with(copy -> copy.anchorResolver = requireNonNull(resolver));
  }

  /**
   * Returns a copy that compares a workflow's steps with the receipts in these files, and checks
   * those too.
   */
  public Verifier withStepReceipts(Path... files) {
    return with(copy -> copy.stepReceipts = List.of(files));
  }

  /**
   * Returns a copy that notes a job's digest after these counts of entries. See {@link
   * Report#digestAt}.
   */
  public Verifier withDigestsAt(Collection<Long> positions) {
    return with(copy -> copy.digestsAt = Set.copyOf(positions));
  }

  /**
   * Returns a copy that reads a timeline by the weaker rules of draft -06, which are never a
   * fall-back.
   */
  public Verifier withDraft06Timelines() {
    return with(copy -> copy.draft06 = true);
  }

  /**
   * Returns a copy that demands the reference-producer profile: a payload that has {@code inputs}.
   */
  public Verifier withReferenceProducerProfile() {
    return with(copy -> copy.referenceProducer = true);
  }

  /**
   * Verifies a file, as far as it reached when it was opened, so a job may be written meanwhile. A
   * file that cannot be read is {@code unreadable}, with the cause.
   */
  public Report verify(Path file) {
    Snapshot snapshot = new Snapshot(file);
    Findings findings = read(snapshot);
    if (findings.verdict() == Verdict.FAILED && snapshot.isStale()) {
      // A writer that sets a torn line aside replaces bytes, and we may have read some of each.
      findings = read(new Snapshot(file));
    }
    return report(findings, file.toString());
  }

  /** Verifies a stream in one pass, and leaves it open. */
  public Report verify(InputStream in) {
    Findings findings = new Findings();
    try {
      new Input(settings, findings).check(in);
    } catch (IOException e) {
      Snapshot.report(e, findings);
    }
    return report(findings, null);
  }

  /** Verifies the bytes of a file. */
  public Report verify(byte[] bytes) {
    return verify(new ByteArrayInputStream(bytes));
  }

  /** Verifies one receipt as {@link #singleReceipt} does. */
  public Report verify(Receipt receipt) {
    Findings findings = new Findings();
    new ReceiptsCheck(singleReceipt().settings, findings).checkLone(receipt.toJson());
    return report(findings, null);
  }

  private Report report(Findings findings, @Nullable String input) {
    AnchorsCheck.run(settings, findings);
    return new Report(findings, input);
  }

  private Findings read(Snapshot snapshot) {
    Findings findings = new Findings();
    snapshot.feed(new Input(settings, findings), findings);
    return findings;
  }

  private Verifier with(Consumer<Settings> change) {
    Settings copy = settings.copy();
    change.accept(copy);
    return new Verifier(copy);
  }
}
