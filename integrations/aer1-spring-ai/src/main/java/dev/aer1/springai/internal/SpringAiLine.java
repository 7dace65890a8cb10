package dev.aer1.springai.internal;

import dev.aer1.adapter.internal.HostFields;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Where Spring AI 1.1 and 2 differ. This module is compiled against 2, and reaches 1.1 by
 * reflection. A line is told by what it has, since a repackaged jar has no version of its own.
 */
public final class SpringAiLine {
  /** What a user of any other version is told to do. */
  public static final String ADVICE =
      "Use Spring AI 1.1 on Boot 3.5, or Spring AI 2 on Boot 4, with spring-ai-client-chat.";

  private static final String OPTIONS = "org.springframework.ai.model.tool.ToolCallingChatOptions";
  private static final String ADVISORS = "org.springframework.ai.chat.client.advisor.";

  private static final @Nullable Method COPY = ofOptions("copy");
  private static final @Nullable Method SET_TOOLS = ofOptions("setToolCallbacks", List.class);
  private static final @Nullable Method RUNS_TOOLS = ofOptions("getInternalToolExecutionEnabled");
  private static final boolean TWO =
      ofOptions("mutate") != null && has(ADVISORS + "ToolCallingAdvisor");
  private static final boolean ONE =
      !TWO
          && COPY != null
          && SET_TOOLS != null
          && RUNS_TOOLS != null
          && has(ADVISORS + "ToolCallAdvisor");

  private SpringAiLine() {}

  /** Tells whether this is 1.1, where a model runs the tool-calling loop, and not its client. */
  public static boolean isOne() {
    return ONE;
  }

  /** Tells whether this is a line that the adapter knows. */
  public static boolean isSupported() {
    return ONE || TWO;
  }

  /** Names the version on the class path. */
  public static String name() {
    String version = ChatModel.class.getPackage().getImplementationVersion();
    return "Spring AI " + Objects.toString(version, "of an unknown version");
  }

  /** Fails at set-up, where another version would fail in the middle of a request. */
  public static void requireSupported() {
    if (!isSupported()) {
      throw HostFields.unsupported("it is " + name() + ". " + ADVICE, null);
    }
  }

  /** Tells whether a model that is given these options runs the tools itself. */
  public static boolean modelRunsTools(@Nullable ChatOptions options) {
    return ONE
        && !(options instanceof ToolCallingChatOptions
            && Boolean.FALSE.equals(invoke(RUNS_TOOLS, options)));
  }

  /** Returns a copy of some options, with other tools. */
  public static ChatOptions withTools(ToolCallingChatOptions options, List<ToolCallback> tools) {
    if (!ONE) {
      return options.mutate().toolCallbacks(tools).build();
    }
    ChatOptions copy = (ChatOptions) Objects.requireNonNull(invoke(COPY, options));
    invoke(SET_TOOLS, copy, tools);
    return copy;
  }

  private static @Nullable Object invoke(@Nullable Method method, Object on, Object... arguments) {
    return ReflectionUtils.invokeMethod(Objects.requireNonNull(method), on, arguments);
  }

  private static @Nullable Method ofOptions(String name, Class<?>... parameters) {
    return has(OPTIONS)
        ? ClassUtils.getMethodIfAvailable(
            ClassUtils.resolveClassName(OPTIONS, SpringAiLine.class.getClassLoader()),
            name,
            parameters)
        : null;
  }

  private static boolean has(String className) {
    return ClassUtils.isPresent(className, SpringAiLine.class.getClassLoader());
  }
}
