package dev.aer1.journal;

import static java.util.Objects.requireNonNull;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.call.CallContext;
import dev.aer1.journal.capture.Unredacted;
import dev.aer1.model.FormatException;
import dev.aer1.model.ToolId;
import dev.aer1.model.json.Json;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A call that has not run yet, as an {@link Approver} sees it. Its inputs are not redacted.
 *
 * <p>A decision about it covers only calls of the same tool with the same inputs, however their
 * JSON is laid out, and by the same caller if it names one. A tool of the same name in another
 * version or scope, or on another server, is another tool, unless {@link #of} made the request. If
 * JSON cannot hold all of the inputs, as with a stream or with text that is not JSON, it covers
 * this one call alone. Immutable.
 */
public final class ApprovalRequest {
  private final String tool;
  private final @Nullable ToolId id;
  private final Unredacted inputs;
  private final CallContext context;
  private final Supplier<Instant> clock;

  ApprovalRequest(
      String tool,
      @Nullable ToolId id,
      Unredacted inputs,
      CallContext context,
      Supplier<Instant> clock) {
    this.tool = tool;
    this.id = id;
    this.inputs = inputs;
    this.context = context;
    this.clock = clock;
  }

  /**
   * Describes a call that was put to a person earlier, by the {@link #tool} and {@link #inputsJson}
   * that they saw.
   *
   * @throws FormatException if the inputs are not JSON
   */
  public static ApprovalRequest of(String tool, String inputsJson) {
    return new ApprovalRequest(
        requireNonNull(tool, "tool"),
        null,
        new Unredacted(JsonReader.read(inputsJson), true),
        CallContext.NONE,
        Instant::now);
  }

  /** Returns the tool's name. */
  public String tool() {
    return tool;
  }

  /** Returns the inputs, with null for a part that cannot be read. */
  public Json inputs() {
    return inputs.json();
  }

  /** Returns the inputs as canonical JSON text, which is equal for equal inputs. */
  public String inputsJson() {
    return JsonForm.LOSSLESS.text(inputs.json());
  }

  /** Returns who asks for the call. */
  public Optional<String> caller() {
    return Optional.ofNullable(context.caller());
  }

  /** Returns the call's attributes, among them those of its {@link RequestMetadata}. */
  public Map<String, Object> attributes() {
    return Map.copyOf(context.attributes());
  }

  /** Approves this call now, in someone's name and under a policy. Neither may be blank. */
  public Approval approve(String name, String policy) {
    return decide(true, name, policy);
  }

  /** Denies this call now, in someone's name and under a policy. Neither may be blank. */
  public Approval deny(String name, String policy) {
    return decide(false, name, policy);
  }

  /** Leaves the inputs out, so that they stay out of logs. */
  @Override
  public String toString() {
    return "ApprovalRequest for " + tool;
  }

  /** Tells whether a decision about this request is one about a call. */
  boolean covers(ApprovalRequest call) {
    return equals(call)
        || (isOfSameToolAs(call)
            && (caller().isEmpty() || caller().equals(call.caller()))
            && inputs.whole()
            && call.inputs.whole()
            && inputs.readsAs(call.inputs));
  }

  private boolean isOfSameToolAs(ApprovalRequest call) {
    return id == null
        ? tool.equals(call.tool)
        : id.equals(call.id) && Objects.equals(context.executor(), call.context.executor());
  }

  private Approval decide(boolean approved, String name, String policy) {
    if (name.isBlank() || policy.isBlank()) {
      throw new IllegalArgumentException("a decision needs a name and a policy");
    }
    return new Approval(this, approved, name, policy, clock.get(), false);
  }
}
