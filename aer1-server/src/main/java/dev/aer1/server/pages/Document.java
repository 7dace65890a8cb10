package dev.aer1.server.pages;

import dev.aer1.canonical.JsonForm;
import dev.aer1.model.Anchor;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.server.html.Assets;
import dev.aer1.server.html.RecordedHtml;
import dev.aer1.verify.tlog.TlogProof;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Fills the one template. Used once. */
final class Document {
  /** The id of the element that holds the lines, in base64. */
  static final String JOURNAL_ID = "aer1-journal";

  /** The id of the element that holds the keys and the kind of view, in JSON. */
  static final String DATA_ID = "aer1-page";

  private final Map<String, Object> model = new HashMap<>();
  private final JsonObject.Builder data = JsonObject.builder();
  private final Outline outline;
  private final @Nullable Receipt receipt;

  private Document(EmbeddedJournal evidence, Outline outline, @Nullable Receipt receipt) {
    this.outline = outline;
    this.receipt = receipt;
    data.put("view", receipt == null ? "job" : "receipt").put("keys", evidence.jwks());
    if (!evidence.anchors().isEmpty()) {
      data.put(
          "anchors", new JsonArray(evidence.anchors().stream().<Json>map(Anchor::toJson).toList()));
    }
    model.putAll(outline.model());
    model.put("title", RecordedHtml.spelt(outline.title()));
    model.put("journal", evidence.encoded());
    model.put("policy", Assets.POLICY);
    model.put("style", Assets.PLAIN_STYLE);
    model.put("script", Assets.SCRIPT);
  }

  static Document ofJob(EmbeddedJournal evidence, @Nullable PageRange part) {
    Document document = new Document(evidence, Outline.ofJob(evidence.lines()), null);
    if (part != null) {
      document.data.put("part", part.toJson());
      document.model.put(
          "part",
          Map.of(
              "from", part.from(),
              "to", part.to(),
              "entries", part.entries(),
              "previous", part.previous(),
              "next", part.next()));
    }
    return document;
  }

  static Document ofReceipt(EmbeddedJournal evidence, Receipt receipt) {
    return new Document(
        evidence, Outline.ofReceipt(receipt, !evidence.anchors().isEmpty()), receipt);
  }

  Document noting(JobNotes notes) {
    notes.addTo(data);
    return this;
  }

  Document proving(@Nullable TlogProof proof) {
    if (proof != null) {
      data.put("proof", proof.toString());
    }
    return this;
  }

  Document servedAt(String site, Pages.Links links, Pages.@Nullable Menu menu) {
    model.put("previewed", menu == null);
    if (menu != null) {
      data.put(
          "menu",
          JsonObject.builder()
              .put("allJobs", menu.allJobs().toASCIIString())
              .put("report", menu.report().toASCIIString())
              .put("csv", menu.csv().toASCIIString())
              .build());
    }
    model.put("title", RecordedHtml.spelt(outline.title()) + " | " + site);
    model.put(
        "served",
        Map.of(
            "site", site,
            "url", links.page().toASCIIString(),
            "image", links.image().toASCIIString(),
            "download", links.download().toASCIIString()));
    data.put("download", links.download().toASCIIString());
    if (receipt != null) {
      model.put("linkedData", inScript(linkedData(receipt, links.page().toASCIIString())));
    }
    return this;
  }

  String html() {
    model.put("data", inScript(data.build()));
    return Assets.TEMPLATE.execute(model);
  }

  private JsonObject linkedData(Receipt subject, String url) {
    return JsonObject.builder()
        .put("@context", "https://schema.org")
        .put("@type", "DigitalDocument")
        .put("@id", url)
        .put("identifier", url)
        .put("url", url)
        .put("name", outline.title())
        .put("description", outline.description())
        .put("dateCreated", subject.createdAt())
        .put(
            "additionalProperty",
            new JsonArray(
                List.of(
                    property("tool", subject.tool().name()),
                    property("sha256", subject.outputHash()))))
        .build();
  }

  private static Json property(String name, String value) {
    return JsonObject.builder()
        .put("@type", "PropertyValue")
        .put("name", name)
        .put("value", value)
        .build();
  }

  /** Without a {@code <}, nothing in a script element can end it or begin a comment. */
  private static String inScript(JsonObject json) {
    return JsonForm.SECTION_7_1.text(json).replace("<", "\\u003c");
  }
}
