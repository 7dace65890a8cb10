package dev.aer1.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolService;
import dev.langchain4j.service.tool.ToolServiceContext;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Wraps executors as each request begins. Doing so when they are registered would turn off {@code
 * CompensateFor}, which looks for the framework's own executors.
 */
final class RecordingToolService extends ToolService {
  private final Invocations invocations;

  RecordingToolService(Invocations invocations) {
    this.invocations = invocations;
  }

  @Override
  public void toolProvider(@Nullable ToolProvider provider) {
    if (provider != null) {
      super.toolProvider(new RecordingProvider(provider, invocations));
    }
  }

  @Override
  public void toolProviders(@Nullable Collection<ToolProvider> providers) {
    if (providers != null) {
      providers.forEach(this::toolProvider);
    }
  }

  @Override
  public ToolServiceContext createContext(
      InvocationContext invocation, UserMessage userMessage, List<ChatMessage> messages) {
    invocations.turnOf(invocation);
    ToolServiceContext context = super.createContext(invocation, userMessage, messages);
    if (context.toolExecutors() == null || context.toolExecutors().isEmpty()) {
      return context;
    }
    invocations.setup().checkSpelling(context.toolExecutors().keySet());
    Map<String, ToolExecutor> executors = new HashMap<>(context.toolExecutors());
    executors.replaceAll((name, executor) -> RecordingExecutor.around(executor, invocations, null));
    return context.toBuilder().toolExecutors(executors).build();
  }

  @Override
  public ToolExecutionResult applyToolHallucinationStrategy(ToolExecutionRequest request) {
    invocations.refuse(request);
    return super.applyToolHallucinationStrategy(request);
  }
}
