package dev.aer1.springai;

import static java.util.Objects.requireNonNull;

import dev.aer1.adapter.internal.Setup;
import dev.aer1.journal.Approver;
import dev.aer1.journal.Conversations;
import dev.aer1.journal.DeclaredTool;
import dev.aer1.journal.Job;
import dev.aer1.journal.Keep;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.Tool;
import dev.aer1.model.json.JsonArray;
import dev.aer1.springai.internal.ManagerFields;
import dev.aer1.springai.internal.SpringAiLine;
import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.resolution.ToolCallbackResolver;
import org.springframework.core.Ordered;

/**
 * Leaves a signed receipt of each tool call of Spring AI. The Boot starter makes one of these a
 * bean and applies it; without Boot:
 *
 * <pre>{@code
 * ChatClient client = SpringAiReceipts.of(conversations).builder(model).defaultTools(new Shop()).build();
 * }</pre>
 *
 * <p>Results and exceptions reach the framework as the same objects, and the {@code ToolContext} is
 * never touched. If a receipt cannot be written, the tool does not run, and the request fails with
 * a {@link RecordingException}. The decorators can be combined freely: a call is recorded once, by
 * the first that wrapped its callback.
 *
 * <p>Immutable and thread-safe. The methods that return this type return a copy.
 */
public final class SpringAiReceipts {
  private final Setup setup;
  private final ConversationIds conversationIds;

  private SpringAiReceipts(Setup setup, ConversationIds conversationIds) {
    SpringAiLine.requireSupported();
    this.setup = setup;
    this.conversationIds = conversationIds;
  }

  /**
   * Gives each conversation a job, by {@link ConversationIds#CHAT_MEMORY}. A request that has no
   * conversation id, or the id {@code default}, gets a job of its own.
   */
  public static SpringAiReceipts of(Conversations conversations) {
    return new SpringAiReceipts(Setup.of(conversations), ConversationIds.CHAT_MEMORY);
  }

  /** Records every call in one job, which you close. */
  public static SpringAiReceipts of(Job job) {
    return new SpringAiReceipts(Setup.of(job), ConversationIds.CHAT_MEMORY);
  }

  /** Keeps the declarations, and records every call in one job, which you close. */
  public SpringAiReceipts in(Job job) {
    return new SpringAiReceipts(setup.in(job), conversationIds);
  }

  /**
   * Names a request's conversation in place of the chat memory's id.
   *
   * @throws IllegalStateException if all calls go to one job
   */
  public SpringAiReceipts conversationBy(ConversationIds ids) {
    return new SpringAiReceipts(setup.requireConversations(), requireNonNull(ids, "ids"));
  }

  /**
   * Declares the version, side effects and capture of the tools that the model knows by these
   * names. What this leaves unsaid comes from a {@link DeclaredTool} on the tool's method.
   */
  public SpringAiReceipts declare(Tool... tools) {
    return new SpringAiReceipts(setup.declare(tools), conversationIds);
  }

  /**
   * Asks an approver before each call, and records its decision. A call that may not run is
   * recorded as refused, and the model is told as of a tool's exception.
   *
   * @throws IllegalStateException if there is another approver already
   */
  public SpringAiReceipts approver(Approver approver) {
    return new SpringAiReceipts(setup.approver(approver), conversationIds);
  }

  /** Sets what receipts keep of the tools whose declarations do not say. */
  public SpringAiReceipts othersKeep(Keep content) {
    return new SpringAiReceipts(setup.othersKeep(content), conversationIds);
  }

  /**
   * Says that these tools only pass their calls on to a server, so that they are recorded as
   * observed. Spring AI's own MCP callbacks are recognized without this.
   */
  public SpringAiReceipts forwarded(String server, String... toolNames) {
    return new SpringAiReceipts(setup.forwarded(server, toolNames), conversationIds);
  }

  /**
   * Stands in for {@link ChatClient#builder(ChatModel)}, with an {@link #advisor}, a {@link
   * #modelAdvisor} and a {@link #manager}. With Spring AI 1.1 that is the model's own manager,
   * which is wrapped in place, and acts as before for other clients.
   */
  public ChatClient.Builder builder(ChatModel model) {
    ChatClient.Builder builder;
    if (SpringAiLine.isOne()) {
      ManagerFields.wrap(model, JoiningManager::around);
      builder = ChatClient.builder(model);
    } else {
      builder = ClientLoop.builder(model, manager(ToolCallingManager.builder().build()));
    }
    return builder.defaultAdvisors(advisor(), modelAdvisor());
  }

  /**
   * Returns a model through which no tool runs unrecorded, whoever makes a client of it. Tools that
   * the model runs itself, as in Spring AI 1.1, are recorded. A request with unwrapped tools that
   * its caller would run fails with an {@link IllegalStateException} before it is sent.
   *
   * <p>A vendor's model has its manager wrapped in place and is returned. Any other gets a proxy.
   */
  public ChatModel model(ChatModel model) {
    return ManagerFields.wrap(model, this::manager) ? model : new ModelGuard(setup).around(model);
  }

  /**
   * Returns an advisor that stands last, and so sees the prompt with what memory and retrieval have
   * added. Without it, receipts commit to the prompt as the tool-calling advisor has it.
   */
  public Advisor modelAdvisor() {
    return new ModelAdvisor();
  }

  /**
   * Returns an advisor that chooses each request's job, and wraps the tools that the request
   * carries.
   */
  public Advisor advisor() {
    return advisor(Ordered.HIGHEST_PRECEDENCE);
  }

  /**
   * As {@link #advisor()}, at a place in the chain, which must be before the tool-calling advisor.
   * Of several such advisors, the first alone acts.
   */
  public Advisor advisor(int order) {
    return new ReceiptsAdvisor(setup, conversationIds, order);
  }

  /**
   * Wraps a manager, in place of any such wrapping that it has. It adds the model's id to each
   * call, and records the calls that are never run. With no {@link #advisor} around it, a round of
   * calls is a request. A model that is given it behaves as {@link #model} says.
   */
  public ToolCallingManager manager(ToolCallingManager manager) {
    if (manager instanceof JoiningManager joining) {
      return manager(joining.manager());
    }
    return new RecordingManager(
        manager instanceof RecordingManager wrapped ? wrapped.manager() : manager, setup);
  }

  /** Wraps the tools that a manager finds by name. */
  public ToolCallbackResolver resolver(ToolCallbackResolver resolver) {
    return name -> {
      ToolCallback callback = resolver.resolve(name);
      return callback == null ? null : callback(callback);
    };
  }

  /**
   * Wraps one tool. With no {@link #advisor} or {@link #manager} around it, each call is a request.
   */
  public ToolCallback callback(ToolCallback callback) {
    setup.noteTool(callback.getToolDefinition().name());
    return RecordingCallback.around(callback, setup, null);
  }

  /** Returns a prompt in the form that a disclosure of {@code prompt_digest} is checked against. */
  public static JsonArray promptJson(List<? extends Message> messages) {
    return Messages.PROMPTS.toJson(messages);
  }

  /** Loaded only with Spring AI 2. */
  private static final class ClientLoop {
    private ClientLoop() {}

    static ChatClient.Builder builder(ChatModel model, ToolCallingManager manager) {
      return ChatClient.builder(
          model,
          ObservationRegistry.NOOP,
          null,
          null,
          ToolCallingAdvisor.builder().toolCallingManager(manager));
    }
  }
}
