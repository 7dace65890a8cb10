package dev.aer1.verify.anchor;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.canonical.Sha256;
import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.security.SecureRandom;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** The NIP-01 events of anchors. All of such an event follows from its author and its content. */
public final class NostrEvents {
  /** The hosted service's layout, for one receipt. */
  public static final String RECEIPT_LAYOUT = "zambo-receipt-anchor/1";

  private static final String JOB_LAYOUT = "aer1-job-anchor/1";
  private static final int TEXT_NOTE = 1;
  private static final HexFormat HEX = HexFormat.of();
  private static final Pattern SIGNATURE = Pattern.compile("[0-9a-f]{128}");

  private NostrEvents() {}

  /** Returns the signed event that anchors a subject. */
  public static JsonObject sign(Anchor.Subject subject, Instant time, Schnorr key) {
    JsonObject event = unsigned(HEX.formatHex(key.publicKey()), content(subject, time));
    byte[] signature = key.sign(HEX.parseHex(event.requiredText("id")), new SecureRandom());
    return event.with("sig", new JsonString(HEX.formatHex(signature)));
  }

  /**
   * Returns the event, with its id, that an author makes of a content.
   *
   * @throws FormatException if the content is not an anchor's
   */
  public static JsonObject unsigned(String pubkey, String content) {
    JsonObject envelope = envelope(content);
    JsonObject event =
        JsonObject.builder()
            .put("pubkey", Syntax.requireDigest("pubkey", pubkey))
            .put("created_at", time(content).getEpochSecond())
            .put("kind", TEXT_NOTE)
            .put("tags", tags(subject(content), envelope))
            .put("content", content)
            .build();
    return event.with("id", new JsonString(id(event)));
  }

  /**
   * Demands that an event anchors this subject, in its layout, and is signed by its author.
   *
   * @throws FormatException if it does not
   */
  public static void requireAnchors(JsonObject event, Anchor.Subject subject) {
    String id = event.requiredText("id");
    String pubkey = event.requiredText("pubkey");
    String content = event.requiredText("content");
    String signature = event.requiredText("sig");
    require(id(event).equals(id), "the event's id is not the hash of the event");
    require(subject(content).equals(subject), "the event is about another digest");
    require(
        unsigned(pubkey, content).requiredText("id").equals(id),
        "the event's kind, tags or time are not those of its content");
    require(
        SIGNATURE.matcher(signature).matches()
            && Schnorr.verify(HEX.parseHex(pubkey), HEX.parseHex(id), HEX.parseHex(signature)),
        "the event's signature does not hold");
  }

  /** Returns what a content anchors. */
  public static Anchor.Subject subject(String content) {
    JsonObject envelope = envelope(content);
    return switch (envelope.requiredText("schema_version")) {
      case JOB_LAYOUT -> Anchor.Prefix.of(envelope);
      case RECEIPT_LAYOUT ->
          new Anchor.Fingerprint(
              envelope.requiredText("receipt_uuid"), envelope.requiredText("output_sha256"));
      default -> throw fault("the event's content has an unknown schema_version");
    };
  }

  /** Returns the time that a content's author claims. */
  public static Instant time(String content) {
    try {
      return OffsetDateTime.parse(envelope(content).requiredText("anchored_at")).toInstant();
    } catch (DateTimeParseException e) {
      throw fault("anchored_at is not a time");
    }
  }

  private static String content(Anchor.Subject subject, Instant time) {
    JsonObject.Builder envelope =
        JsonObject.builder()
            .put("anchored_at", Instant.ofEpochMilli(time.toEpochMilli()).toString());
    if (subject instanceof Anchor.Prefix prefix) {
      envelope
          .put("schema_version", JOB_LAYOUT)
          .put("entry_count", prefix.entries())
          .put("final_entry_digest", prefix.digest());
    } else if (subject instanceof Anchor.Fingerprint receipt) {
      envelope
          .put("schema_version", RECEIPT_LAYOUT)
          .put("receipt_uuid", receipt.receiptId())
          .put("output_sha256", "sha256:" + receipt.digest())
          .put("evidence_byte_length", JsonLiteral.NULL)
          .put("evidence_sha256", JsonLiteral.NULL)
          .put("evidence_url", JsonLiteral.NULL);
    }
    return JsonForm.RFC_8785.text(envelope.build());
  }

  private static JsonArray tags(Anchor.Subject subject, JsonObject envelope) {
    List<Json> tags = new ArrayList<>();
    if (subject instanceof Anchor.Fingerprint receipt) {
      tags.add(tag("t", "zambo-receipt"));
      tags.add(tag("receipt_uuid", receipt.receiptId()));
      tags.add(tag("sha256", "sha256:" + receipt.digest()));
      tags.add(tag("schema_version", RECEIPT_LAYOUT));
      envelope.string("evidence_sha256").ifPresent(hash -> tags.add(tag("evidence_sha256", hash)));
    } else {
      tags.add(tag("t", "aer1-job"));
      // Relays index only tags of one letter, and this one lets a job's holder find its anchors.
      tags.add(tag("x", subject.digest()));
      tags.add(tag("schema_version", JOB_LAYOUT));
    }
    return new JsonArray(tags);
  }

  private static String id(JsonObject event) {
    List<Json> hashed = new ArrayList<>(List.of(JsonNumber.of(0)));
    for (String name : List.of("pubkey", "created_at", "kind", "tags", "content")) {
      hashed.add(Objects.requireNonNullElse(event.get(name), JsonLiteral.NULL));
    }
    // NIP-01 and RFC 8785 differ only in control characters, which an anchor's event never holds.
    return Sha256.hex(JsonForm.RFC_8785.write(new JsonArray(hashed)));
  }

  private static JsonObject envelope(String content) {
    return Syntax.object("content", JsonReader.read(content));
  }

  private static Json tag(String name, String value) {
    return JsonArray.ofStrings(List.of(name, value));
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw fault(otherwise);
    }
  }

  private static FormatException fault(String reason) {
    return new FormatException("event", reason);
  }
}
