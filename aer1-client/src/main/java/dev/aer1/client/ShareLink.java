package dev.aer1.client;

import dev.aer1.model.json.JsonObject;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A link by which anyone who has it can read a job, or one receipt. Immutable. */
public final class ShareLink {
  private final String id;
  private final String createdAt;
  private final @Nullable String receiptId;
  private final @Nullable String url;

  ShareLink(JsonObject json) {
    id = json.requiredText("id");
    createdAt = json.requiredText("created_at");
    receiptId = json.string("receipt_id").orElse(null);
    url = json.string("url").orElse(null);
  }

  /** Returns the id by which it is revoked, which is no secret. */
  public String id() {
    return id;
  }

  /** Returns when it was made, in RFC 3339 form. */
  public String createdAt() {
    return createdAt;
  }

  /** Returns the one receipt that it shows, or nothing if it shows the job. */
  public Optional<String> receiptId() {
    return Optional.ofNullable(receiptId);
  }

  /**
   * Returns the link itself, which is a secret.
   *
   * @throws IllegalStateException if this one was listed: the server shows a link only when it is
   *     made
   */
  public String url() {
    if (url == null) {
      throw new IllegalStateException("a link's URL is known only when it is made");
    }
    return url;
  }

  /** Names the link without giving it away. */
  @Override
  public String toString() {
    return "ShareLink " + id;
  }
}
