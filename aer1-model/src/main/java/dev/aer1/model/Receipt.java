package dev.aer1.model;

import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.JsonObject;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One AER-1 receipt, well formed but not verified: holding one shows nothing about its hashes or
 * its signature. It keeps every member that it was read with, known or not. Immutable.
 */
public final class Receipt {
  /** The version of AER-1's receipt schema that this library writes. */
  public static final String SCHEMA_VERSION = "0.4";

  /** The profile that the payload of a signed receipt names. */
  public static final String PROFILE = "aer1-java/1";

  private final JsonObject json;
  private final String id;
  private final String schemaVersion;
  private final String createdAt;
  private final ToolId tool;
  private final Provenance provenance;
  private final String outputHash;
  private final @Nullable Link link;

  private Receipt(JsonObject json) {
    this.json = json;
    id = Syntax.requireUuid(Members.ID, json.requiredText(Members.ID));
    schemaVersion = json.requiredText(Members.RECEIPT_SCHEMA_VERSION);
    createdAt = Syntax.requireTime(Members.CREATED_AT, json.requiredText(Members.CREATED_AT));
    tool = ToolId.of(json.object(Members.TOOL));
    provenance = Provenance.of(json.requiredText(Members.PROVENANCE_CLASS));
    outputHash = Syntax.requireHash(Members.OUTPUT_HASH, json.requiredText(Members.OUTPUT_HASH));
    link = json.get(Members.CHAIN) instanceof JsonObject chain ? Link.of(chain) : null;
  }

  /**
   * Reads a record.
   *
   * @throws FormatException if a member is missing or misspelt
   */
  public static Receipt of(JsonObject json) {
    return new Receipt(json);
  }

  /** Returns the whole record. */
  public JsonObject toJson() {
    return json;
  }

  /** Returns the receipt's UUID. */
  public String id() {
    return id;
  }

  /** Returns {@code receipt_schema_version}. */
  public String schemaVersion() {
    return schemaVersion;
  }

  /** Returns the time on the recorder's clock, as the RFC 3339 text that was hashed. */
  public String createdAt() {
    return createdAt;
  }

  /** Returns the tool that was called. */
  public ToolId tool() {
    return tool;
  }

  /** Returns how the issuer knows of the call. */
  public Provenance provenance() {
    return provenance;
  }

  /** Returns {@code sha256:} and the hash that the record claims for its payload. */
  public String outputHash() {
    return outputHash;
  }

  /** Returns the receipt's place in its job, if it was written to one. */
  public Optional<Link> link() {
    return Optional.ofNullable(link);
  }

  /**
   * Returns a copy of the payload's bytes, or nothing if they are withheld.
   *
   * @throws FormatException if they are not in base64's one canonical spelling
   */
  public Optional<byte[]> payload() {
    return json.has(Members.CANONICAL_BYTES)
        ? Optional.of(
            Syntax.base64(Members.CANONICAL_BYTES, json.requiredString(Members.CANONICAL_BYTES)))
        : Optional.empty();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Receipt that && json.equals(that.json);
  }

  @Override
  public int hashCode() {
    return json.hashCode();
  }

  @Override
  public String toString() {
    return "Receipt " + id + " (" + tool.name() + ", " + provenance.badge() + ")";
  }
}
