package dev.aer1.server.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.journal.store.JobLines;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonObject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;

class PagesTest {
  static final Pages.Links LINKS =
      new Pages.Links(
          URI.create("https://acme.example/run/1"),
          URI.create("https://acme.example/run/1.json"),
          URI.create("https://acme.example/preview.png"));

  private final Pages pages = Pages.forSite("Acme");

  private Optional<String> timeline(String journal, long from) throws IOException {
    return pages.timeline(
        Jobs.stored(journal), List.of(Jobs.KEY, Jobs.SECOND_KEY), List.of(), from, LINKS);
  }

  private static InputStream stream(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }

  @Test
  void aReceiptPageMeetsThePublishedChecksWhateverItsToolIsCalled() {
    String name = "</script><!--<b>\"&";
    String journal =
        Jobs.record(
            "Goal",
            job -> ReceiptingToolWrapper.of(job).call(Tool.of(name, "1.2").readOnly(), 1, () -> 2));
    Receipt receipt = Receipt.of(Jobs.parse(journal.lines().toList().get(1)));

    Element page = Jsoup.parse(pages.receipt(receipt, List.of(Jobs.KEY), List.of(), LINKS));

    String title =
        "Verifiable Receipt " + receipt.id().substring(0, 8) + " — " + name + " result | Acme";
    assertThat(page.select("title").text()).isEqualTo(title);
    assertThat(page.select("meta[property=og:title]").attr("content")).isEqualTo(title);
    assertThat(page.select("meta[property=og:image]").attr("content"))
        .isEqualTo(LINKS.image().toString());
    JsonObject linked = Jobs.parse(page.expectFirst("script[type=application/ld+json]").data());
    assertThat(linked.string("@type")).hasValue("DigitalDocument");
    assertThat(linked.string("dateCreated")).hasValue(receipt.createdAt());
    assertThat(List.of("@id", "identifier", "url"))
        .allSatisfy(member -> assertThat(linked.string(member)).hasValue(LINKS.page().toString()));
    assertThat(linked.array("additionalProperty"))
        .map(
            item ->
                ((JsonObject) item).string("name").orElseThrow()
                    + "="
                    + ((JsonObject) item).string("value").orElseThrow())
        .containsExactly("tool=" + name, "sha256=" + receipt.outputHash());
    assertThat(page.select("body").text())
        .contains(
            name,
            "Tool version 1.2",
            "Declared side effects none",
            "Caller hmac-sha256:",
            "Anchor",
            "What is this?");
    assertThat(page.getElementsByTag("b").size()).isZero();
  }

  @Test
  void thereIsNoPageOutsideTheJob() throws IOException {
    assertThat(timeline(Jobs.REFUND, 13)).isPresent();
    for (long from : new long[] {Long.MIN_VALUE, 0, 14, Long.MAX_VALUE}) {
      assertThat(timeline(Jobs.REFUND, from)).isEmpty();
    }
    assertThat(timeline("", 1)).isEmpty();
  }

  @Test
  void aPageNamesNoKeyButItsSigners() throws IOException {
    assertThat(timeline(Jobs.REFUND, 1).orElseThrow())
        .contains(Jobs.KEY.id())
        .doesNotContain(Jobs.SECOND_KEY.id());
  }

  @Test
  void largeEntriesMakeShorterPages() throws IOException {
    String output = "word ".repeat(180_000);
    String journal =
        Jobs.record(
            "Large",
            job -> {
              for (int i = 0; i < 6; i++) {
                ReceiptingToolWrapper.of(job).call(Tool.of("read").readOnly(), i, () -> output);
              }
            });

    assertThat(Jsoup.parse(timeline(journal, 1).orElseThrow()).select(".pager").text())
        .isEqualTo("Entries 1 to 5 of 8 Later");
  }

  @Test
  void aFailureToReadIsNotShownAsAShorterJob() throws IOException {
    JobLines unreadable = Jobs.stored(Jobs.REFUND);
    unreadable.close();

    assertThatThrownBy(() -> pages.timeline(unreadable, List.of(), List.of(), 1, LINKS))
        .isInstanceOf(IOException.class);
  }

  @Test
  void aPageBeginsAtItsEntryWhicheverOtherLineIsUnreadable() throws IOException {
    List<String> lines = Jobs.REFUND.lines().toList();
    for (int damaged = 2; damaged <= 7; damaged++) {
      String journal = Jobs.editLine(Jobs.REFUND, damaged, line -> "?".repeat(5_000) + "\n");

      assertThat(embedded(timeline(journal, 9).orElseThrow()).lines().skip(1))
          .containsExactlyElementsOf(lines.subList(8, 13));
    }
  }

  @Test
  void aLineThatIsDamagedOrRepeatedBetweenTwoPagesIsOnTheLaterOne() throws IOException {
    String damaged = Jobs.editLine(Jobs.REFUND, 9, line -> "?");
    String repeated = Jobs.editLine(Jobs.REFUND, 9, line -> line + "\n" + line);

    assertThat(embedded(timeline(damaged, 9).orElseThrow()).lines()).hasSize(6).contains("?");
    assertThat(embedded(timeline(repeated, 9).orElseThrow()).lines()).hasSize(7);
  }

  private static String embedded(String html) {
    String base64 = Jsoup.parse(html).expectFirst("#" + Document.JOURNAL_ID).data();
    return new String(Base64.getDecoder().decode(base64), UTF_8);
  }

  @Test
  void aSavedPartOfAJobIsNotTakenForTheJob() throws IOException {
    String part = timeline(Jobs.REFUND, 5).orElseThrow();

    assertThatThrownBy(() -> ReportFile.read(stream(part)))
        .hasMessageContaining("only part of a job");
  }

  @Test
  void thePreviewIsAPng() {
    assertThat(Pages.previewImage()).startsWith(0x89, 'P', 'N', 'G');
  }
}
