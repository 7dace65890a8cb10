package dev.aer1.langchain4j;

import dev.aer1.adapter.internal.Attempt;
import dev.aer1.adapter.internal.Recording;
import dev.aer1.adapter.internal.Setup;
import dev.aer1.journal.CallRefusedException;
import dev.aer1.journal.Ending;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.exception.ToolExecutionException;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import java.lang.reflect.Method;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Records an executor's calls, and passes each of its three methods to its namesake. */
final class RecordingExecutor implements ToolExecutor {
  private final ToolExecutor executor;
  private final Invocations invocations;
  private final Setup setup;
  private final @Nullable McpServer server;
  private final @Nullable Tool declared;

  private RecordingExecutor(
      ToolExecutor executor, Invocations invocations, Setup setup, @Nullable McpServer server) {
    this.executor = executor;
    this.invocations = invocations;
    this.setup = setup;
    this.server = server;
    this.declared = declarationOf(executor);
  }

  static ToolExecutor around(
      ToolExecutor executor, Invocations invocations, @Nullable McpServer ofItsProvider) {
    if (executor instanceof RecordingExecutor wrapped) {
      Setup both = wrapped.setup.within(invocations.setup());
      return both.equals(wrapped.setup)
          ? wrapped
          : new RecordingExecutor(wrapped.executor, wrapped.invocations, both, wrapped.server);
    }
    return new RecordingExecutor(
        executor, invocations, invocations.setup(), McpServer.behind(executor, ofItsProvider));
  }

  @Override
  public String execute(ToolExecutionRequest request, @Nullable Object memoryId) {
    InvocationContext context = InvocationContext.builder().chatMemoryId(memoryId).build();
    if (executor.getClass() == DefaultToolExecutor.class) {
      // This is all that it does itself, and its text alone would pass a failure off as a result.
      return executeWithContext(request, context).resultText();
    }
    return guarded(
        () ->
            recording(request, context)
                .run(() -> executor.execute(request, memoryId), Results.judge(this::ofText)));
  }

  @Override
  public ToolExecutionResult executeWithContext(
      ToolExecutionRequest request, @Nullable InvocationContext context) {
    return guarded(
        () ->
            recording(request, context)
                .run(
                    () -> executor.executeWithContext(request, context),
                    Results.judge(this::ofResult)));
  }

  @Override
  public CompletableFuture<ToolExecutionResult> executeAsync(
      ToolExecutionRequest request, @Nullable InvocationContext context) {
    CompletableFuture<ToolExecutionResult> recorded =
        guarded(
            () ->
                recording(request, context)
                    .runAsync(
                        () -> executor.executeAsync(request, context),
                        Results.judge(this::ofResult)));
    CompletableFuture<ToolExecutionResult> result =
        recorded.exceptionallyCompose(
            thrown ->
                CompletableFuture.failedFuture(
                    thrown.getCause() instanceof RecordingException e
                            && thrown instanceof CompletionException
                        ? forHandler(e)
                        : thrown));
    Recording.cancelWith(result, recorded);
    return result;
  }

  private Recording recording(ToolExecutionRequest request, @Nullable InvocationContext context) {
    String serverName = server == null ? null : server.name();
    return invocations.recording(
        setup,
        new Attempt(request.name(), request.id(), request.arguments(), serverName, declared),
        context);
  }

  private static @Nullable Tool declarationOf(ToolExecutor executor) {
    if (!(executor instanceof DefaultToolExecutor standard)) {
      return null;
    }
    Method method = standard.originalMethod();
    return Tool.declaredOn(method, method.getName()).orElse(null);
  }

  private Ending ofText(@Nullable String text) {
    return Results.ofText(text, server);
  }

  private Ending ofResult(ToolExecutionResult result) {
    return Results.of(result, server);
  }

  private static <T> T guarded(Supplier<T> call) {
    try {
      return call.get();
    } catch (RecordingException | CallRefusedException e) {
      throw forHandler(e);
    }
  }

  /**
   * The framework shows the model the message of an exception's cause. Unwrapped, that would be the
   * store's or the approver's own error, with its paths and addresses.
   */
  private static ToolExecutionException forHandler(RuntimeException e) {
    return new ToolExecutionException(e);
  }
}
