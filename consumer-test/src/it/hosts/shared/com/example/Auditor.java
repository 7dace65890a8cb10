package com.example;

import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.Identity;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.Calls;
import dev.aer1.verify.read.Disclosure;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Compares the receipts with what the model's server saw and said. */
final class Auditor {
  static final String QUESTION = "My parcel is lost, zürück bitte";

  private final JournalStore store;
  private final Identity identity;
  private final OpenAiServer server;
  private final Set<String> seen = new HashSet<>();

  Auditor(JournalStore store, Identity identity, OpenAiServer server) {
    this.store = store;
    this.identity = identity;
    this.server = server;
  }

  static void expect(String what, Object expected, Object actual) {
    if (!expected.equals(actual)) {
      throw new AssertionError(what + ": expected " + expected + ", but was " + actual);
    }
  }

  /** Checks that one request left one call of each tool, and returns them. */
  List<Call> checkRequest(String what, String answer) throws IOException {
    expect(what + ", answer", "Done", answer);
    List<Call> calls = newCalls();
    expect(what, OpenAiServer.TOOLS, calls.stream().map(call -> call.tool().name()).toList());
    for (int round = 0; round < calls.size(); round++) {
      Receipt first = calls.get(round).receipts().get(0);
      JsonObject said = Call.of(first).attributes();
      String where = what + ", " + JsonForm.RFC_8785.text(said);
      expect(where, "succeeded", calls.get(round).outcome().orElseThrow().word());
      expect(where, round + 1, calls.get(round).receipts().size());
      expect(where, "call_" + round, said.string("tool_call_id").orElse(""));
      expect(where, "gpt-test", said.string("gen_ai.request.model").orElse(""));
      expect(where, "gpt-test-2027", said.string("gen_ai.response.model").orElse(""));
      expect(where, 100L + round, said.integer("gen_ai.usage.input_tokens").orElse(0));
      expect(where, 10L + round, said.integer("gen_ai.usage.output_tokens").orElse(0));
      expect(where, false, JsonForm.RFC_8785.text(Call.of(first).payload()).contains("parcel"));

      List<Json> sent = server.prompts.get(said.requiredString("gen_ai.response.id"));
      List<Json> prompt = sent.stream().map(Auditor::inSpecifiedForm).toList();
      Disclosure salt = Disclosure.of(identity.secret(), first, "/attributes/prompt_digest");
      expect(where + ", " + sent, true, salt.matches(first, new JsonArray(prompt)));
      expect(where, false, salt.matches(first, new JsonArray(prompt.subList(1, prompt.size()))));
    }
    return calls;
  }

  /** As {@link #checkRequest}, for a request with a caller, a ticket and a channel. */
  void checkRequest(String what, String answer, String ticket) throws IOException {
    for (Call call : checkRequest(what, answer)) {
      expect(what, "named", call.payload().object("caller").requiredString("type"));
      expect(what, ticket, call.attributes().object("labels").requiredString("ticket"));
      expect(what, "web", call.attributes().requiredString("channel"));
    }
  }

  /** Checks that every job verifies, and that one has the first request's label. */
  void checkJobs(String firstTicket) throws IOException {
    for (JobSummary job : jobs()) {
      try (InputStream lines = store.read(job.id())) {
        Verdict verdict = Verifier.trusting(identity.key().publicKey()).verify(lines).verdict();
        expect(job.id(), Verdict.VERIFIED, verdict);
      }
    }
    long labelled = jobs().stream().filter(job -> job.labels().containsValue(firstTicket)).count();
    expect("labelled jobs", 1L, labelled);
  }

  List<Call> newCalls() throws IOException {
    List<Call> found = new ArrayList<>();
    for (JobSummary job : jobs()) {
      try (Stream<Call> calls = Calls.read(store.read(job.id()))) {
        calls.filter(call -> !call.isJournalEntry() && seen.add(call.id())).forEach(found::add);
      }
    }
    found.sort(Comparator.comparing(call -> call.tool().name()));
    return found;
  }

  private List<JobSummary> jobs() throws IOException {
    return store.catalog().jobs(JobQuery.ALL).jobs();
  }

  /** Follows the specification from OpenAI's wire format, with no help from an adapter. */
  private static Json inSpecifiedForm(Json sent) {
    JsonObject message = (JsonObject) sent;
    String role = message.requiredString("role");
    String content = message.string("content").orElse("");
    List<Json> parts = new ArrayList<>();
    if (role.equals("tool")) {
      String id = message.requiredString("tool_call_id");
      parts.add(part("tool_call_response").put("id", id).put("response", content).build());
    } else if (!content.isEmpty()) {
      parts.add(part("text").put("content", content).build());
    }
    for (Json call : message.array("tool_calls")) {
      JsonObject function = ((JsonObject) call).object("function");
      parts.add(
          part("tool_call")
              .put("id", ((JsonObject) call).requiredString("id"))
              .put("name", function.requiredString("name"))
              .put("arguments", function.requiredString("arguments"))
              .build());
    }
    return JsonObject.builder().put("role", role).put("parts", new JsonArray(parts)).build();
  }

  private static JsonObject.Builder part(String type) {
    return JsonObject.builder().put("type", type);
  }
}
