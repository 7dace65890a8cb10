package dev.aer1.mcp.wire;

import dev.aer1.journal.Declarations;
import dev.aer1.journal.Job;
import dev.aer1.journal.ObservedCall;
import dev.aer1.mcp.wire.PendingRequests.Awaited;
import java.util.List;
import java.util.function.Supplier;

/**
 * Records the calls that pass to one MCP server, as {@code OBSERVED VIA GATEWAY}.
 *
 * <pre>{@code
 * try (McpObserver observer = McpObserver.of("billing", Declarations.NONE)) {
 *   McpSession session = observer.session(job);
 *
 *   Admission admission = session.fromClient(request);
 *   if (admission.isForwarded()) toServer(request);
 *   else admission.reply().ifPresent(this::toClient);
 *
 *   session.fromServer(reply);
 *   toClient(reply);
 * }
 * }</pre>
 *
 * <p>A receipt's {@code inputs} stand for the exact bytes of the request, {@code _meta} included,
 * and its {@code outputs} for those of the reply; in a batch, for that one element's. No frame is
 * ever changed.
 *
 * <p>It awaits at most 10,000 requests and tasks, of 256 MiB together. Past that it forgets the
 * requests that are no calls or could only get a late answer, and then records the oldest calls as
 * unknown. Thread-safe.
 *
 * <p>What passes decides the outcome:
 *
 * <ul>
 *   <li>A result: failed if it has {@code isError: true}. Succeeded if it has {@code content},
 *       {@code structuredContent} or {@code isError: false}. Any other, such as {@code {}}, is
 *       unknown.
 *   <li>A JSON-RPC error: failed.
 *   <li>A reply that is broken or contradicts itself: unknown.
 *   <li>The same reply again: nothing more.
 *   <li>A cancellation, or a modern client's time-out: cancelled. An answer that still passes is
 *       recorded as late.
 *   <li>A classic client's time-out: nothing yet: the call stays open until its answer comes or the
 *       client closes.
 *   <li>No reply before the connection ends, or a call without an id: unknown.
 *   <li>{@code input_required}: unknown, with the attribute {@code mcp.result_type}. The next round
 *       is another call.
 *   <li>A task handle: the outcome that {@code tasks/get}, {@code tasks/result}, {@code
 *       tasks/cancel} or a notification later shows, else unknown. The SDK's modern client follows
 *       no tasks, so there it is unknown at once.
 * </ul>
 *
 * <p>A server's frames always pass. A client's frame is refused as a whole, with an error for each
 * request in it, and its calls are recorded as refused, if it:
 *
 * <ul>
 *   <li>Is not one JSON value in UTF-8, nests past 100,000 levels, or has a lone carriage return
 *       inside, where some servers end a line (-32700).
 *   <li>Repeats {@code id}, {@code method}, or a call's {@code params} or {@code name}, or spells
 *       one in another case (-32600).
 *   <li>Would make one id stand for a pending call and another request (-32600).
 *   <li>Has a call whose start cannot be recorded (-32603).
 * </ul>
 */
public final class McpObserver implements AutoCloseable {
  final PendingRequests waiting;
  final Tasks tasks;
  private final String server;
  private final Declarations declarations;
  private volatile boolean closed;

  McpObserver(String server, Declarations declarations, PendingRequests waiting) {
    this.waiting = waiting;
    this.tasks = new Tasks(waiting);
    this.server = server;
    this.declarations = declarations;
  }

  /** Returns an observer of the server that receipts are to name as the executor. */
  public static McpObserver of(String server, Declarations declarations) {
    return new McpObserver(server, declarations, new PendingRequests(10_000, 256L << 20));
  }

  /** Opens a session whose calls are recorded in a job. */
  public McpSession session(Job job) {
    CallPlace place = CallPlace.in(job);
    return session(() -> place);
  }

  /** Opens a session that asks for each call where to record it. */
  public McpSession session(Supplier<CallPlace> places) {
    return new McpSession(this, places);
  }

  /**
   * Records the calls and tasks that are still open as unknown, and refuses further calls. Do this
   * before closing their job, which would wait for them.
   */
  @Override
  public void close() {
    closed = true;
    abandon(waiting.removeAll(scope -> true));
  }

  boolean isClosed() {
    return closed;
  }

  OpenCall begin(Message request, CallPlace place) {
    String name = request.params().string("name").orElse("");
    try {
      ObservedCall call = place.tools().observe(declarations.of(name), server, request.bytes());
      return new OpenCall(call, place.onEnd(), request);
    } catch (RuntimeException e) {
      place.onEnd().run();
      throw e;
    }
  }

  static void abandon(List<Awaited> forgotten) {
    for (Awaited awaited : forgotten) {
      OpenCall call = awaited.call();
      if (call != null) {
        call.giveUp(call.lastHeard());
      }
    }
  }
}
