package dev.aer1.server.console;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Ending;
import dev.aer1.journal.Job;
import dev.aer1.journal.Keep;
import dev.aer1.journal.ObservedCall;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.journal.audit.Audit;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Outcome;
import dev.aer1.server.pages.ReportFile;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;

class ConsoleViewsTest extends WithAConsole {
  @Test
  void theOverviewHasTheChartTheUnknownOutcomesAndTheNewestJobsFirst() throws IOException {
    threeRefunds();
    desk.pass(Duration.ofHours(1));
    ObservedCall running =
        desk.journal.job("chat", "Answer a question", Map.of()).observe(Tool.of("ask"), "web", 1);
    Document page = console().view("").page();
    running.end(Ending.succeeded(2));

    assertThat(page.select(".totals li").eachText())
        .containsExactly("All calls10", "Succeeded7", "Failed1", "Unknown2");
    assertThat(page.select(".plot a title").eachText())
        .containsExactly(
            "Mon 2 Mar 2026: 3 succeeded",
            "Tue 3 Mar 2026: no calls",
            "Wed 4 Mar 2026: 2 succeeded, 1 failed",
            "Thu 5 Mar 2026: no calls",
            "Fri 6 Mar 2026: 2 succeeded, 2 unknown");
    assertThat(page.select("#unknown .open").eachText()).containsExactly("ask", "refund_order");
    assertThat(page.select("#unknown td.result").eachText())
        .containsExactly("UnknownNo result so far", "Unknown");
    assertThat(page.select("#list .open").eachText())
        .containsExactly(
            "Answer a question",
            "Refund order 4713 for Priya Nair",
            "Refund order 4712 for Jonas Weber",
            "Refund order 4711 for Mei Tanaka");
    assertThat(page.select("#list td.results").eachText())
        .containsExactly(
            "1 unknown", "2 succeeded 1 unknown", "2 succeeded 1 failed", "3 succeeded");
    assertThat(page.select("#list td.stage").eachText())
        .containsExactly("Still open", "Closed", "Closed", "Closed");
    assertThat(page.select("#list time").last().text()).isEqualTo("2 Mar 2026 09:00:00");
  }

  @Test
  void theSearchBoxAndEachFilterNarrowTheCalls() throws IOException {
    threeRefunds();
    Reader reader = console();
    String receipt =
        reader
            .view("/jobs/ticket-4712/download")
            .body()
            .lines()
            .toList()
            .get(1)
            .replaceFirst(".*\"id\":\"([^\"]*)\".*", "$1");

    assertThat(found(reader, "q=4712")).containsExactly("send_email", "refund_order", "find_order");
    assertThat(found(reader, "q=" + encoded("\"payment provider\" jonas")))
        .containsExactly("refund_order");
    assertThat(found(reader, "q=" + encoded("/inputs/order > 4712 find_order")))
        .containsExactly("find_order");
    assertThat(found(reader, "q=" + receipt)).containsExactly("find_order");
    assertThat(found(reader, "tool=refund_order&outcome=failed")).hasSize(1);
    assertThat(found(reader, "badge=observed")).containsOnly("send_email").hasSize(3);
    assertThat(found(reader, "label=team%3Dsupport")).hasSize(9);
    assertThat(found(reader, "label=team%3A+sales")).isEmpty();
    assertThat(found(reader, "from=2026-03-04&to=2026-03-04")).hasSize(3);
    assertThat(reader.view("/calls?q=4712").page().select("mark").eachText()).containsOnly("4712");
    assertThat(reader.view("/calls?q=ticket-4712").page().select(".named a").attr("href"))
        .endsWith("/jobs/ticket-4712");
    assertThat(reader.view("/calls?outcome=failed").page().select(".why").text())
        .isEqualTo("The payment provider answered 503");
    assertThat(reader.view("/calls?q=4712").page().select(".heading h2").text())
        .isEqualTo("3 calls");
    assertThat(reader.view("/calls?q=4712").page().select(".legend dd").text())
        .contains("ran the tool itself", "only told of this");
    assertThat(reader.view("/jobs?to=2026-03-03").page().select(".open")).hasSize(1);
    assertThat(reader.view("/jobs?state=open").page().text()).contains("No job matches");
  }

