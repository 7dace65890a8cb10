package dev.aer1.springai;

import dev.aer1.adapter.internal.HostFields;
import dev.aer1.journal.Tool;
import dev.aer1.springai.internal.Fields;
import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpSchema;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.method.MethodToolCallback;
import org.springframework.util.ReflectionUtils;

/** Finds what a callback stands on, for which the framework has no accessors. */
final class Origin {
  // By name, since Spring AI 1.1 lacks the one package, and the other is optional.
  private static final String AUGMENTED = "org.springframework.ai.tool.augment.";
  private static final String MCP = "org.springframework.ai.mcp.";

  private static final int MOST_DECORATORS = 8;

  private static final ClassValue<List<Field>> DELEGATES = Fields.holding(ToolCallback.class);

  private Origin() {}

  /**
   * Tells whether a callback is ours, or an application's decorator of ours under the same name.
   * Wrapping that again would record its calls twice.
   */
  static boolean isRecorded(ToolCallback callback) {
    return recorderIn(callback) != null;
  }

  /** Returns the callback of ours that makes one {@link #isRecorded}. */
  static @Nullable RecordingCallback recorderIn(ToolCallback callback) {
    return recorderIn(callback, MOST_DECORATORS);
  }

  private static @Nullable RecordingCallback recorderIn(ToolCallback callback, int depth) {
    if (callback instanceof RecordingCallback recorder) {
      return recorder;
    }
    List<Field> delegates = DELEGATES.get(callback.getClass());
    // One that chooses among several could choose an unwrapped one.
    return depth > 0
            && delegates.size() == 1
            && ReflectionUtils.getField(delegates.get(0), callback) instanceof ToolCallback inner
            && inner.getToolDefinition().name().equals(callback.getToolDefinition().name())
        ? recorderIn(inner, depth - 1)
        : null;
  }

  /** Returns the name of the server that runs a tool, or null if it runs here. */
  static @Nullable String serverOf(ToolCallback callback) {
    ToolCallback real = unwrap(callback);
    return HostFields.descendsFrom(real, MCP) ? Clients.serverOf(real) : null;
  }

  /** Returns what a {@code @Tool} method declares about itself. */
  static @Nullable Tool declarationOf(ToolCallback callback) {
    if (!(unwrap(callback) instanceof MethodToolCallback annotated)) {
      return null;
    }
    Method method = HostFields.read(annotated, "toolMethod", Method.class);
    return Tool.declaredOn(method, method.getName()).orElse(null);
  }

  private static ToolCallback unwrap(ToolCallback callback) {
    return HostFields.descendsFrom(callback, AUGMENTED)
        ? unwrap(HostFields.read(callback, "delegate", ToolCallback.class))
        : callback;
  }

  /** Loaded only where Spring AI's MCP module is. */
  private static final class Clients {
    private Clients() {}

    static String serverOf(ToolCallback callback) {
      McpSchema.Implementation server =
          HostFields.read(callback, "mcpClient", Object.class) instanceof McpSyncClient sync
              ? sync.getServerInfo()
              : HostFields.read(callback, "mcpClient", McpAsyncClient.class).getServerInfo();
      return server == null || server.name() == null ? "mcp" : server.name();
    }
  }
}
