package dev.aer1.mcp;

import dev.aer1.journal.Conversations;
import dev.aer1.journal.Declarations;
import dev.aer1.journal.Job;
import dev.aer1.journal.Keep;
import dev.aer1.journal.Tool;
import dev.aer1.mcp.wire.CallPlace;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.server.McpServerFeatures;
import io.modelcontextprotocol.server.McpStatelessServerFeatures;
import io.modelcontextprotocol.spec.McpClientTransport;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Records the tool calls of an MCP server or client.
 *
 * <pre>{@code
 * McpReceipts receipts = McpReceipts.of(conversations);
 * McpServer.sync(provider).tools(receipts.tool(refund), receipts.tool(search)).build();
 * McpClient.sync(receipts.client(transport, "billing")).build();
 * }</pre>
 *
 * <p>A server's own tools are recorded as executed, and each result names its receipt under {@link
 * #RECEIPT_ID} in {@code _meta}. A client's calls are recorded as observed. A call whose start
 * cannot be recorded does not run, and fails with JSON-RPC error -32603. For the SDK's {@code
 * modern} packages, pass this to {@link ModernMcp}.
 *
 * <p>Immutable and thread-safe. Each setting returns a copy.
 *
 * <p>On a classic server, an exception is {@code failed} with its type and message, and a call
 * whose subscription is disposed is {@code cancelled}. {@code ToolCall.current()} works in
 * synchronous handlers, and in asynchronous ones until they return their {@code Mono}. A client's
 * connection is not treated as a session, because one client often serves many users. A slow store
 * never delays a transport's reader thread.
 */
@SuppressWarnings("exports") // Its users require the SDK themselves; a proxy has no need of it.
public final class McpReceipts {
  /** The member of a result's {@code _meta} that holds the id of its receipt. */
  public static final String RECEIPT_ID = "dev.aer1/receiptId";

  private final JobSelector places;
  private final Declarations declarations;
  private final Supplier<McpJsonMapper> mapper;

  private McpReceipts(
      JobSelector places, Declarations declarations, Supplier<McpJsonMapper> mapper) {
    this.places = places;
    this.declarations = declarations;
    this.mapper = mapper;
  }

  /**
   * Gives each conversation its own job: the one that {@link #conversationBy} names, or else a
   * server's session. A call with neither gets a job of its own, which is closed when it ends.
   */
  public static McpReceipts of(Conversations conversations) {
    return of(JobSelector.of(conversations));
  }

  /** Records every call in one job, for a program that does one piece of work. */
  public static McpReceipts of(Job job) {
    return of(JobSelector.of(job));
  }

  private static McpReceipts of(JobSelector places) {
    SdkVersion.check();
    return new McpReceipts(places, Declarations.NONE, McpJsonDefaults::getMapper);
  }

  /**
   * Declares tools' versions, side effects and kept content. A tool's MCP annotations, such as
   * {@code readOnlyHint}, are never taken for a declaration.
   */
  public McpReceipts declare(Tool... tools) {
    return new McpReceipts(places, declarations.and(tools), mapper);
  }

  /** Sets what receipts keep of the tools whose declarations do not say. */
  public McpReceipts othersKeep(Keep content) {
    return new McpReceipts(places, declarations.othersKeep(content), mapper);
  }

  /**
   * Names a call's conversation, or returns null for none. The function runs on the thread that
   * brings the call. If it throws, the call fails and does not run.
   *
   * @throws IllegalStateException if all calls go to one job
   */
  public McpReceipts conversationBy(Function<McpCall, @Nullable String> id) {
    return new McpReceipts(places.withConversation(id), declarations, mapper);
  }

  /** Names who asks for a call, or returns null for no one. Receipts hold only a pseudonym. */
  public McpReceipts callerBy(Function<McpCall, @Nullable String> name) {
    return new McpReceipts(places.withCaller(name), declarations, mapper);
  }

  /** Sets the mapper, if your server or client does not use the SDK's default one. */
  public McpReceipts jsonMapper(McpJsonMapper own) {
    return new McpReceipts(places, declarations, () -> own);
  }

  /** Wraps a tool of a synchronous server. */
  public McpServerFeatures.SyncToolSpecification tool(
      McpServerFeatures.SyncToolSpecification spec) {
    ClassicTool tool = new ClassicTool(this, spec.tool().name());
    return new McpServerFeatures.SyncToolSpecification(
        spec.tool(),
        (exchange, request) ->
            tool.call(
                tool.about(request, exchange.transportContext(), exchange.sessionId()),
                request,
                () -> spec.callHandler().apply(exchange, request)));
  }

  /** Wraps a tool of an asynchronous server. Each subscription is one call. */
  public McpServerFeatures.AsyncToolSpecification tool(
      McpServerFeatures.AsyncToolSpecification spec) {
    ClassicTool tool = new ClassicTool(this, spec.tool().name());
    return new McpServerFeatures.AsyncToolSpecification(
        spec.tool(),
        (exchange, request) ->
            tool.callAsync(
                tool.about(request, exchange.transportContext(), exchange.sessionId()),
                request,
                () -> spec.callHandler().apply(exchange, request)));
  }

  /** Wraps a tool of a stateless synchronous server. */
  public McpStatelessServerFeatures.SyncToolSpecification tool(
      McpStatelessServerFeatures.SyncToolSpecification spec) {
    ClassicTool tool = new ClassicTool(this, spec.tool().name());
    return new McpStatelessServerFeatures.SyncToolSpecification(
        spec.tool(),
        (context, request) ->
            tool.call(
                tool.about(request, context, null),
                request,
                () -> spec.callHandler().apply(context, request)));
  }

  /** Wraps a tool of a stateless asynchronous server. Each subscription is one call. */
  public McpStatelessServerFeatures.AsyncToolSpecification tool(
      McpStatelessServerFeatures.AsyncToolSpecification spec) {
    ClassicTool tool = new ClassicTool(this, spec.tool().name());
    return new McpStatelessServerFeatures.AsyncToolSpecification(
        spec.tool(),
        (context, request) ->
            tool.callAsync(
                tool.about(request, context, null),
                request,
                () -> spec.callHandler().apply(context, request)));
  }

  /**
   * Wraps a client's transport. Close the client before the journal: that records the calls which
   * have no answer as unknown.
   *
   * @param server the name that receipts give as the executor
   */
  public McpClientTransport client(McpClientTransport transport, String server) {
    return new ClassicClient(this, transport, server);
  }

  Supplier<CallPlace> placeOf(McpCall call) {
    return places.find(call);
  }

  Declarations declarations() {
    return declarations;
  }

  HostJson json() {
    return new HostJson(mapper.get());
  }
}
