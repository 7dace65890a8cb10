package dev.aer1.mcp.wire;

import dev.aer1.journal.Ending;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.Verbatim;
import dev.aer1.mcp.reply.Replies;
import dev.aer1.mcp.wire.PendingRequests.Awaited;
import dev.aer1.mcp.wire.PendingRequests.ScopedId;
import dev.aer1.model.Outcome;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The frames among which request ids are unique: a stdio connection, an HTTP session, or one POST
 * where there are no sessions.
 *
 * <p>Hand it each frame before passing that on: a line without its ending, a body, or an event's
 * data. Both methods return once their receipts are durable, and no frame makes them throw.
 * Thread-safe.
 */
public final class McpSession implements AutoCloseable {
  private final McpObserver observer;
  private final PendingRequests waiting;
  private final Supplier<CallPlace> places;
  private volatile boolean closed;

  McpSession(McpObserver observer, Supplier<CallPlace> places) {
    this.observer = observer;
    this.waiting = observer.waiting;
    this.places = places;
  }

  /**
   * Records the start of each call in a client's frame, and each cancellation.
   *
   * <p>A frame is refused as a whole if a call in it cannot be recorded, if it would make a pending
   * call's id stand for two requests, or if a server might find a call in it that we do not: it is
   * not JSON, or it repeats a member that identifies a call. Its calls are then recorded as
   * refused, if the store allows. A call without an id is passed on, and its outcome is unknown.
   */
  public Admission fromClient(byte[] frame) {
    return fromClient(frame, places);
  }

  /** As {@link #fromClient(byte[])}, with another place for the calls of this frame. */
  public Admission fromClient(byte[] bytes, Supplier<CallPlace> where) {
    Frame frame = new Frame(bytes);
    List<Sent> sent = new ArrayList<>();
    RejectReason refusal = admit(frame, where, sent);
    if (refusal != null) {
      for (Sent request : sent) {
        request.withdraw(refusal.ending());
      }
      return Admission.refuse(refusal.replyTo(frame));
    }
    sent.stream().filter(Sent::isNotification).forEach(Sent::endUnanswered);
    frame.messages().forEach(this::cancelIfAsked);
    McpObserver.abandon(waiting.trim());
    return Admission.forward(ending -> sent.forEach(request -> request.giveUp(ending)));
  }

  /**
   * Records the outcomes that a server's frame tells of. The frame always goes on to the client. A
   * reply that is delivered twice is recorded once, and one that cannot be read ends no call as
   * succeeded or failed.
   */
  public void fromServer(byte[] bytes) {
    Frame frame = new Frame(bytes);
    for (Message message : frame.messages()) {
      Json id = message.id();
      if (message.isReply() && id != null) {
        ScopedId key = new ScopedId(this, id);
        if (frame.isJson()) {
          onReply(key, message);
        } else {
          giveUp(key, Ending.of(Outcome.UNKNOWN).withOutputs(message.bytes()));
        }
      } else if (frame.isJson() && message.method().startsWith("notifications/tasks")) {
        JsonObject task = message.params();
        task.string("taskId").ifPresent(taskId -> observer.tasks.onState(taskId, task, message));
      }
    }
    McpObserver.abandon(waiting.trim());
  }

  /** Tells whether a request has had no reply, and has not been given up. */
  public boolean awaitsReply() {
    return waiting.expectsReplyIn(this);
  }

  /**
   * Records the calls that have no reply as unknown, and refuses further requests. Tasks outlive a
   * session: they end with the observer.
   */
  @Override
  public void close() {
    closed = true;
    McpObserver.abandon(waiting.removeAll(this::equals));
  }

