package dev.aer1.journal.call;

import dev.aer1.journal.Approver;
import dev.aer1.journal.ToolCall;
import dev.aer1.model.Receipt;
import dev.aer1.verify.read.RecordedApproval;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What surrounds a call, as opposed to what goes into it. */
public record CallContext(
    @Nullable String executor,
    @Nullable String caller,
    @Nullable ToolCall parent,
    Map<String, Object> attributes,
    Consumer<Receipt> onReceipt,
    @Nullable Approver approver) {
  public static final Consumer<Receipt> NOBODY = new Nobody();
  public static final CallContext NONE = new CallContext(null, null, null, Map.of(), NOBODY, null);

  public CallContext withExecutor(String name) {
    return new CallContext(ExecutorName.of(name), caller, parent, attributes, onReceipt, approver);
  }

  public CallContext withCaller(String name) {
    return new CallContext(executor, name, parent, attributes, onReceipt, approver);
  }

  public CallContext withParent(@Nullable ToolCall call) {
    return new CallContext(executor, caller, call, attributes, onReceipt, approver);
  }

  /** Renames an attribute that would pass for the issuer's approval. */
  public CallContext withAttribute(String name, Object value) {
    Map<String, Object> more = new HashMap<>(attributes);
    more.put(name.equals(RecordedApproval.ATTRIBUTE) ? "claimed." + name : name, value);
    return new CallContext(executor, caller, parent, more, onReceipt, approver);
  }

  public CallContext withOnReceipt(Consumer<Receipt> more) {
    return new CallContext(executor, caller, parent, attributes, onReceipt.andThen(more), approver);
  }

  public CallContext withOnReceiptFirst(Consumer<Receipt> first) {
    return new CallContext(
        executor, caller, parent, attributes, first.andThen(onReceipt), approver);
  }

  public CallContext withApprover(Approver one) {
    if (approver != null) {
      throw new IllegalStateException("there is an approver already");
    }
    return new CallContext(executor, caller, parent, attributes, onReceipt, one);
  }

  private static final class Nobody implements Consumer<Receipt> {
    @Override
    public void accept(Receipt receipt) {}
  }
}
