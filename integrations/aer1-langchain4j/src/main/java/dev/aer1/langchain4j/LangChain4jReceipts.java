package dev.aer1.langchain4j;

import static java.util.Objects.requireNonNull;

import dev.aer1.adapter.internal.HostFields;
import dev.aer1.adapter.internal.Setup;
import dev.aer1.journal.Approver;
import dev.aer1.journal.CallRefusedException;
import dev.aer1.journal.Conversations;
import dev.aer1.journal.DeclaredTool;
import dev.aer1.journal.Job;
import dev.aer1.journal.Keep;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.Tool;
import dev.aer1.model.json.JsonArray;
import dev.langchain4j.agent.tool.CompensateFor;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.internal.Utils;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.observability.api.listener.AiServiceListener;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderResult;
import dev.langchain4j.service.tool.ToolService;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Leaves a signed receipt of each tool call of a LangChain4j AI service.
 *
 * <pre>{@code
 * Assistant assistant = LangChain4jReceipts.of(conversations).builder(Assistant.class)
 *     .chatModel(model).tools(new Shop()).build();
 * }</pre>
 *
 * <p>Results and exceptions reach the framework as the same objects. If a receipt cannot be
 * written, the tool does not run, and the service's {@code toolExecutionErrorHandler} gets a {@link
 * RecordingException}, whose message is fit for the model.
 *
 * <p>Immutable and thread-safe. The methods that return this type return a copy.
 */
public final class LangChain4jReceipts {
  private static volatile boolean hostChecked;

  private final Invocations invocations;

  private LangChain4jReceipts(
      Setup setup, Function<InvocationContext, @Nullable Object> conversationId) {
    this.invocations = new Invocations(setup, conversationId);
  }

  private static LangChain4jReceipts of(Setup setup) {
    HostFields.require(
        "LangChain4j 1.24.0",
        LangChain4jReceipts.class,
        "dev.langchain4j.service.tool.AiServiceTool",
        "dev.langchain4j.internal.CurrentInvocation",
        "dev.langchain4j.observability.api.event.ToolCompensatedEvent",
        "dev.langchain4j.spi.services.CompletableFutureAdapter");
    return new LangChain4jReceipts(setup, InvocationContext::chatMemoryId);
  }

  /**
   * Gives each conversation a job, by the text of its {@code @MemoryId}. A request that has none,
   * or the framework's {@code default}, gets a job of its own.
   *
   * @throws IllegalStateException if the framework is older than the adapter supports
   */
  public static LangChain4jReceipts of(Conversations conversations) {
    return of(Setup.of(conversations));
  }

  /** Records every call in one job, which you close. */
  public static LangChain4jReceipts of(Job job) {
    return of(Setup.of(job));
  }

  /**
   * Names a request's conversation in place of the memory id. Null stands for none.
   *
   * @throws IllegalStateException if all calls go to one job
   */
  public LangChain4jReceipts conversationBy(
      Function<InvocationContext, @Nullable Object> conversationId) {
    return new LangChain4jReceipts(
        invocations.setup().requireConversations(),
        requireNonNull(conversationId, "conversationId"));
  }

  /**
   * Declares the version, side effects and capture of the tools that the model knows by these
   * names. What this leaves unsaid comes from a {@link DeclaredTool} on the tool's method.
   */
  public LangChain4jReceipts declare(Tool... tools) {
    return new LangChain4jReceipts(
        invocations.setup().declare(tools), invocations.conversationId());
  }

  /**
   * Asks an approver before each call, and records its decision. A call that may not run is
   * recorded as refused, and the service's error handler gets a {@link CallRefusedException}.
   * Rollbacks are not asked for.
   *
   * @throws IllegalStateException if there is another approver already
   */
  public LangChain4jReceipts approver(Approver approver) {
    return new LangChain4jReceipts(
        invocations.setup().approver(approver), invocations.conversationId());
  }

  /** Sets what receipts keep of the tools whose declarations do not say. */
  public LangChain4jReceipts othersKeep(Keep content) {
    return new LangChain4jReceipts(
        invocations.setup().othersKeep(content), invocations.conversationId());
  }

  /**
   * Says that these tools only pass their calls on to a server, so that they are recorded as
   * observed. The tools of an {@code McpToolProvider} are recognized without this.
   */
  public LangChain4jReceipts forwarded(String server, String... toolNames) {
    return new LangChain4jReceipts(
        invocations.setup().forwarded(server, toolNames), invocations.conversationId());
  }

  /**
   * Stands in for {@link AiServices#builder(Class)}. Every tool that the builder is given is
   * recorded, and so are rollbacks and requests for tools that do not exist.
   *
   * @throws IllegalStateException if this version of the framework would run tools unrecorded
   */
  public <T> AiServices<T> builder(Class<T> service) {
    if (!hostChecked) {
      HostProbe.check(job -> of(job).uncheckedBuilder(HostProbe.Service.class));
      hostChecked = true;
    }
    return uncheckedBuilder(service);
  }

  private <T> AiServices<T> uncheckedBuilder(Class<T> service) {
    AiServiceContext context = AiServiceContext.create(service);
    context.toolService = new RecordingToolService(invocations);
    return AiServices.<T>builder(context).registerListeners(invocations.listeners());
  }

  /**
   * Wraps the {@code @Tool} methods of some objects, for a builder that you cannot replace.
   *
   * @throws IllegalArgumentException if one has a {@code @CompensateFor} method, which the
   *     framework would silently ignore; use {@link #builder} for those
   */
  public List<AiServiceTool> tools(Object... objectsWithTools) {
    List<AiServiceTool> tools = new ArrayList<>();
    for (Object object : objectsWithTools) {
      for (Method method : Utils.allConcreteMethods(object.getClass())) {
        if (Utils.getAnnotatedMethod(method, CompensateFor.class).isPresent()) {
          throw new IllegalArgumentException(
              "the @CompensateFor method "
                  + method.getName()
                  + " of "
                  + object.getClass().getName()
                  + " would never run; make the service with LangChain4jReceipts.builder instead");
        }
      }
      for (AiServiceTool tool : ToolService.findTools(object)) {
        invocations.setup().noteTool(tool.toolSpecification().name());
        tools.add(tool.toBuilder().toolExecutor(executor(tool.toolExecutor())).build());
      }
    }
    return tools;
  }

  /**
   * As {@link #tools}, for a builder that takes no list of tools, such as the agentic module's:
   * {@code agentBuilder(...).toolProvider(receipts.providerOf(new Shop()))}.
   */
  public ToolProvider providerOf(Object... objectsWithTools) {
    List<AiServiceTool> tools = tools(objectsWithTools);
    return request -> new ToolProviderResult(tools);
  }

  /** Wraps every tool that a provider gives. */
  public ToolProvider provider(ToolProvider provider) {
    return new RecordingProvider(provider, invocations);
  }

  /**
   * Returns listeners that tell the wrapped tools of the model and the prompt, for {@link
   * AiServices#registerListeners} of a builder that you cannot replace.
   */
  public List<AiServiceListener<?>> listeners() {
    return invocations.modelListeners();
  }

  /** Returns a prompt in the form that a disclosure of {@code prompt_digest} is checked against. */
  public static JsonArray promptJson(List<? extends ChatMessage> messages) {
    return Messages.PROMPTS.toJson(messages);
  }

  /** Wraps an executor, unless it is wrapped already. */
  public ToolExecutor executor(ToolExecutor executor) {
    return RecordingExecutor.around(executor, invocations, null);
  }
}
