package dev.aer1.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.model.Limits;
import dev.aer1.model.Members;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.CheckOutcome;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Verdict;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** The six published checks of a receipt's page, held against a record that was recomputed. */
final class PageChecks {
  /** Our pages carry the record, in base64 once more. */
  private static final int PAGE_BYTES = 3 * Limits.RECORD_BYTES;

  private PageChecks() {}

  static List<Finding> of(Answer answer, JsonObject record) throws IOException {
    int status = answer.response().code();
    if (status != 200) {
      // A server that is down for a moment says nothing about the receipt.
      if (status != 404 && status != 410) {
        answer.requireSuccess();
      }
      return List.of(ClientFindings.missing("page_status", "the page answers HTTP " + status));
    }
    Document page = Jsoup.parse(new String(answer.bytes(PAGE_BYTES), UTF_8));
    String tool =
        record
            .object(Members.TOOL)
            .string(Members.NAME)
            .or(() -> record.string(Members.TOOL))
            .orElse("");
    List<Finding> findings = new ArrayList<>();
    findings.add(ClientFindings.passed("page_status", "the page answers HTTP 200"));
    findings.add(title(page.title(), record.string(Members.ID).orElse(""), tool));
    List<JsonObject> blocks = blocks(page);
    if (blocks.isEmpty()) {
      findings.add(
          ClientFindings.missing("page_json_ld", "the page has no DigitalDocument in JSON-LD"));
    } else if (blocks.size() > 1) {
      findings.add(
          ClientFindings.failed("page_json_ld", "the page has DigitalDocuments that differ"));
    } else {
      JsonObject block = blocks.get(0);
      findings.add(
          ClientFindings.passed("page_json_ld", "the page has a DigitalDocument in JSON-LD"));
      findings.add(selfReferences(block, answer.response().request().url()));
      findings.add(property(block, "sha256", record.string(Members.OUTPUT_HASH).orElse("")));
      findings.add(property(block, "tool", tool));
    }
    return findings;
  }

  /** Newer hosted pages have free titles, so this only informs. */
  private static Finding title(String title, String id, String tool) {
    String published =
        "Verifiable Receipt "
            + id.substring(0, Math.min(id.length(), 8))
            + " — "
            + tool
            + " result | ";
    return title.startsWith(published)
        ? ClientFindings.passed("page_title", "the page's title names the receipt and its tool")
        : ClientFindings.finding(
            "page_title",
            CheckOutcome.ABSENT,
            "the page's title is not in the published form",
            Verdict.VERIFIED);
  }

  private static List<JsonObject> blocks(Document page) {
    return page.select("script[type=application/ld+json]").stream()
        .map(Element::data)
        .flatMap(text -> Answer.object(text.getBytes(UTF_8)).stream())
        .filter(block -> block.string("@type").equals(Optional.of("DigitalDocument")))
        .distinct()
        .limit(2)
        .toList();
  }

  private static Finding selfReferences(JsonObject block, HttpUrl page) {
    List<String> named =
        Stream.of("@id", "identifier", "url")
            .map(name -> block.string(name).orElse(""))
            .distinct()
            .toList();
    HttpUrl self = named.size() == 1 ? HttpUrl.parse(named.get(0)) : null;
    if (self == null || !self.pathSegments().equals(page.pathSegments())) {
      return ClientFindings.failed(
          "page_url", "the page's @id, identifier and url are not all its own URL");
    }
    // One server often has two names, and that is no sign of forgery.
    return Secrets.origin(self).equals(Secrets.origin(page))
        ? ClientFindings.passed("page_url", "the page's @id, identifier and url are its own URL")
        : ClientFindings.finding(
            "page_url",
            CheckOutcome.NOT_CHECKED,
            "the page says that it lies on another host, so it may be a copy",
            Verdict.INTACT);
  }

  private static Finding property(JsonObject block, String name, String recomputed) {
    Set<String> values = new HashSet<>();
    for (Json item : block.array("additionalProperty")) {
      if (item instanceof JsonObject property
          && property.string("name").equals(Optional.of(name))) {
        values.add(property.string("value").orElse(""));
      }
    }
    String check = "page_" + name;
    if (values.isEmpty()) {
      return ClientFindings.missing(check, "the page states no " + name);
    }
    return values.equals(Set.of(recomputed))
        ? ClientFindings.passed(check, "the page's " + name + " is the record's")
        : ClientFindings.failed(check, "the page's " + name + " is not the record's");
  }
}
