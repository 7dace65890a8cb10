package dev.aer1.verify;

import static java.util.Objects.requireNonNull;

import dev.aer1.canonical.internal.Library;
import dev.aer1.model.Anchor;
import dev.aer1.model.Commitment;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.anchor.AnchorCheck;
import dev.aer1.verify.anchor.AnchorOptions;
import dev.aer1.verify.check.Findings;
import dev.aer1.verify.check.JournalCheck;
import dev.aer1.verify.check.Options;
import dev.aer1.verify.check.Options.Mode;
import dev.aer1.verify.check.Query;
import dev.aer1.verify.check.Result;
import dev.aer1.verify.format.FileSnapshot;
import dev.aer1.verify.format.InputCheck;
import dev.aer1.verify.tlog.Policy;
import dev.aer1.verify.tlog.TlogProof;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
 *
 * <p>A job of 1,000,000 receipts verifies in a 128 MiB heap. Only a workflow needs memory that
 * grows, by about 40 bytes a step. Each signature covers all earlier lines, so one is checked at
 * each change of key, at the end, and every few thousand lines. Without keys, a change that no hash
 * of its own line covers shows only in the next line's {@code prev_seal}, and not at all on the
 * last line. After the closing line, anything but white space fails.
 */
public final class Verifier {
  private final Options options;
  private final ExpectationCheck expectations;
  private final AnchorOptions anchors;
  private final ProofCheck proofs;
  private final @Nullable AnchorResolver resolver;

  private Verifier(Options options) {
    this(
        options,
        new ExpectationCheck(Expected.ANYTHING, null, null),
        AnchorOptions.NONE,
        ProofCheck.NONE,
        null);
    Library.requireCore();
  }

  private Verifier(
      Options options,
      ExpectationCheck expectations,
      AnchorOptions anchors,
      ProofCheck proofs,
      @Nullable AnchorResolver resolver) {
    this.options = options;
    this.expectations = expectations;
    this.anchors = anchors;
    this.proofs = proofs;
    this.resolver = resolver;
  }

  /** Returns a verifier that demands a signature of one of these keys on every receipt. */
  public static Verifier trusting(VerifyingKey... keys) {
    return trusting(Trust.of(keys));
  }

  /** Returns a verifier that demands a trusted signature on every receipt. */
  public static Verifier trusting(Trust trust) {
    return new Verifier(trust.options());
  }

  /** Returns a verifier of hashes and links alone. Its best verdict is {@link Verdict#INTACT}. */
  public static Verifier keyless() {
    return new Verifier(Options.trusting(Map.of()));
  }

  /** Returns a copy that demands a job which ends exactly where a commitment says. */
  public Verifier withCommitment(Commitment commitment) {
    return with(expectations.expected(), requireNonNull(commitment), expectations.resolvedRecord());
  }

  /**
   * Returns a copy that also holds the input to these anchors. One that does not match the input,
   * or whose proof is false, makes the verdict {@code failed}. See {@link Report#anchors}.
   */
  public Verifier withAnchors(Collection<Anchor> anchors) {
    return with(this.anchors.plusAnchors(anchors));
  }

  /**
   * As {@link #withAnchors}, for tokens that do not say what they are for. Each stands for the line
   * whose digest it has, or the receipt whose output hash it has, and fails an input with neither.
   *
   * @throws dev.aer1.model.FormatException if one is no token for a SHA-256 digest
   */
  public Verifier withTimestamps(Collection<Anchor.Timestamp> tokens) {
    return with(anchors.plusTokens(tokens));
  }

  /**
   * Returns a copy that trusts the timestamp authorities which these certificates are, or vouch
   * for. A token of any other fails, unless a verified one covers as much. Without a verified one
   * the verdict is at best {@code intact}. Revocation is not checked.
   */
  public Verifier withAuthorities(Collection<X509Certificate> certificates) {
    return with(anchors.withWitnesses(certificates, anchors.relays()));
  }

  /**
   * Returns a copy that looks for Nostr anchors on these relays, and never on those that an anchor
   * lists. Unless it finds them, the verdict is at best {@code intact}.
   */
  public Verifier withRelays(Collection<? extends Relay> relays) {
    return with(anchors.withWitnesses(anchors.authorities(), relays));
  }

  /**
   * Returns a copy that also demands the job of a ledger's entry, under a checkpoint that a trusted
   * key signed. Another job, or one that was cut or rewritten, fails. If the job goes on past the
   * entry, it is at best {@code intact}.
   */
  public Verifier withProof(TlogProof proof) {
    return with(proofs.plus(requireNonNull(proof), /* enclosed= */ false));
  }

  /**
   * As {@link #withProof}, for a proof that came with the input. A false one fails. One that shows
   * too little, as when another key signs the ledger, leaves the verdict alone unless there is a
   * {@linkplain #withPolicy policy}.
   */
  public Verifier withEnclosedProof(TlogProof proof) {
    return with(proofs.plus(requireNonNull(proof), /* enclosed= */ true));
  }

