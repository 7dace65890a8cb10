package dev.aer1.mcp.wire;

import dev.aer1.journal.Ending;
import dev.aer1.journal.Withheld;
import dev.aer1.mcp.reply.Replies;
import dev.aer1.mcp.wire.PendingRequests.Awaited;
import dev.aer1.mcp.wire.PendingRequests.ScopedId;
import dev.aer1.model.Outcome;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows the calls that a server answered with a task handle. A task's id is unique within its
 * server, so its outcome may pass in any session. Thread-safe.
 */
final class Tasks {
  /** The code for a task that is unknown or has expired. */
  private static final long INVALID_PARAMS = -32602;

  private final PendingRequests waiting;

  Tasks(PendingRequests waiting) {
    this.waiting = waiting;
  }

  /**
   * Returns false if another call has a task with that id. That one is then given up, since no one
   * could tell whose outcome follows.
   */
  boolean follow(String taskId, OpenCall call, Message handle) {
    call.attribute("mcp.task", Withheld.of(handle.bytes()));
    if (waiting.add(key(taskId), new Awaited(call, "", null, call.size() + handle.size()))) {
      return true;
    }
    Awaited twin = waiting.remove(key(taskId));
    McpObserver.abandon(twin == null ? List.of() : List.of(twin));
    return false;
  }

  /** Takes the reply to a request that names a task. */
  void onReply(String method, String taskId, Message reply) {
    if (method.equals("tasks/result")) {
      onResult(taskId, reply);
    } else {
      onState(taskId, reply.outline().object("result"), reply);
    }
  }

  /** Takes a task's state. From 2026-07-28 on, a final one holds the result or the error. */
  void onState(String taskId, JsonObject task, Message message) {
    OpenCall call = callOf(taskId);
    if (call == null) {
      return;
    }
    String status = task.string("status").orElse("");
    boolean over = status.equals("completed") || status.equals("failed");
    if (status.equals("cancelled")) {
      waiting.remove(key(taskId));
      call.giveUp(Ending.of(Outcome.CANCELLED).withOutputs(message.bytes()));
    } else if (over && (Replies.isSet(task, "result") || Replies.isSet(task, "error"))) {
      end(taskId, call, status.equals("failed") ? Outcome.FAILED : Replies.outcome(task), message);
    } else if (over) {
      // The result that is yet to be fetched may still have isError.
      Outcome outcome = status.equals("failed") ? Outcome.FAILED : Outcome.UNKNOWN;
      call.heard(Ending.of(outcome).withOutputs(message.bytes()));
    }
  }

  private void onResult(String taskId, Message reply) {
    OpenCall call = callOf(taskId);
    if (call == null) {
      return;
    }
    boolean mayBeLost = reply.outline().object("error").integer("code").orElse(0) == INVALID_PARAMS;
    if (mayBeLost) {
      call.giveUp(call.lastHeard().withOutputs(reply.bytes()));
    } else {
      end(taskId, call, Replies.outcome(reply.outline()), reply);
    }
  }

  private void end(String taskId, OpenCall call, Outcome outcome, Message message) {
    if (waiting.remove(key(taskId)) != null) {
      call.answer(Ending.of(outcome).withOutputs(message.bytes()));
    }
  }

  private @Nullable OpenCall callOf(String taskId) {
    Awaited awaited = waiting.get(key(taskId));
    return awaited == null ? null : awaited.call();
  }

  private ScopedId key(String taskId) {
    return new ScopedId(this, new JsonString(taskId));
  }
}
