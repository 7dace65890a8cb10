package dev.aer1.server.console;

import dev.aer1.server.html.RecordedHtml;
import dev.aer1.server.http.Exchange;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** One view while it is put together, inside the masthead that all share. Used once. */
final class Page {
  /** After this a reader gets the view, and its script asks for what is missing. */
  private static final Duration READER = Duration.ofSeconds(1);

  /** Whoever runs no script, or is that script, would rather wait. */
  private static final Duration PROGRAM = Duration.ofSeconds(20);

  enum Tab {
    OVERVIEW,
    JOBS,
    CALLS,
    UNKNOWN,
    AUDIT
  }

  private final Exchange exchange;
  private final Visit visit;
  private final String url;
  private final Model model = new Model();
  private final Map<String, Parts.Part> parts = new LinkedHashMap<>();

  Page(Exchange exchange, Visit visit, String url) {
    this.exchange = exchange;
    this.visit = visit;
    this.url = url;
  }

  Page with(String name, Object value) {
    model.put(name, value);
    return this;
  }

  /** Adds a part that may be slow. The script asks for one alone, as {@code part=NAME}. */
  Page with(String name, Parts workers, Callable<Model> work) {
    if (exchange.query("part").orElse(name).equals(name)) {
      parts.put(name, workers.begin(url + (url.contains("?") ? "&" : "?") + "part=" + name, work));
    }
    return this;
  }

  /** Answers, with a search box that keeps to the filter. */
  void send(int status, String template, Tab tab, String title, ListFilter filter)
      throws IOException {
    long deadline = System.nanoTime() + (exchange.wantsPage() ? READER : PROGRAM).toNanos();
    for (Map.Entry<String, Parts.Part> part : parts.entrySet()) {
      Parts.Part work = part.getValue();
      Duration left = Duration.ofNanos(deadline - System.nanoTime());
      model.put(part.getKey(), work.await(left).orElse(new Model().with("pending", work.url())));
    }
    Map<String, ?> layout = Map.of("title", title, "site", masthead(tab, filter));
    Templates.send(exchange, status, layout, template, model.with("title", title));
  }

  private Model masthead(Tab current, ListFilter filter) {
    Links links = visit.links();
    return new Model()
        .with("home", links.home())
        .with("name", RecordedHtml.of(visit.records().name()))
        .with("calls", links.calls(ListFilter.NONE))
        .with("words", filter.get(ListFilter.WORDS))
        .with("kept", filter.hiddenFields(name -> !name.equals(ListFilter.WORDS)))
        .with("signOut", visit.signedIn() ? links.home() + "/sign-out" : "")
        .with("now", PageText.fullTime(Instant.now()))
        .with(
            "tabs",
            List.of(
                tab("Overview", "", links.home(), current == Tab.OVERVIEW),
                tab("Jobs", "", links.jobs(ListFilter.NONE), current == Tab.JOBS),
                tab("Calls", "", links.calls(ListFilter.NONE), current == Tab.CALLS),
                tab(
                    "Unknown",
                    " outcomes",
                    links.calls(ListFilter.UNKNOWN),
                    current == Tab.UNKNOWN),
                tab("Audit", "", links.audit(), current == Tab.AUDIT)));
  }

  private static Model tab(String name, String ifWide, String url, boolean current) {
    return new Model()
        .with("label", name)
        .with("ifWide", ifWide)
        .with("url", url)
        .with("current", current);
  }
}