  @Test
  void eachBarLeadsToTheCallsThatItCounts() throws IOException {
    threeRefunds();
    desk.pass(Duration.ofDays(1));
    for (int order = 100; order < 111; order++) {
      desk.refund(order, "Owen Price", Outcome.SUCCEEDED);
    }
    Reader reader = console();
    Document day =
        reader.follow(reader.view("/calls?tool=send_email").page().select(".plot a").last()).page();
    Document hour = reader.follow(day.select(".plot a").last()).page();

    assertThat(day.select(".chips li").eachText())
        .containsExactly("Tool: send_email", "From: 2026-03-07", "To: 2026-03-07");
    assertThat(hour.select(".chips li").eachText())
        .contains("From: 2026-03-07T09:00", "To: 2026-03-07T10:00");
    assertThat(hour.select("td.job").eachText()).hasSize(11).allMatch(job -> job.contains("Owen"));
  }

  @Test
  void aBadFilterIsExplainedAndLeftToCorrect() throws IOException {
    Reader reader = console();
    Map<String, String> faults =
        Map.of(
            "/calls?from=yesterday", "not a date",
            "/calls?from=2026-02-30", "not a date",
            "/jobs?from=2026-03-05&to=2026-03-01", "ends before it begins",
            "/jobs?label=team", "a name and a value",
            "/jobs?after=1~%25", "not a place",
            "/calls?after=x", "not a place",
            "/calls?outcome=%3Cb%3Egood", "no outcome '<b>good'");
    for (Map.Entry<String, String> fault : faults.entrySet()) {
      Reader.Answer answer = reader.view(fault.getKey());
      assertThat(answer.status()).as(fault.getKey()).isEqualTo(400);
      assertThat(answer.page().select("[role=alert]").text()).contains(fault.getValue());
      assertThat(answer.page().select("form.refine")).hasSize(1);
    }
  }

  @Test
  void pagingGivesEveryJobAndCallOnceAlsoAcrossAreasAndEqualTimes() throws IOException {
    JournalStore memory = JournalStore.memory();
    Instant start = Instant.parse("2026-03-02T09:00:00Z");
    try (SupportDesk here = new SupportDesk(memory, start);
        SupportDesk there = new SupportDesk(memory.area("server-logged-acme"), start)) {
      for (int order = 100; order < 160; order++) {
        (order % 3 == 0 ? there : here).refund(order, "Owen Price", Outcome.SUCCEEDED);
      }
    }
    Reader reader = console(memory, Audit.keyless());

    assertThat(allPages(reader, "/jobs")).hasSize(60).doesNotHaveDuplicates();
    assertThat(allPages(reader, "/calls")).hasSize(180).doesNotHaveDuplicates();
    Document first = reader.view("/calls").page();
    assertThat(first.select(".plot text").eachText()).startsWith("0", "100", "200");
    assertThat(reader.follow(first.selectFirst("[rel=next]")).page().select(".plot")).isEmpty();
    assertThat(reader.view("/areas/server-logged-acme/jobs/ticket-102").status()).isEqualTo(200);
    assertThat(reader.view("/calls.csv").body().lines()).hasSize(181);
  }

  @Test
  void aJobHasItsTimelineItsReportItsJournalAndItsCsvWhateverItsId() throws IOException {
    List<String> ids = List.of("..", "a/b c?d#e%2f", "Заказ");
    for (String id : ids) {
      try (Job job = desk.journal.job(id)) {
        ReceiptingToolWrapper.of(job).call(Tool.of("sum"), "=1+1", () -> 2);
      }
    }
    desk.journal.ledger().flush();
    Reader reader = console();
    List<Element> links = reader.view("/jobs").page().select(".open");

    assertThat(links).hasSameSizeAs(ids);
    for (Element link : links) {
      String url = link.attr("href");
      ReportFile report =
          ReportFile.read(
              new ByteArrayInputStream(reader.get(url + "/report").body().getBytes(UTF_8)));
      assertThat(reader.get(url).page().select("#aer1-journal")).hasSize(1);
      assertThat(Verifier.trusting(KEY).verify(report.journal()).verdict())
          .isEqualTo(Verdict.VERIFIED);
      assertThat(report.proof()).isPresent();
      assertThat(report.keys()).isEqualTo(KEY.keys());
      assertThat(report.journal()).hasContent(reader.get(url + "/download").body());
      assertThat(reader.get(url + "/report").body()).doesNotContain("aer1s_");
      assertThat(reader.get(url + "/calls.csv").body().lines()).hasSize(2);
    }
    assertThat(reader.view("/jobs/none").status()).isEqualTo(404);
    assertThat(reader.view("/areas/ledger/jobs/none").status()).isEqualTo(404);
  }