  private @Nullable RejectReason admit(Frame frame, Supplier<CallPlace> where, List<Sent> sent) {
    boolean wellFormed = frame.isWellFormed();
    RejectReason refusal = wellFormed ? null : RejectReason.UNREADABLE;
    for (Message message : frame.messages()) {
      boolean mayBeCall = message.isCall() || message.isAmbiguous() || !wellFormed;
      if (!mayBeCall && !message.isRequest()) {
        continue;
      }
      Sent request;
      try {
        request = new Sent(message, mayBeCall ? observer.begin(message, where.get()) : null);
      } catch (RecordingException reportedToListeners) {
        return refusal == null ? RejectReason.NOT_RECORDED : refusal;
      }
      sent.add(request);
      if (refusal == null && message.isAmbiguous()) {
        refusal = RejectReason.AMBIGUOUS;
      } else if (refusal == null && !request.await()) {
        refusal = RejectReason.ID_IN_USE;
      }
    }
    // Read last, so that a call is either refused here or found by a concurrent close.
    boolean tooLate = !sent.isEmpty() && (closed || observer.isClosed());
    return refusal == null && tooLate ? RejectReason.CLOSED : refusal;
  }

  private void cancelIfAsked(Message message) {
    Json id = Message.usableId(message.params().get("requestId"));
    if (message.method().equals("notifications/cancelled") && id != null) {
      giveUp(new ScopedId(this, id), Ending.of(Outcome.CANCELLED));
    }
  }

  private void giveUp(ScopedId key, Ending ending) {
    Awaited awaited = waiting.get(key);
    if (awaited != null) {
      giveUp(key, awaited, ending);
    }
  }

  /** A call keeps its entry, for a late answer. */
  private void giveUp(ScopedId key, Awaited awaited, Ending ending) {
    OpenCall call = awaited.call();
    if (call != null) {
      call.giveUp(ending);
    } else if (awaited.taskId() == null) {
      waiting.remove(key, awaited);
    }
  }

  private void onReply(ScopedId key, Message reply) {
    Awaited awaited = waiting.remove(key);
    if (awaited == null) {
      return;
    }
    if (awaited.call() != null) {
      onReplyToCall(awaited.call(), reply);
    } else if (awaited.taskId() != null) {
      observer.tasks.onReply(awaited.method(), awaited.taskId(), reply);
    }
  }

  private void onReplyToCall(OpenCall call, Message reply) {
    JsonObject result = reply.outline().object("result");
    JsonObject task = Replies.task(result, call.askedForTask());
    String taskId = task.string("taskId").orElse(null);
    if (taskId != null && observer.tasks.follow(taskId, call, reply)) {
      observer.tasks.onState(taskId, task, reply);
      return;
    }
    if (Replies.needsInput(result)) {
      call.attribute("mcp.result_type", Verbatim.of("input_required"));
    }
    Outcome outcome = task.size() > 0 ? Outcome.UNKNOWN : Replies.outcome(reply.outline());
    call.answer(Ending.of(outcome).withOutputs(reply.bytes()));
  }

  /** One request or call of a client's frame. */
  private final class Sent {
    private final @Nullable ScopedId key;
    private final Awaited awaited;

    Sent(Message message, @Nullable OpenCall call) {
      Json id = message.id();
      String method = message.method();
      String taskId =
          method.startsWith("tasks/") ? message.params().string("taskId").orElse(null) : null;
      this.key = id == null ? null : new ScopedId(McpSession.this, id);
      this.awaited = new Awaited(call, method, taskId, message.size());
    }

    boolean isNotification() {
      return key == null;
    }

    boolean await() {
      return key == null || waiting.add(key, awaited);
    }

    @SuppressWarnings("ReferenceEquality") // The id may have passed to a request that looks alike.
    void giveUp(Ending ending) {
      if (key != null && waiting.get(key) == awaited) {
        McpSession.this.giveUp(key, awaited, ending);
      }
    }

    void endUnanswered() {
      withdraw(Ending.of(Outcome.UNKNOWN));
    }

    void withdraw(Ending ending) {
      if (key != null) {
        waiting.remove(key, awaited);
      }
      if (awaited.call() != null) {
        awaited.call().giveUp(ending);
      }
    }
  }
}
