package dev.aer1.mcp.wire;

import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.Ending;
import dev.aer1.model.Outcome;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why a client's frame is not passed on. */
enum RejectReason {
  UNREADABLE(-32700, "the frame is not one JSON value in UTF-8"),
  AMBIGUOUS(-32600, "a message's id, method or tool name can be read in more than one way"),
  TOO_LARGE(-32600, "the frame is too large to be recorded"),
  ID_IN_USE(-32600, "a request's id belongs to another that is not answered yet"),
  NOT_RECORDED(-32603, "the receipt of a call's start could not be written"),
  CLOSED(-32603, "the connection to the server has ended");

  private final int code;
  private final String reason;

  RejectReason(int code, String reason) {
    this.code = code;
    this.reason = reason;
  }

  Ending ending() {
    return Ending.of(Outcome.REFUSED).withError(reason);
  }

  /** Returns an error for each request in a frame, or null if nothing in it takes a reply. */
  byte @Nullable [] replyTo(Frame frame) {
    List<Json> errors = new ArrayList<>();
    for (Message message : frame.messages()) {
      boolean mayBeRequest = !frame.isJson() || Message.isUnclear(message.outline(), "id");
      if (message.isRequest() || (mayBeRequest && !message.isReply())) {
        errors.add(error(message.id()));
      }
    }
    if (errors.isEmpty()) {
      return null;
    }
    return JsonForm.LOSSLESS.write(frame.isBatch() ? new JsonArray(errors) : errors.get(0));
  }

  private JsonObject error(@Nullable Json id) {
    JsonObject error =
        JsonObject.builder().put("code", code).put("message", "Not run: " + reason).build();
    return JsonObject.builder()
        .put("jsonrpc", "2.0")
        .put("id", id == null ? JsonLiteral.NULL : id)
        .put("error", error)
        .build();
  }
}
