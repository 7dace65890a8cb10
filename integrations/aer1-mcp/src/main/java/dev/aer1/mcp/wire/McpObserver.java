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
