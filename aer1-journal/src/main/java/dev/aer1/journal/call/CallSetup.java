package dev.aer1.journal.call;

import dev.aer1.journal.Tool;
import dev.aer1.model.Provenance;
import org.jspecify.annotations.Nullable;

/** All that is known of a call before it runs. */
public record CallSetup(
    Tool tool, @Nullable Object inputs, Provenance provenance, CallContext context) {
  public CallSetup in(CallContext other) {
    return new CallSetup(tool, inputs, provenance, other);
  }
}
