package dev.aer1.journal.draft;

import static java.time.temporal.ChronoUnit.MILLIS;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.Sha256;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.capture.Capture;
import dev.aer1.journal.store.format.JobIds;
import dev.aer1.model.Link;
import dev.aer1.model.Members;
import dev.aer1.model.Provenance;
import dev.aer1.model.Receipt;
import dev.aer1.model.internal.Times;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.model.payload.Caller;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.Signer;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.line.Hashes;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.security.SignatureException;
import java.time.Clock;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The issuer at work: turns payloads into drafts, and drafts into signed lines. Thread-safe. */
public final class Recorder {
  private final String issuer;
  private final Provenance executed;
  private final Signer signer;
  private final IssuerSecret secret;
  private final Capture capture;
  private final Clock clock;
  private final SecureRandom random;
  private final JsonObject anonymous;
  private volatile boolean waitingForSigner;

  /** Printing a time is slow, and a quick call asks for the same millisecond more than once. */
  private volatile @Nullable PrintedTime lastPrinted;

  private record PrintedTime(Instant instant, String text) {}

  public Recorder(String issuer, Signer signer, IssuerSecret secret, Capture capture, Clock clock) {
    this.issuer = issuer;
    this.executed = Provenance.executedBy(issuer);
    this.signer = signer;
    this.secret = secret;
    this.capture = capture;
    this.clock = clock;
    this.random = new SecureRandom();
    this.anonymous = callerOf("anonymous", "");
  }

  private Recorder(Recorder shared, Capture capture) {
    this.issuer = shared.issuer;
    this.executed = shared.executed;
    this.signer = shared.signer;
    this.secret = shared.secret;
    this.capture = capture;
    this.clock = shared.clock;
    this.random = shared.random;
    this.anonymous = shared.anonymous;
  }

  public Recorder forJob() {
    return new Recorder(this, capture.forJob());
  }

  public String issuer() {
    return issuer;
  }

  public Provenance executed() {
    return executed;
  }

  public VerifyingKey publicKey() {
    return signer.publicKey();
  }

  public Capture capture() {
    return capture;
  }

  public Instant instant() {
    return clock.instant().truncatedTo(MILLIS);
  }

  public String now() {
    Instant instant = instant();
    PrintedTime time = lastPrinted;
    if (time == null || !time.instant.equals(instant)) {
      time = new PrintedTime(instant, Times.print(instant));
      lastPrinted = time;
    }
    return time.text;
  }

  public String randomId() {
    return uuid(randomBytes(), 4);
  }

  public String callIdOf(String key) {
    return uuid(secret.pseudonym("call", key), 8);
  }

  public String jobIdOf(String conversation) {
    return JobIds.ofConversation(conversation, secret);
  }

  public String callerId(String name) {
    return secret.callerId(name);
  }

  public JsonObject caller(@Nullable String name) {
    return name == null ? anonymous : callerOf("named", name);
  }

  /** Completes a payload, and builds around it a record that has no link and no signature yet. */
  public JsonObject record(
      String id, JsonObject tool, Provenance provenance, JsonObject entry, Payload payload) {
    String createdAt = now();
    JsonObject claims =
        JsonObject.builder()
            .put(Members.CREATED_AT, createdAt)
            .put(Members.ID, id)
            .put(Members.ISSUER, issuer)
            .put(Members.PROFILE, Receipt.PROFILE)
            .put(Members.PROVENANCE_CLASS, provenance.badge())
            .build();
    payload
        .put(Members.ENTRY, entry)
        .put(Members.ISSUER_CLAIMS, claims)
        .put(Members.NONCE, new JsonString(HexFormat.of().formatHex(randomBytes())))
        .put(Members.RECEIPT_SCHEMA_VERSION, new JsonString(Receipt.SCHEMA_VERSION))
        .put(Members.TOOL, tool);
    byte[] bytes = JsonForm.RFC_8785.write(payload.build(secret, id));
    JsonObject record =
        JsonObject.builder()
            .put(Members.CANONICAL_BYTES, Base64.getEncoder().encodeToString(bytes))
            .put(Members.CREATED_AT, createdAt)
            .put(Members.ENTRY, entry)
            .put(Members.ID, id)
            .put(Members.OUTPUT_HASH, Sha256.tagged(bytes))
            .put(Members.PROVENANCE_CLASS, provenance.badge())
            .put(Members.RECEIPT_SCHEMA_VERSION, Receipt.SCHEMA_VERSION)
            .put(Members.TOOL, tool)
            .put(Members.VERIFICATION_STATUS, "verified")
            .build();
    return record.with(Members.METADATA_HASH, new JsonString(Hashes.metadataHash(record)));
  }

  public SignedLine sign(Draft draft, @Nullable Link link) {
    JsonObject record =
        link == null ? draft.record() : draft.record().with(Members.CHAIN, link.toJson());
    if (signer instanceof SigningKey) {
      return signed(record, signer.publicKey());
    }
    waitingForSigner = true;
    try {
      VerifyingKey key = signer.publicKey();
      SignedLine signed = signed(record, key);
      if (!key.equals(signer.publicKey())) {
        key = signer.publicKey();
        signed = signed(record, key);
      }
      requireTrue(signed, key);
      return signed;
    } catch (Exception | LinkageError e) {
      String jobId = link == null ? "(none)" : link.jobId();
      throw new RecordingException(Reason.SIGNER_FAILED, jobId, "could not be signed", e);
    } finally {
      waitingForSigner = false;
    }
  }

  private SignedLine signed(JsonObject record, VerifyingKey key) {
    JsonObject header =
        JsonObject.builder().put(Members.ALG, "Ed25519").put(Members.KEY_ID, key.id()).build();
    byte[] input = Hashes.signingInput(record.with(Members.SIGNATURE, header));
    byte[] signature = signer.sign(input.clone()).clone();
    String value = Base64.getUrlEncoder().withoutPadding().encodeToString(signature);
    JsonObject signed =
        record.with(Members.SIGNATURE, header.with(Members.VALUE, new JsonString(value)));
    return new SignedLine(Receipt.of(signed), Hashes.seal(input, signature), input);
  }

  /** One bad signature would fail its job for good, so a signer from outside is not believed. */
  private void requireTrue(SignedLine signed, VerifyingKey key) throws SignatureException {
    // The library's own signer on a JCA provider does this itself, where a key can change.
    boolean ours = signer.getClass().getPackageName().equals(Signer.class.getPackageName());
    if (!ours && !key.verify(signed.input(), Hashes.signature(signed.receipt().toJson()))) {
      throw new SignatureException("the signature is not that of key " + key.id());
    }
  }

  /** Tells whether a signer from outside is at work on a line of this recorder's job. */
  public boolean isWaitingForSigner() {
    return waitingForSigner;
  }

  private JsonObject callerOf(String type, String name) {
    return new Caller(type, callerId(name)).toJson();
  }

  private byte[] randomBytes() {
    byte[] bytes = new byte[16];
    random.nextBytes(bytes);
    return bytes;
  }

  private static String uuid(byte[] bytes, int version) {
    bytes[6] = (byte) ((bytes[6] & 0x0f) | (version << 4));
    bytes[8] = (byte) ((bytes[8] & 0x3f) | 0x80);
    ByteBuffer bits = ByteBuffer.wrap(bytes);
    return new UUID(bits.getLong(), bits.getLong()).toString();
  }
}
