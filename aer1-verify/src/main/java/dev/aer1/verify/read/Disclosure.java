package dev.aer1.verify.read;

import dev.aer1.canonical.JsonForm;
import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.Commitments;
import dev.aer1.verify.IssuerSecret;
import java.util.HexFormat;
import java.util.Optional;

/**
 * The salt of one commitment. The issuer makes it; whoever has it and the value can check that the
 * receipt commits to that value, and learns nothing of any other.
 *
 * <p>It holds no content, but with it a short value such as a PIN can be guessed. A match says
 * nothing of who made the receipt: verify that too.
 *
 * @param pointer the value's JSON Pointer in the payload, as in {@link Mark#pointer()}
 * @param salt 64 lower-case hex digits
 */
public record Disclosure(String receiptId, String pointer, String salt) {
  /** Checks the syntax. */
  public Disclosure {
    Syntax.requireUuid("receipt_id", receiptId);
    Syntax.requireText("pointer", pointer);
    Syntax.requireDigest("salt", salt);
  }

  /**
   * Discloses one value of a receipt.
   *
   * @throws IllegalArgumentException if the receipt has no commitment there, or shows that it was
   *     written with another secret, as one with an anonymous caller does
   */
  public static Disclosure of(IssuerSecret secret, Receipt receipt, String pointer) {
    HexFormat hex = HexFormat.of();
    commitmentAt(receipt, pointer);
    JsonObject caller = Parsed.of(receipt).payload().object(Members.CALLER);
    if (caller.string(Members.TYPE).orElse("").equals("anonymous")
        && !caller.string(Members.ID).orElse("").equals(secret.callerId(""))) {
      throw new IllegalArgumentException(
          "receipt " + receipt.id() + " was written with another issuer's secret");
    }
    return new Disclosure(receipt.id(), pointer, hex.formatHex(secret.salt(receipt.id(), pointer)));
  }

  /**
   * Reads what {@link #toJson()} wrote.
   *
   * @throws FormatException if a member is missing or misspelt
   */
  public static Disclosure of(JsonObject json) {
    return new Disclosure(
        json.requiredText("receipt_id"), json.requiredText("pointer"), json.requiredText("salt"));
  }

  /** Returns {@code receipt_id}, {@code pointer} and {@code salt}. */
  public JsonObject toJson() {
    return JsonObject.builder()
        .put("pointer", pointer)
        .put("receipt_id", receiptId)
        .put("salt", salt)
        .build();
  }

  /**
   * Returns the mark that this opens.
   *
   * @throws IllegalArgumentException if this is for another receipt, or there is no commitment
   */
  public Mark markIn(Receipt receipt) {
    if (!receipt.id().equals(receiptId)) {
      throw new IllegalArgumentException(
          "the disclosure is for receipt " + receiptId + ", not " + receipt.id());
    }
    return commitmentAt(receipt, pointer);
  }

  /**
   * Tells whether the receipt commits to a JSON value, however that is laid out. For a commitment
   * {@linkplain Mark#overBytes() over bytes}, use the other form. For a {@linkplain PromptDigest
   * prompt}, give the array of its messages.
   *
   * @throws IllegalArgumentException as {@link #markIn} does
   */
  public boolean matches(Receipt receipt, Json value) {
    return matches(receipt, JsonForm.LOSSLESS.write(value))
        || (value instanceof JsonArray messages
            && pointer.startsWith("/attributes/")
            && matches(receipt, new JsonString(PromptDigest.of(messages))));
  }

  /**
   * Tells whether the receipt commits to exactly these bytes.
   *
   * @throws IllegalArgumentException as {@link #markIn} does
   */
  public boolean matches(Receipt receipt, byte[] value) {
    String commitment = Commitments.of(HexFormat.of().parseHex(salt), value);
    return markIn(receipt).commitment().equals(Optional.of(commitment));
  }

  /** Leaves the salt out, so that it stays out of logs. */
  @Override
  public String toString() {
    return "Disclosure of " + pointer + " in receipt " + receiptId;
  }

  private static Mark commitmentAt(Receipt receipt, String pointer) {
    Call call = Call.of(receipt);
    String fault =
        call.isWithheld() ? " has its payload withheld" : " has no commitment at " + pointer;
    return call.marks().stream()
        .filter(mark -> mark.pointer().equals(pointer) && mark.commitment().isPresent())
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("receipt " + receipt.id() + fault));
  }
}
