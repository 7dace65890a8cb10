package dev.aer1.mcp.wire;

import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a transport may need to know of a frame, apart from recording it. */
public final class Frames {
  private Frames() {}

  /**
   * Returns opaque tokens for the requests and tasks that a frame speaks of. Two frames of one
   * direction may be handed to a session at the same time unless they share one.
   */
  public static Set<Object> subjects(byte[] frame) {
    Set<Object> subjects = new HashSet<>();
    for (Message message : new Frame(frame).messages()) {
      JsonObject result = message.outline().object("result");
      add(subjects, "request", message.id());
      add(subjects, "request", message.params().get("requestId"));
      for (JsonObject holder : List.of(message.params(), result, result.object("task"))) {
        add(subjects, "task", holder.get("taskId"));
      }
    }
    return subjects;
  }

  /**
   * Refuses a client's frame that is too large to hold. It is read in bounded memory, only to find
   * the id that the error must name, and nothing of it is recorded. The stream is left open.
   */
  public static Admission refuseTooLarge(InputStream frame) {
    return Admission.refuse(RejectReason.TOO_LARGE.replyTo(Frame.skim(frame)));
  }

  private static void add(Set<Object> subjects, String kind, @Nullable Json id) {
    Json usable = Message.usableId(id);
    if (usable != null) {
      subjects.add(new PendingRequests.ScopedId(kind, usable));
    }
  }
}
