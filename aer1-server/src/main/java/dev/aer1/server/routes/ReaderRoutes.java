package dev.aer1.server.routes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.aer1.journal.ledger.ErasedLines;
import dev.aer1.model.Anchor;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.server.html.Notice;
import dev.aer1.server.http.ApiException;
import dev.aer1.server.http.ApiException.Code;
import dev.aer1.server.http.Capacity;
import dev.aer1.server.http.Exchange;
import dev.aer1.server.http.HttpListener;
import dev.aer1.server.http.Router;
import dev.aer1.server.pages.JobNotes;
import dev.aer1.server.pages.Pages;
import dev.aer1.server.routes.ReadAccess.Finder;
import dev.aer1.server.routes.ReadAccess.Visible;
import dev.aer1.server.state.Jobs;
import dev.aer1.server.state.OwnedJob;
import dev.aer1.server.state.ServerState;
import dev.aer1.server.state.StoredJob;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Report;
import dev.aer1.verify.Trust;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.VerifyingKey;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** The routes that need no token: share links, public jobs, and what the server says of itself. */
public final class ReaderRoutes {
  private static final int MOST_IN_A_SITEMAP = 50_000;
  private static final String IMAGE = "preview.png";

  private interface View {
    void show(Exchange exchange, Visible visible) throws IOException;
  }

  private final Jobs jobs;
  private final Urls urls;
  private final Trust serverKeys;
  private final ReadAccess access;
  private final Pages pages;
  private final SignerKeys signers;

  /**
   * Readers are anyone, so they get only some of the threads, and cannot crowd out writers. A
   * request holds its share while its answer is made, and not while that is sent.
   */
  private final Capacity readers = new Capacity(HttpListener.THREADS * 3 / 5, Duration.ZERO);

  /** Those who ask for long work have a share of their own, and cannot crowd out other readers. */
  private final Capacity longReaders = new Capacity(HttpListener.THREADS / 5, Duration.ZERO);

  /** For work that grows with a job, or with the count of jobs. It never waits for a client. */
  private final Capacity longWork = new Capacity(8, Duration.ofSeconds(10));

  /** Bounds the memory of pages in the making. They do not queue behind long work. */
  private final Capacity rendering = new Capacity(8, Duration.ofSeconds(10));

  public ReaderRoutes(ServerState state, Trust serverKeys, Urls urls) {
    this.jobs = state.jobs();
    this.urls = urls;
    this.serverKeys = serverKeys;
    this.access = new ReadAccess(state, serverKeys);
    this.signers = new SignerKeys(jobs);
    this.pages = Pages.forSite(URI.create(urls.origin()).getHost());
  }

  public void addTo(Router router) {
    addJobPage(router, "/s/{link}", access::shared);
    for (String scope : List.of("", "/by/{owner}")) {
      addJobPage(router, scope + "/journal/{job}", access::publicJob);
      addPage(router, scope + "/run/{id}", access::publicReceipt);
      add(router, scope + "/api/receipt/{id}", access::publicReceipt, this::record);
      add(
          router,
          scope + "/api/v2/receipt/{id}/verify",
          access::publicReceipt,
          this::verifyReceipt);
      add(router, scope + "/api/journal/{job}", access::publicJob, this::download);
      router.add(
          "GET",
          scope + "/api/journal/{job}/verify",
          e -> longReaders.using(1, () -> verifyJob(e, access.publicJob(e))));
    }
    router.add("GET", "/sitemap.xml", e -> longReaders.using(1, () -> sitemap(e)));
    router.add("GET", "/", ReaderRoutes::home);
    router.add("GET", "/robots.txt", this::robots);
    router.add("GET", "/" + IMAGE, e -> e.send(200, "image/png", Pages.previewImage()));
    router.add("GET", "/.well-known/jwks.json", e -> e.json(200, serverKeys.toJwkSet()));
  }

  private void addJobPage(Router router, String pattern, Finder finder) {
    addPage(router, pattern, finder);
    addPage(router, pattern + "/entries/{seq}", access.entryOf(finder));
  }

  private void addPage(Router router, String pattern, Finder finder) {
    add(router, pattern, finder, this::page);
    add(router, pattern + "/download", finder, this::download);
    add(
        router,
        pattern + "/anchors",
        finder,
        (e, visible) -> e.anchors(rendering.compute(1, () -> anchors(visible))));
    add(router, pattern + "/keys", finder, (e, visible) -> e.json(200, signers.jwkSet(visible)));
  }

  private void add(Router router, String pattern, Finder finder, View view) {
    router.add("GET", pattern, e -> readers.using(1, () -> view.show(e, finder.find(e))));
  }

  private void page(Exchange exchange, Visible visible) throws IOException {
    String url = urls.of(exchange.segments());
    Pages.Links links =
        new Pages.Links(
            URI.create(url), URI.create(url + "/download"), URI.create(urls.of(List.of(IMAGE))));
    String from = exchange.query("from").orElse("1");
    StoredJob.Line line = visible.line();
    List<VerifyingKey> keys = signers.keys(visible);
    Pages noted = pages.with(signers.revocations(visible).plus(erasures(visible)));
    String html =
        rendering.compute(
            1,
            () ->
                line == null
                    ? timeline(noted, visible, keys, from, links)
                    : noted.receipt(line.receipt(), keys, anchors(visible), links));
    exchange.set("Content-Security-Policy", Pages.contentSecurityPolicy());
    if (visible.isPublic()) {
      exchange.allowIndexing();
    }
    exchange.send(200, "text/html; charset=utf-8", html.getBytes(UTF_8));
  }