  @Test
  void recordedTextStaysTextAndShowsWhatIsInvisible() throws IOException {
    String text = "<img src=x>{{style}}\u202e15\u200b";
    try (Job job = desk.journal.job("j" + text, text, Map.of("note", text))) {
      job.observe(Tool.of("t<i>").keep(Keep.ALL), "web", Map.of("to", text))
          .end(Ending.of(Outcome.FAILED).withError(text));
    }
    Reader reader = console();

    for (String view : List.of("", "/jobs", "/calls", "/calls?q=" + encoded("\"><img 15"))) {
      Document page = reader.view(view).page();
      assertThat(page.select("img, td i")).as(view).isEmpty();
      assertThat(page.select(".rows").text())
          .contains("<img src=x>{{style}}⟨U+202E⟩15⟨U+200B⟩")
          .doesNotContain("\u202e");
    }
  }

  @Test
  void aLateResultReplacesTheOutcomeThatWasGivenUp() throws IOException {
    try (Job job = desk.journal.job("slow")) {
      ObservedCall call = job.observe(Tool.of("pay"), "bank", 1);
      call.end(Ending.of(Outcome.UNKNOWN));
      call.end(Ending.succeeded("paid"));
    }
    Document page = console().view("").page();

    assertThat(page.select("td.results").text()).isEqualTo("1 succeeded");
    assertThat(page.select(".totals li").eachText()).containsExactly("All calls1", "Succeeded1");
  }

  @Test
  void aDamagedJobIsNamedAndHidesNoOther() throws IOException {
    threeRefunds();
    Path file = folder.resolve("ticket-4712.jsonl");
    List<String> lines = new ArrayList<>(Files.readAllLines(file));
    lines.set(2, "{not json");
    Files.write(file, lines);
    Files.writeString(folder.resolve("junk.jsonl"), "junk\n");
    Reader reader = console();
    Document jobs = reader.view("/jobs").page();

    assertThat(jobs.select(".open")).hasSize(3);
    assertThat(jobs.select(".note a").eachText()).containsExactly("junk");
    assertThat(jobs.select("td.results").get(1).text()).contains("cannot be read");
    assertThat(reader.view("/calls").page().select(".note a").eachText()).contains("ticket-4712");
    assertThat(reader.view("").page().select(".note a").eachText())
        .containsExactlyInAnyOrder("junk", "ticket-4712");
    assertThat(found(reader, "q=4711")).hasSize(3);
    assertThat(reader.view("/calls.csv").header("Content-Disposition")).contains("incomplete");
    assertThat(reader.view("/jobs/ticket-4712").status()).isEqualTo(200);
    assertThat(reader.view("/jobs/junk/report").status()).isEqualTo(422);
  }

  @Test
  void anEmptyStoreTellsHowToRecordAFirstJobAndIsNotMadeByLooking() throws Exception {
    Path absent = folder.resolve("absent");
    Reader reader = console(JournalStore.files(absent), Audit.keyless());
    reader.audit();
    Document page = reader.view("").page();

    assertThat(page.select("pre").text()).contains("aer1 exec --dir receipts --job first");
    assertThat(page.select("#verdict")).isEmpty();
    assertThat(List.of(reader.view("/jobs").status(), reader.view("/calls?q=a").status()))
        .containsOnly(200);
    assertThat(absent).doesNotExist();
  }

  @Test
  void lookingChangesNoRecordNotEvenOneWhoseWriterDied() throws Exception {
    threeRefunds();
    Path cut = folder.resolve("ticket-4713.jsonl");
    byte[] whole = Files.readAllBytes(cut);
    Files.write(cut, Arrays.copyOf(whole, whole.length / 2));
    desk.close();
    Map<Path, String> before = records();
    Reader reader = console();
    reader.audit();

    for (String view : views("/jobs/ticket-4713")) {
      assertThat(reader.view(view).status()).as(view).isEqualTo(200);
    }
    assertThat(records()).isEqualTo(before);
  }

  /** Leaves out the catalog and the index, which are worked out from the records. */
  private Map<Path, String> records() throws IOException {
    Map<Path, String> records = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (!folder.relativize(file).toString().matches("\\.(catalog|index).*")) {
          records.put(file, Files.readString(file, ISO_8859_1));
        }
      }
    }
    return records;
  }

  private static List<String> found(Reader reader, String query) throws IOException {
    Reader.Answer answer = reader.view("/calls?" + query);
    assertThat(answer.status()).as(query).isEqualTo(200);
    return answer.page().select(".open").eachText();
  }

  private static List<String> allPages(Reader reader, String view) throws IOException {
    List<String> links = new ArrayList<>();
    for (Document page = reader.view(view).page(); ; ) {
      links.addAll(page.select(".open").eachAttr("href"));
      Element older = page.selectFirst("[rel=next]");
      if (older == null) {
        return links;
      }
      page = reader.follow(older).page();
    }
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8);
  }
}
