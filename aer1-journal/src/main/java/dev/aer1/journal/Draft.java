package dev.aer1.journal;

import dev.aer1.model.json.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * A receipt that lacks only its link and its signature. The costly work, on the payload, is done by
 * then, on the caller's own thread and outside every lock.
 *
 * @param onceAs what {@link KeyedCalls} knows it by, if a repeat is not to be written
 */
record Draft(JsonObject record, @Nullable String onceAs) {}
