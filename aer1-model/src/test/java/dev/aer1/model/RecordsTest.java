package dev.aer1.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.model.export.Entry;
import dev.aer1.model.export.MerkleVersion;
import dev.aer1.model.export.Workflow;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class RecordsTest {
  private static final String ID = "7d5f4a52-0000-4000-8000-000000000001";
  private static final String DIGEST = "ab".repeat(32);
  private static final String TIME = "2027-01-04T09:30:00Z";
  private static final Link LINK = new Link("job", 3, DIGEST, Link.GENESIS, true);
  private static final Entry ENTRY =
      new Entry(ID, 3, "job", "search", "LOGGED BY AGENT", "e30=", DIGEST, true);
  private static final Commitment COMMITMENT = new Commitment("job", DIGEST, 5, TIME);
  private static final Workflow.Header HEADER =
      new Workflow.Header(
          ID,
          ID,
          "job",
          "goal",
          "done",
          DIGEST,
          MerkleVersion.SEQ_OUTPUT_V1,
          DIGEST,
          "https://example.com/w");
  private static final JsonObject RECEIPT =
      JsonObject.builder()
          .put("id", ID)
          .put("receipt_schema_version", "0.4")
          .put("created_at", TIME)
          .put("tool", new ToolId("search", "1", "local").toJson())
          .put("provenance_class", "LOGGED BY AGENT")
          .put("output_hash", "sha256:" + DIGEST)
          .put("canonical_bytes", "e30=")
          .put("chain", LINK.toJson())
          .build();

  private static Workflow.Step step(long seq, String id) {
    return new Workflow.Step(seq, "search", "ok", id, DIGEST, TIME, TIME, "sha256:" + DIGEST);
  }

  @Test
  void everyRecordSurvivesARoundTrip() {
    Workflow workflow = new Workflow(HEADER, List.of(step(1, "a"), step(2, "b")));
    assertThat(Link.of(LINK.toJson())).isEqualTo(LINK);
    assertThat(Entry.of(ENTRY.toJson())).isEqualTo(ENTRY);
    assertThat(Commitment.of(COMMITMENT.toJson())).isEqualTo(COMMITMENT);
    assertThat(Workflow.of(workflow.toJson())).isEqualTo(workflow);
    assertThat(Receipt.of(RECEIPT.with("later", JsonLiteral.TRUE)).toJson().has("later")).isTrue();
  }

  @Test
  void eachRequiredMemberIsNamedWhenItIsMissingOrOfAnotherType() {
    assertRequires(LINK.toJson(), Link::of);
    assertRequires(ENTRY.toJson().without("close"), Entry::of);
    assertRequires(COMMITMENT.toJson(), Commitment::of);
    assertRequires(step(1, "a").toJson().without("output_hash"), Workflow.Step::of);
    assertRequires(HEADER.toJson().without("merkle_version"), Workflow.Header::of);
    assertRequires(RECEIPT.without("chain").without("canonical_bytes"), Receipt::of);
  }

  private static void assertRequires(JsonObject json, Consumer<JsonObject> read) {
    read.accept(json);
    for (int i = 0; i < json.size(); i++) {
      String name = json.name(i);
      for (JsonObject broken : List.of(json.without(name), json.with(name, JsonLiteral.NULL))) {
        assertThatThrownBy(() -> read.accept(broken))
            .isInstanceOfSatisfying(
                FormatException.class, e -> assertThat(e.rule()).isEqualTo(name));
      }
    }
  }

  @Test
  void aJournalsLineProjectsToItsEntryUnlessItsPayloadIsWithheld() {
    assertThat(Entry.of(Receipt.of(RECEIPT))).isEqualTo(ENTRY);
    assertThatThrownBy(() -> Entry.of(Receipt.of(RECEIPT.without("canonical_bytes"))))
        .hasMessageContaining("canonical_bytes");
  }

  @Test
  void aWholeFractionIsAPositionButNoCount() {
    assertThat(Entry.of(ENTRY.toJson().with("seq", new JsonNumber("3.0")))).isEqualTo(ENTRY);
    assertThatThrownBy(() -> Entry.of(ENTRY.toJson().with("seq", new JsonNumber("1e999999999"))))
        .hasMessageContaining("seq");
    assertThatThrownBy(
            () -> Commitment.of(COMMITMENT.toJson().with("entry_count", new JsonNumber("5.0"))))
        .hasMessageContaining("entry_count");
  }

  @Test
  void aWorkflowHasStepsInOrderEachWithItsOwnReceipt() {
    assertThatThrownBy(() -> new Workflow(HEADER, List.of())).hasMessageContaining("non-empty");
    assertThatThrownBy(() -> new Workflow(HEADER, List.of(step(2, "a"))))
        .hasMessageContaining("1 is due");
    assertThatThrownBy(() -> new Workflow(HEADER, List.of(step(1, "a"), step(2, "a"))))
        .hasMessageContaining("duplicate receipt_id");
    assertThatThrownBy(
            () ->
                Workflow.Header.of(HEADER.toJson().with("verify_url", new JsonString("file:///a"))))
        .hasMessageContaining("verify_url");
  }

  @Test
  void anObjectKeepsItsMembersSortedAndDistinct() {
    JsonObject object =
        JsonObject.builder()
            .put("c", 1)
            .put("a", 2)
            .build()
            .with("b", JsonLiteral.NULL)
            .with("a", JsonLiteral.TRUE)
            .without("c");
    assertThat(object)
        .isEqualTo(JsonObject.builder().put("b", JsonLiteral.NULL).put("a", true).build());
    assertThatThrownBy(() -> JsonObject.builder().put("a", 1).put("a", 2).build())
        .hasMessageContaining("duplicate");
  }
}
