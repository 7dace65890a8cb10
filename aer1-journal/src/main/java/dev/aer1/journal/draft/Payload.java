package dev.aer1.journal.draft;

import dev.aer1.journal.capture.Captured;
import dev.aer1.model.Members;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.IssuerSecret;
import java.util.ArrayList;
import java.util.List;

/** Collects the members of one payload, together with the marks that their capture left. */
public final class Payload {
  private final JsonObject.Builder members = JsonObject.builder();
  private final List<Captured> captured = new ArrayList<>();

  public Payload put(String name, Json value) {
    members.put(name, value);
    return this;
  }

  public Payload put(String name, Captured value) {
    captured.add(value);
    return put(name, value.stored());
  }

  public Payload put(Attributes attributes) {
    captured.add(attributes.captured());
    return put("attributes", attributes.stored());
  }

  /** Adds the marks of values that lie deeper than a member of their own. */
  public Payload mark(List<Captured> values) {
    captured.addAll(values);
    return this;
  }

  public JsonObject build(IssuerSecret secret, String receiptId) {
    JsonObject marks = Captured.marks(captured, secret, receiptId);
    return (marks.size() == 0 ? members : members.put(Members.CAPTURE, marks)).build();
  }
}
