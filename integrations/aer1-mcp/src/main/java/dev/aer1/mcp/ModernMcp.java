package dev.aer1.mcp;

import io.modelcontextprotocol.modern.client.transport.McpClientTransport;
import io.modelcontextprotocol.modern.server.McpRequestManager;

/**
 * Applies {@link McpReceipts} to the SDK's {@code modern} packages, which speak revision
 * 2026-07-28. It is a class of its own because SDKs before 2.2.0 lack them.
 *
 * <p>Each round of a call is recorded as a call. One that only asks for input has the outcome
 * unknown, and the attribute {@code mcp.result_type} says why.
 *
 * <p>On a server, an exception is {@code failed} with the JSON-RPC error that the SDK made of it.
 * {@code input_required} is {@code unknown}, with the attribute {@code mcp.result_type}; {@code
 * requestState} and the next round's {@code inputResponses} are kept as commitments. {@code
 * ToolCall.current()} works under the servlet transport, outside a streaming body. That transport
 * lets a cancelled synchronous tool finish, so its real outcome is recorded. The SDK's client
 * follows no tasks, so a task handle is {@code unknown} at once.
 */
@SuppressWarnings("exports") // Its users require the SDK themselves; a proxy has no need of it.
public final class ModernMcp {
  private ModernMcp() {}

  /** Wraps a server, to be handed to its transport. */
  public static McpRequestManager server(McpReceipts receipts, McpRequestManager server) {
    return new ModernServer(receipts, server);
  }

  /**
   * Wraps a client's transport. Closing the real one remains your job.
   *
   * @param server the name that receipts give as the executor
   */
  public static McpClientTransport client(
      McpReceipts receipts, McpClientTransport transport, String server) {
    return new ModernClient(receipts, transport, server);
  }
}
