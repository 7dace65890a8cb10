package dev.aer1.verify.read;

import dev.aer1.model.FormatException;
import dev.aer1.model.Link;
import dev.aer1.model.Members;
import dev.aer1.model.Outcome;
import dev.aer1.model.Provenance;
import dev.aer1.model.Receipt;
import dev.aer1.model.ToolId;
import dev.aer1.model.internal.Times;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.payload.EntryKind;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One tool call, made of its start and its result, or one of the journal's own entries. It says
 * what the receipts say: holding one shows nothing about their hashes or signatures.
 *
 * <p>No accessor throws. What a payload lacks, withholds or spells wrongly is absent. Immutable.
 */
public final class Call {
  private final Receipt first;
  private final Parsed last;

  Call(Receipt first, Receipt last) {
    this.first = first;
    this.last = Parsed.of(last);
  }

  /** Returns the call that one receipt describes, without regard to its other half. */
  public static Call of(Receipt receipt) {
    return new Call(receipt, receipt);
  }

  /** Returns the call's id, which a late result shares. Where there is none, the receipt's. */
  public String id() {
    return last.callId();
  }

  /** Returns the position of the call's first line in its job. */
  public OptionalLong seq() {
    return first.link().stream().mapToLong(Link::seq).findFirst();
  }

  /** Returns the call's latest receipt: its result if there is one. */
  public Receipt receipt() {
    return last.receipt();
  }

  /** Returns the call's one or two receipts, in order. */
  public List<Receipt> receipts() {
    return first.equals(receipt()) ? List.of(first) : List.of(first, receipt());
  }

  /** Returns the tool that was called. */
  public ToolId tool() {
    return receipt().tool();
  }

  /** Returns how the issuer knows of the call. */
  public Provenance provenance() {
    return receipt().provenance();
  }

  /** Tells whether this is no tool call but an event, such as the opening of the job. */
  public boolean isJournalEntry() {
    return last.kind() == EntryKind.JOURNAL;
  }

  /** Tells whether this copy lacks the payload, and with it the outcome and all content. */
  public boolean isWithheld() {
    return last.withheld();
  }

  /** Tells whether this is a further result of a call that was given up as cancelled or unknown. */
  public boolean isLate() {
    return details().get(Members.LATE) == JsonLiteral.TRUE;
  }

  /**
   * Returns how the call ended: {@link Outcome#UNKNOWN} for a start without a result. It is absent
   * for a withheld result, the journal's own entries, and most receipts of other producers.
   */
  public Optional<Outcome> outcome() {
    return last.kind() == EntryKind.START
        ? Optional.of(Outcome.UNKNOWN)
        : details().string(Members.OUTCOME).flatMap(Outcome::of);
  }

  /** Returns when the call began, or else when it was first recorded, by the recorder's clock. */
  public Instant startedAt() {
    return details()
        .string(Members.STARTED_AT)
        .flatMap(Call::parseTime)
        .orElseGet(() -> Times.created(first.createdAt()));
  }

  /** Returns how long the call took by the recorder's clock. See {@link #claimedDuration()}. */
  public Optional<Duration> duration() {
    return duration(details());
  }

  /** Returns how long a logged call took by the word of its reporter. */
  public Optional<Duration> claimedDuration() {
    return duration(payload().object(Members.CLAIMS));
  }

  /** Returns the id of the call inside which this one was made. */
  public Optional<String> parent() {
    return details().string(Members.PARENT);
  }

  /** Returns the host or program that ran an observed or a logged call. */
  public Optional<String> executor() {
    return details().string(Members.EXECUTOR);
  }

  /** Returns the name that the issuer gave itself. */
  public Optional<String> issuer() {
    return payload().object(Members.ISSUER_CLAIMS).string(Members.ISSUER);
  }

  /** Returns the stored inputs. {@link #marks()} says where they are not the original. */
  public Optional<Json> inputs() {
    return Optional.ofNullable(payload().get(Members.INPUTS));
  }

  /** Returns the stored outputs, which a start without a result lacks. */
  public Optional<Json> outputs() {
    return Optional.ofNullable(
        last.kind() == EntryKind.START ? null : payload().get(Members.OUTPUTS));
  }

  /** Returns the stored error: {@code type} and {@code message} for an exception, else a text. */
  public Optional<Json> error() {
    return Optional.ofNullable(payload().get("error"));
  }

  /** Returns the attributes that the caller attached. */
  public JsonObject attributes() {
    return payload().object("attributes");
  }

  /** Returns who approved or denied the call, by the issuer's word. A logged call has none. */
  public Optional<RecordedApproval> approval() {
    return provenance().equals(Provenance.LOGGED)
        ? Optional.empty()
        : RecordedApproval.of(attributes().object(RecordedApproval.ATTRIBUTE));
  }

  /** Returns each place where a stored value is not simply the original. */
  public List<Mark> marks() {
    return Mark.allOf(payload());
  }

  /** Returns the whole payload of {@link #receipt()}, empty if it is withheld or no object. */
  public JsonObject payload() {
    return last.payload();
  }

  @Override
  public String toString() {
    return "Call " + id() + " (" + tool().name() + ", " + provenance().badge() + ")";
  }

  private JsonObject details() {
    return payload().object(Members.CALL);
  }

  private static Optional<Duration> duration(JsonObject holder) {
    long micros = holder.integer(Members.DURATION_US).orElse(-1);
    return micros < 0 ? Optional.empty() : Optional.of(Duration.of(micros, ChronoUnit.MICROS));
  }

  static Optional<Instant> parseTime(String text) {
    try {
      return Optional.of(Times.parse(Members.STARTED_AT, text));
    } catch (FormatException misspelt) {
      return Optional.empty();
    }
  }
}
