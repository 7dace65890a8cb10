package dev.aer1.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.aer1.model.Anchor;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.server.Refusal.Code;
import dev.aer1.server.Sights.Finder;
import dev.aer1.server.Sights.Sight;
import dev.aer1.server.pages.Pages;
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
final class ReaderRoutes {
  private static final int MOST_IN_A_SITEMAP = 50_000;
  private static final String IMAGE = "preview.png";

  private interface View {
    void show(Exchange exchange, Sight sight) throws IOException;
  }

  private final Parts parts;
  private final Trust serverKeys;
  private final Sights sights;
  private final Pages pages;
  private final SignerKeys signers;

  /**
   * Readers are anyone, so they get only some of the threads, and cannot crowd out writers. A
   * request holds its share while its answer is made, and not while that is sent.
   */
  private final Capacity readers = new Capacity(Listener.THREADS * 3 / 5, Duration.ZERO);

  /** Those who ask for long work have a share of their own, and cannot crowd out other readers. */
  private final Capacity longReaders = new Capacity(Listener.THREADS / 5, Duration.ZERO);

  /** For work that grows with a job, or with the count of jobs. It never waits for a client. */
  private final Capacity longWork = new Capacity(8, Duration.ofSeconds(10));

  /** Bounds the memory of pages in the making. They do not queue behind long work. */
  private final Capacity rendering = new Capacity(8, Duration.ofSeconds(10));

  ReaderRoutes(Parts parts, ServerIssuer issuer) {
    this.parts = parts;
    this.serverKeys = issuer.keys();
    this.sights = new Sights(parts, serverKeys);
    this.signers = new SignerKeys(parts.jobs());
    this.pages = Pages.forSite(URI.create(parts.addresses().origin()).getHost());
  }

  void addTo(Router router) {
    addJobPage(router, "/s/{link}", sights::shared);
    for (String scope : List.of("", "/by/{owner}")) {
      addJobPage(router, scope + "/journal/{job}", sights::publicJob);
      addPage(router, scope + "/run/{id}", sights::publicReceipt);
      add(router, scope + "/api/receipt/{id}", sights::publicReceipt, ReaderRoutes::record);
      add(
          router,
          scope + "/api/v2/receipt/{id}/verify",
          sights::publicReceipt,
          ReaderRoutes::verifyReceipt);
      add(router, scope + "/api/journal/{job}", sights::publicJob, this::download);
      router.add(
          "GET",
          scope + "/api/journal/{job}/verify",
          e -> longReaders.using(1, () -> verifyJob(e, sights.publicJob(e))));
    }
    router.add("GET", "/sitemap.xml", e -> longReaders.using(1, () -> sitemap(e)));
    router.add("GET", "/robots.txt", this::robots);
    router.add("GET", "/" + IMAGE, e -> e.send(200, "image/png", Pages.previewImage()));
    router.add("GET", "/.well-known/jwks.json", e -> e.json(200, serverKeys.toJwkSet()));
  }

  private void addJobPage(Router router, String pattern, Finder finder) {
    addPage(router, pattern, finder);
    addPage(router, pattern + "/entries/{seq}", sights.entryOf(finder));
  }

  private void addPage(Router router, String pattern, Finder finder) {
    add(router, pattern, finder, this::page);
    add(router, pattern + "/download", finder, this::download);
    add(
        router,
        pattern + "/anchors",
        finder,
        (e, sight) -> e.anchors(rendering.compute(1, () -> anchors(sight))));
    add(router, pattern + "/keys", finder, (e, sight) -> e.json(200, signers.jwkSet(sight)));
  }

  private void add(Router router, String pattern, Finder finder, View view) {
    router.add("GET", pattern, e -> readers.using(1, () -> view.show(e, finder.find(e))));
  }

  private void page(Exchange exchange, Sight sight) throws IOException {
    String url = parts.addresses().of(exchange.segments());
    Pages.Links links =
        new Pages.Links(
            URI.create(url),
            URI.create(url + "/download"),
            URI.create(parts.addresses().of(List.of(IMAGE))));
    String from = exchange.query("from").orElse("1");
    JobLines.Line line = sight.line();
    List<VerifyingKey> keys = signers.keys(sight);
    String html =
        rendering.compute(
            1,
            () ->
                line == null
                    ? timeline(sight, keys, from, links)
                    : pages.receipt(line.receipt, keys, anchors(sight), links));
    exchange.set("Content-Security-Policy", Pages.contentSecurityPolicy());
    if (sight.isPublic()) {
      exchange.allowIndexing();
    }
    exchange.send(200, "text/html; charset=utf-8", html.getBytes(UTF_8));
  }

  private String timeline(Sight sight, List<VerifyingKey> keys, String from, Pages.Links links)
      throws IOException {
    if (!from.matches("[1-9][0-9]{0,17}")) {
      throw Code.BAD_REQUEST.because("from is not an entry's position, counted from 1");
    }
    List<Anchor> anchors = anchors(sight);
    try (JobLines lines = parts.jobs().open(sight.job())) {
      return pages
          .timeline(lines.bytes(), keys, anchors, Long.parseLong(from), links)
          .orElseThrow(Refusal::notFound);
    }
  }

  /** The sight of one receipt tells nothing of the rest of its job. */
  private List<Anchor> anchors(Sight sight) throws IOException {
    JobLines.Line line = sight.line();
    return parts.jobs().anchors(sight.job()).read().stream()
        .filter(each -> line == null || each.subject().equals(Anchor.Fingerprint.of(line.receipt)))
        .toList();
  }

  private void download(Exchange exchange, Sight sight) throws IOException {
    JobLines.Line line = sight.line();
    if (line != null) {
      exchange.download(line.receipt.id(), line.bytes);
    } else {
      parts.jobs().download(sight.job(), exchange);
    }
  }

  private static void record(Exchange exchange, Sight sight) {
    exchange.send(200, Exchange.JSON, requireNonNull(sight.line()).bytes);
  }

  private static void verifyReceipt(Exchange exchange, Sight sight) {
    Receipt receipt = requireNonNull(sight.line()).receipt;
    Report report = Verifier.trusting(sight.keys()).verify(receipt);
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

  private void verifyJob(Exchange exchange, Sight sight) throws IOException {
    try (JobLines lines = parts.jobs().open(sight.job())) {
      Report report =
          longWork.compute(1, () -> Verifier.trusting(sight.keys()).verify(lines.stream()));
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
    List<OwnedJob> jobs = longWork.compute(1, () -> sights.publicJobs(MOST_IN_A_SITEMAP));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      XMLStreamWriter xml =
          XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(bytes, "UTF-8");
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("urlset");
      xml.writeDefaultNamespace("http://www.sitemaps.org/schemas/sitemap/0.9");
      for (OwnedJob job : jobs) {
        xml.writeStartElement("url");
        xml.writeStartElement("loc");
        xml.writeCharacters(parts.addresses().publicJob(job));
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

  // Share links are not disallowed here: a crawler must fetch one to learn that it is noindex.
  private void robots(Exchange exchange) {
    String sitemap = parts.addresses().of(List.of("sitemap.xml"));
    String text = "User-agent: *\nAllow: /\n\nSitemap: " + sitemap + "\n";
    exchange.send(200, "text/plain; charset=utf-8", text.getBytes(UTF_8));
  }
}