  private String timeline(
      Pages noted, Visible visible, List<VerifyingKey> keys, String from, Pages.Links links)
      throws IOException {
    if (!from.matches("[1-9][0-9]{0,17}")) {
      throw Code.BAD_REQUEST.because("from is not an entry's position, counted from 1");
    }
    List<Anchor> anchors = anchors(visible);
    try (StoredJob stored = jobs.open(visible.job())) {
      return noted
          .timeline(stored.lines(), keys, anchors, Long.parseLong(from), links)
          .orElseThrow(ApiException::notFound);
    }
  }

  private JobNotes erasures(Visible visible) throws IOException {
    List<ErasedLines> all = jobs.removals().of(visible.job()).erasures();
    StoredJob.Line line = visible.line();
    if (line == null) {
      return JobNotes.NONE.withErasures(all);
    }
    long seq = StoredJob.seqOf(line.receipt());
    return all.stream()
        .filter(erasure -> erasure.covers(seq))
        .findFirst()
        .map(own -> JobNotes.NONE.withErasure(seq, seq, own.time(), own.reason().orElse("")))
        .orElse(JobNotes.NONE);
  }

  /** A link to one receipt tells nothing of the rest of its job. */
  private List<Anchor> anchors(Visible visible) throws IOException {
    StoredJob.Line line = visible.line();
    return jobs.anchors(visible.job()).read().stream()
        .filter(
            each -> line == null || each.subject().equals(Anchor.Fingerprint.of(line.receipt())))
        .toList();
  }

  /** Tells a program what a page would tell a person. */
  private void addNotes(Exchange exchange, Visible visible) throws IOException {
    exchange.tellOfAnchors(() -> anchors(visible));
    if (signers.anyIsRevoked(visible)) {
      exchange.set("Aer1-Revoked", "true");
    }
  }

  private void download(Exchange exchange, Visible visible) throws IOException {
    addNotes(exchange, visible);
    StoredJob.Line line = visible.line();
    if (line != null) {
      exchange.download(line.receipt().id(), line.bytes());
    } else {
      exchange.download(visible.job().id(), jobs.open(visible.job()).lines());
    }
  }

  private void record(Exchange exchange, Visible visible) throws IOException {
    addNotes(exchange, visible);
    exchange.send(200, Exchange.JSON, requireNonNull(visible.line()).bytes());
  }

  private void verifyReceipt(Exchange exchange, Visible visible) throws IOException {
    addNotes(exchange, visible);
    Receipt receipt = requireNonNull(visible.line()).receipt();
    Report report = Verifier.trusting(visible.keys()).verify(receipt);
    exchange.json(
        200,
        JsonObject.builder()
            .put("api_version", 2)
            .put("id", receipt.id())
            .put("receipt", receipt.toJson())
            .put("verification_status", report.verdict().word())
            .put("checks", new JsonArray(report.toJson().array("checks")))
            .build());
  }

  private void verifyJob(Exchange exchange, Visible visible) throws IOException {
    try (StoredJob stored = jobs.open(visible.job())) {
      Report report =
          longWork.compute(
              1, () -> Verifier.trusting(visible.keys()).verify(stored.lines().from(1)));
      exchange.json(200, asHosted(report));
    }
  }

  private static JsonObject asHosted(Report report) {
    boolean valid = report.verdict() == Verdict.VERIFIED || report.verdict() == Verdict.INTACT;
    Finding first = report.reasons().isEmpty() ? null : report.reasons().get(0);
    boolean placed = !valid && first != null && first.seq() > 0;
    return JsonObject.builder()
        .put("valid", valid)
        .put("status", report.verdict().word())
        .put("break_at", placed ? JsonNumber.of(requireNonNull(first).seq()) : JsonLiteral.NULL)
        .put("reason", first == null ? JsonLiteral.NULL : new JsonString(first.reason()))
        .put("report", report.toJson())
        .build();
  }

  private void sitemap(Exchange exchange) throws IOException {
    List<OwnedJob> listed = longWork.compute(1, () -> access.publicJobs(MOST_IN_A_SITEMAP));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      XMLStreamWriter xml =
          XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(bytes, "UTF-8");
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("urlset");
      xml.writeDefaultNamespace("http://www.sitemaps.org/schemas/sitemap/0.9");
      for (OwnedJob job : listed) {
        xml.writeStartElement("url");
        xml.writeStartElement("loc");
        xml.writeCharacters(urls.publicJob(job));
        xml.writeEndElement();
        xml.writeEndElement();
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    exchange.send(200, "application/xml", bytes.toByteArray());
  }

  private static void home(Exchange exchange) {
    if (!exchange.wantsPage()) {
      throw ApiException.notFound();
    }
    exchange.notice(200, Notice.HOME);
  }

  // Share links are not disallowed here: a crawler must fetch one to learn that it is noindex.
  private void robots(Exchange exchange) {
    String sitemap = urls.of(List.of("sitemap.xml"));
    String text = "User-agent: *\nAllow: /\n\nSitemap: " + sitemap + "\n";
    exchange.send(200, "text/plain; charset=utf-8", text.getBytes(UTF_8));
  }
}
