package dev.aer1.journal.call;

import dev.aer1.journal.ToolCall;
import dev.aer1.model.Receipt;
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
    Consumer<Receipt> onReceipt) {
  public static final Consumer<Receipt> NOBODY = new Nobody();
  public static final CallContext NONE = new CallContext(null, null, null, Map.of(), NOBODY);

  public CallContext withExecutor(String name) {
    return new CallContext(ExecutorName.of(name), caller, parent, attributes, onReceipt);
  }

  public CallContext withCaller(String name) {
    return new CallContext(executor, name, parent, attributes, onReceipt);
  }

  public CallContext withParent(@Nullable ToolCall call) {
    return new CallContext(executor, caller, call, attributes, onReceipt);
  }

  public CallContext withAttribute(String name, Object value) {
    Map<String, Object> more = new HashMap<>(attributes);
    more.put(name, value);
    return new CallContext(executor, caller, parent, more, onReceipt);
  }

  public CallContext withOnReceipt(Consumer<Receipt> more) {
    return new CallContext(executor, caller, parent, attributes, onReceipt.andThen(more));
  }

  public CallContext withOnReceiptFirst(Consumer<Receipt> first) {
    return new CallContext(executor, caller, parent, attributes, first.andThen(onReceipt));
  }

  private static final class Nobody implements Consumer<Receipt> {
    @Override
    public void accept(Receipt receipt) {}
  }
}
