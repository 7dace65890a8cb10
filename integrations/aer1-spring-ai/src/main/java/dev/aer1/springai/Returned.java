package dev.aer1.springai;

import dev.aer1.adapter.internal.HostFields;
import dev.aer1.journal.Ending;
import dev.aer1.journal.Judge;
import dev.aer1.journal.Wire;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.augment.AugmentedToolCallback;
import org.springframework.ai.tool.execution.ToolCallResultConverter;
import org.springframework.ai.tool.execution.ToolExecutionException;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.method.MethodToolCallback;
import org.springframework.beans.DirectFieldAccessor;

/**
 * What the tool of one call returned. A callback gives only text, and the framework makes text of a
 * future or a publisher without waiting for it, so the object is seen on its way to the converter.
 */
final class Returned implements Judge<@Nullable String> {
  private static final String AUGMENTED =
      "org.springframework.ai.tool.augment.AugmentedToolCallback";

  private @Nullable Ending seen;

  /** Returns a copy of one of the framework's own callbacks, and any other as it is. */
  @SuppressWarnings("unchecked") // The function gets the same arguments as in the original.
  ToolCallback watching(ToolCallback callback) {
    if (callback instanceof MethodToolCallback) {
      return new MethodToolCallback(
          callback.getToolDefinition(),
          callback.getToolMetadata(),
          HostFields.read(callback, "toolMethod", Method.class),
          new DirectFieldAccessor(callback).getPropertyValue("toolObject"),
          converterOf(callback));
    } else if (callback.getClass() == FunctionToolCallback.class) {
      return new FunctionToolCallback<Object, Object>(
          callback.getToolDefinition(),
          callback.getToolMetadata(),
          HostFields.read(callback, "toolInputType", Type.class),
          HostFields.read(callback, "toolFunction", BiFunction.class),
          converterOf(callback));
    }
    return callback.getClass().getName().equals(AUGMENTED)
        ? Augmented.copy(callback, this)
        : callback;
  }

  @Override
  public Ending returned(@Nullable String text) {
    return (seen == null ? Ending.returned(text) : seen)
        .withOutputs(text == null ? null : Wire.of(text));
  }

  /** Once the tool has returned, an exception is the converter's, and does not undo its work. */
  @Override
  public Ending threw(Throwable thrown) {
    Throwable cause = thrown instanceof ToolExecutionException ? thrown.getCause() : null;
    return seen == null ? Ending.threw(cause == null ? thrown : cause) : seen;
  }

  private ToolCallResultConverter converterOf(ToolCallback callback) {
    ToolCallResultConverter real =
        HostFields.read(callback, "toolCallResultConverter", ToolCallResultConverter.class);
    return (result, type) -> {
      seen = Ending.returned(result);
      return real.convert(result, type);
    };
  }

  /** Loaded only where the framework has that class. */
  private static final class Augmented {
    private Augmented() {}

    @SuppressWarnings("unchecked") // The consumer gets the same events as in the original.
    static ToolCallback copy(ToolCallback callback, Returned returned) {
      return new AugmentedToolCallback<Record>(
          returned.watching(HostFields.read(callback, "delegate", ToolCallback.class)),
          HostFields.read(callback, "augmentedArgumentsClass", Class.class),
          Consumer.class.cast(
              new DirectFieldAccessor(callback).getPropertyValue("augmentedArgumentsConsumer")),
          HostFields.read(callback, "removeAugmentedArgumentsAfterProcessing", Boolean.class));
    }
  }
}