  /**
   * Returns a copy that is at best {@code intact} without a proof which a quorum of a policy's
   * witnesses cosigned. If the policy lists logs, the proof must be of one of them.
   */
  public Verifier withPolicy(Policy policy) {
    return with(new ProofCheck(proofs.proofs(), requireNonNull(policy)));
  }

  /** Returns a copy that holds the input to these expectations, in place of any earlier ones. */
  public Verifier expecting(Expected expected) {
    return with(requireNonNull(expected), expectations.commitment(), expectations.resolvedRecord());
  }

  /**
   * Returns a copy for which one line of a job, alone, can be {@code verified}. That says nothing
   * of the rest of its job. Input of several lines is still checked as a job.
   */
  public Verifier singleReceipt() {
    return with(options.with(Mode.SINGLE_RECEIPT));
  }

  /**
   * Returns a copy that compares a lone receipt with the record, or the answer, fetched for its id.
   */
  public Verifier withResolvedRecord(JsonObject fetched) {
    return with(expectations.expected(), expectations.commitment(), requireNonNull(fetched));
  }

  /** Returns a copy that evaluates a lone receipt's anchor. See {@link Report#anchor}. */
  public Verifier withAnchorResolver(AnchorResolver resolver) {
    return new Verifier(options, expectations, anchors, proofs, requireNonNull(resolver));
  }

  /**
   * Returns a copy that compares a workflow's steps with the receipts in these files, and checks
   * those too.
   */
  public Verifier withStepReceipts(Path... files) {
    return with(options.with(List.of(files), options.query()));
  }

  /**
   * Returns a copy that notes a job's digest after these counts of entries. See {@link
   * Report#digestAt}.
   */
  public Verifier withDigestsAt(Collection<Long> positions) {
    Query query = new Query(List.of(), Set.copyOf(positions), Set.of(), Set.of());
    return with(options.with(options.stepReceipts(), query));
  }

  /**
   * Returns a copy that reads a timeline by the weaker rules of draft -06, which are never a
   * fall-back.
   */
  public Verifier withDraft06Timelines() {
    return with(options.with(Mode.DRAFT_06));
  }

  /**
   * Returns a copy that demands the reference-producer profile: a payload that has {@code inputs}.
   */
  public Verifier withReferenceProducerProfile() {
    return with(options.with(Mode.REFERENCE_PRODUCER));
  }

  /**
   * Verifies a file, as far as it reached when it was opened, so a job may be written meanwhile. A
   * file that cannot be read is {@code unreadable}, with the cause.
   */
  public Report verify(Path file) {
    InputCheck input = new InputCheck(reading(), null);
    FileSnapshot snapshot = new FileSnapshot(file);
    Result result = compare(snapshot.check(input));
    if (result.findings().verdict() == Verdict.FAILED && snapshot.isStale()) {
      // A writer that sets a torn line aside replaces bytes, and we may have read some of each.
      result = compare(new FileSnapshot(file).check(input));
    }
    return report(result, file.toString());
  }

  /** Verifies a stream in one pass, and leaves it open. */
  public Report verify(InputStream in) {
    return report(compare(new InputCheck(reading(), null).check(in)), null);
  }

  /** Verifies the bytes of a file. */
  public Report verify(byte[] bytes) {
    return verify(new ByteArrayInputStream(bytes));
  }

  /** Verifies one receipt as {@link #singleReceipt} does. */
  public Report verify(Receipt receipt) {
    JournalCheck check = new JournalCheck(reading().with(Mode.SINGLE_RECEIPT), null);
    return report(compare(check.checkLone(receipt.toJson(), Findings.NONE)), null);
  }

  /** Returns the options, with a query for all that the expectations and the anchors need. */
  private Options reading() {
    Query query =
        new Query(
            expectations.expected().conditions,
            proofs.extend(options.query().positions()),
            Set.of(),
            Set.of());
    return options.with(options.stepReceipts(), anchors.extend(query));
  }

  private Result compare(Result result) {
    return result.plus(expectations.check(result));
  }

  private Report report(Result result, @Nullable String input) {
    JsonObject lone = result.loneReceipt();
    AnchorResult own = lone == null ? null : AnchorResult.of(lone, resolver);
    AnchorCheck.Outcome anchored = AnchorCheck.check(anchors, result);
    return new Report(
        result.plus(anchored.findings()).plus(proofs.check(result, options.keys().values())),
        input,
        expectations.idVerdict(result),
        own,
        anchored.anchors());
  }

  private Verifier with(Options changed) {
    return new Verifier(changed, expectations, anchors, proofs, resolver);
  }

  private Verifier with(ProofCheck changed) {
    return new Verifier(options, expectations, anchors, changed, resolver);
  }

  private Verifier with(AnchorOptions changed) {
    return new Verifier(options, expectations, changed, proofs, resolver);
  }

  private Verifier with(
      Expected expected, @Nullable Commitment commitment, @Nullable JsonObject fetched) {
    return new Verifier(
        options, new ExpectationCheck(expected, commitment, fetched), anchors, proofs, resolver);
  }
}
