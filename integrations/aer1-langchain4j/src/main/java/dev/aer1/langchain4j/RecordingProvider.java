package dev.aer1.langchain4j;

import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderRequest;
import dev.langchain4j.service.tool.ToolProviderResult;
import org.jspecify.annotations.Nullable;

/**
 * A provider whose tools are recorded. Equal providers stay equal, as the framework's set needs.
 */
record RecordingProvider(ToolProvider provider, Invocations invocations) implements ToolProvider {
  @Override
  public @Nullable ToolProviderResult provideTools(ToolProviderRequest request) {
    ToolProviderResult provided = provider.provideTools(request);
    if (provided == null) {
      return null;
    }
    McpServer server = McpServer.behind(provider);
    return new ToolProviderResult(
        provided.aiServiceTools().stream().map(tool -> wrap(tool, server)).toList());
  }

  @Override
  public boolean isDynamic() {
    return provider.isDynamic();
  }

  private AiServiceTool wrap(AiServiceTool tool, @Nullable McpServer server) {
    invocations.setup().noteTool(tool.toolSpecification().name());
    ToolExecutor executor = RecordingExecutor.around(tool.toolExecutor(), invocations, server);
    return tool.toBuilder().toolExecutor(executor).build();
  }
}
