package dev.aer1.journal.draft;

import dev.aer1.model.Members;
import dev.aer1.model.json.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * A receipt that lacks only its link and its signature. The costly work, on the payload, is done by
 * then, on the caller's own thread and outside every lock.
 *
 * @param onceAs what its job knows it by, if a repeat is not to be written
 */
public record Draft(JsonObject record, @Nullable String onceAs) {
  /** Returns the receipt's id. */
  public String id() {
    return record.string(Members.ID).orElseThrow();
  }
}
