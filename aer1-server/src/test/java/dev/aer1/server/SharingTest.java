package dev.aer1.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonForm;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.server.pages.Pages;
import dev.aer1.verify.Trust;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.VerifyingKey;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SharingTest extends OnAServer {
  private List<String> lines;
  private String receiptId;

  @BeforeEach
  void publishAJob() throws IOException {
    lines = signed(ACME, "j", 3);
    receiptId = idOf(lines.get(2));
    acme.publish("j", lines.subList(0, 4));
  }

  @Test
  void aLinkShowsTheJobAsItGrowsAndKeepsItselfFromOthers() {
    String link = acme.share("j");
    acme.publish("j", lines);
    Visitor.Answer page = reader.get(link);
    assertThat(page.body()).contains("Refund order 4711", link + "/download");
    assertThat(page.header("Referrer-Policy")).isEqualTo("no-referrer");
    assertThat(page.header("Cache-Control")).isEqualTo("no-store");
    assertThat(page.header("X-Robots-Tag")).contains("noindex");
    assertThat(page.header("Content-Security-Policy")).isEqualTo(Pages.contentSecurityPolicy());
    assertThat(verdict(ACME, reader.get(link + "/download"))).isEqualTo(Verdict.VERIFIED);
    assertThat(reader.send("HEAD", link + "/download", "").status()).isEqualTo(200);
    assertThat(Trust.parse(reader.get(link + "/keys").body()).keys())
        .containsExactly(ACME.key().publicKey());
    for (int seq = 1; seq <= 5; seq++) {
      assertThat(reader.get(link + "/entries/" + seq + "/download").body())
          .isEqualTo(lines.get(seq - 1) + "\n");
    }
    assertThat(reader.get(link + "?from=5").status()).isEqualTo(200);
    assertThat(reader.get(link + "?from=x").status()).isEqualTo(400);
    assertThat(reader.get(link + "?from=%ff").status()).isEqualTo(400);
    assertUnknown(link + "?from=6", link + "/entries/6", link + "/entries/0", link + "/entries/x");
    assertPrivate();
  }

  @Test
  void aLinkToOneReceiptRevealsNoOther() {
    String link = acme.share("j", receiptId);
    assertThat(reader.get(link + "/download").body()).isEqualTo(lines.get(2) + "\n");
    assertThat(reader.get(link + "?from=1").body())
        .contains(receiptId)
        .doesNotContain("Refund order", "lookup-0", idOf(lines.get(1)), idOf(lines.get(3)));
    assertUnknown(link + "/entries/1", link + "/entries/2/download");
  }

  @Test
  void aSlipInAskingForOneReceiptSharesNothing() {
    for (String body :
        List.of(
            "{\"receiptId\":\"x\"}", "{\"receipt_id\":null}", "{\"receipt_id\":\"\"}", "\"x\"")) {
      assertThat(acme.send("POST", "/api/jobs/j/links", body).error()).isEqualTo("400 bad_request");
    }
    assertThat(acme.send("POST", "/api/jobs/j/links", "{\"receipt_id\":\"x\"}").status())
        .isEqualTo(404);
    assertThat(acme.get("/api/jobs/j/links").json().array("links")).isEmpty();
  }

  @Test
  void aRevocationHoldsAtOnceOnEveryServer() throws IOException {
    Visitor other = acmeAtAnother(builder -> builder);
    Visitor.Answer first = acme.send("POST", "/api/jobs/j/links", "");
    String second = acme.share("j", receiptId);
    assertThat(reader.get(first.text("url")).status()).isEqualTo(200);
    assertThat(other.send("DELETE", "/api/jobs/j/links/" + first.text("id"), "").status())
        .isEqualTo(204);
    assertUnknown(first.text("url"), first.text("url") + "/download", first.text("url") + "/keys");
    assertThat(acme.get("/api/jobs/j/links").body())
        .contains(receiptId)
        .doesNotContain(first.text("id"), "aer1s_");
    assertThat(reader.get(second).status()).isEqualTo(200);
    other.send("DELETE", "/api/jobs/j/links", "");
    assertUnknown(second);
    assertThat(reader.get(acme.share("j")).status()).isEqualTo(200);
  }

  @Test
  void unpublishingDeletesTheLinesAndNoLinkComesBack() throws IOException {
    tokens.allowUnpublish("acme", true);
    String link = acme.share("j");
    acme.makePublic("j");
    assertThat(acme.send("DELETE", "/api/jobs/j", "").status()).isEqualTo(204);
    assertThat(acme.send("DELETE", "/api/jobs/j", "").status()).isEqualTo(204);
    assertThat(everythingStored()).doesNotContain("Refund order");
    assertThat(acme.get("/api/jobs/j").status()).isEqualTo(404);
    acme.publish("j", lines.stream().map(OnAServer::withheld).toList());
    assertUnknown(link);
    assertPrivate();
    acme.makePublic("j");
    assertThat(reader.get("/api/receipt/" + receiptId).body())
        .isEqualTo(withheld(lines.get(2)) + "\n");
  }

  @Test
  void theRoutesByIdAnswerOnlyWhileAJobIsPublic() {
    assertPrivate();
    String url = acme.makePublic("j");
    assertThat(reader.get(url).header("X-Robots-Tag")).isEmpty();
    assertThat(reader.get("/sitemap.xml").body()).contains(url);
    assertThat(reader.get("/run/" + receiptId).body())
        .contains("DigitalDocument", server.baseUrl() + "/run/" + receiptId);
    assertThat(reader.get("/preview.png").header("Content-Type")).isEqualTo("image/png");
    Visitor.Answer answer = reader.get("/api/v2/receipt/" + receiptId + "/verify");
    assertThat(answer.text("verification_status")).isEqualTo("verified");
    assertThat(answer.json().object("receipt")).isEqualTo(record(lines.get(2)));
    assertThat(reader.get("/api/journal/j/verify").text("status")).isEqualTo("intact");

    acme.publish("j", lines);
    assertThat(reader.get("/by/acme/api/receipt/" + idOf(lines.get(4))).body())
        .isEqualTo(lines.get(4) + "\n");
    assertThat(verdict(ACME, reader.get("/api/journal/j"))).isEqualTo(Verdict.VERIFIED);
    acme.send("DELETE", "/api/jobs/j/public", "");
    assertPrivate();
  }

  @Test
  void aJobThatWasChangedInTheStoreIsReportedWhereItBroke() throws IOException {
    acme.makePublic("j");
    replaceStored("lookup-1", "lookup-9");
    Visitor.Answer answer = reader.get("/api/journal/j/verify");
    assertThat(answer.json().get("valid")).isEqualTo(JsonLiteral.FALSE);
    assertThat(answer.number("break_at")).isEqualTo(3);
    assertThat(reader.get("/api/v2/receipt/" + receiptId + "/verify").text("verification_status"))
        .isEqualTo("failed");
  }

  @Test
  void aRetryFindsTheReceiptsThatADyingServerLeftOutOfTheIndex() throws IOException {
    WatchedStore watched = new WatchedStore(store);
    Visitor dying = acmeAtAnother(builder -> builder.store(watched.store));
    acme.log("logged");
    acme.makePublic("logged");
    watched.hook.set(
        area -> {
          if (area.equals("server-receipt-index")) {
            throw new IOException("gone");
          }
        });
    assertThat(dying.log("logged", "'idempotency_key':'k'").error()).isEqualTo("503 unavailable");
    failures.clear();
    Visitor.Answer retried = acme.log("logged", "'idempotency_key':'k'");
    assertThat(reader.get(retried.content().string("receipt_url").get()).status()).isEqualTo(200);
    assertThat(acme.get("/api/jobs/logged").number("entries")).isEqualTo(3);
  }

  @Test
  void anotherTokenCannotTakeOverAPublicId() {
    acme.makePublic("j");
    String copied = resigned(record(lines.get(0)), RIVAL);
    rival.publish("j", List.of(copied));
    assertThat(reader.get(rival.makePublic("j") + "/download").body()).isEqualTo(copied + "\n");
    assertThat(reader.get("/api/journal/j").body().lines()).isEqualTo(lines.subList(0, 4));
    assertThat(reader.get("/api/receipt/" + idOf(copied)).body()).isEqualTo(lines.get(0) + "\n");
    acme.send("DELETE", "/api/jobs/j/public", "");
    assertThat(reader.get("/api/journal/j").status()).isEqualTo(404);
    assertThat(reader.get("/api/receipt/" + idOf(copied)).status()).isEqualTo(404);
    assertThat(reader.get("/by/rival/api/receipt/" + idOf(copied)).body()).isEqualTo(copied + "\n");
  }

  @Test
  void whatARevokedTokenSharedStaysUnlessItIsHidden() throws IOException {
    String link = acme.share("j");
    acme.makePublic("j");
    tokens.revoke("acme");
    assertThat(reader.get(link).status()).isEqualTo(200);
    tokens.revokeAndHide("acme");
    assertUnknown(link);
    assertPrivate();
    tokens.rotate("acme");
    assertThat(reader.get(link).status()).isEqualTo(200);
  }

  @Test
  void aReaderLearnsOnlyOfTheKeysAndNamesThatSignedWhatItSees() throws IOException {
    VerifyingKey first = ACME.key().publicKey();
    VerifyingKey second = RIVAL.key().publicKey();
    VerifyingKey unused = SERVER.key().publicKey();
    tokens.trust(
        "acme",
        Trust.issuer("acme", first)
            .plus(Trust.issuer("secret-client", first))
            .plus(Trust.of(second))
            .plus(Trust.issuer("secret-project", unused)));
    List<String> many = signed(ACME, "long", 201);
    acme.publish("long", many.subList(0, 202));
    String job = acme.share("long");
    String one = acme.share("long", idOf(many.get(1)));
    String onlyFirst = JsonForm.LOSSLESS.text(Trust.issuer("acme", first).toJwkSet());
    assertThat(reader.get(job + "/keys").body()).isEqualTo(onlyFirst);

    acme.publish("long", List.of(resigned(record(many.get(202)), RIVAL)));
    assertThat(reader.get(one + "/keys").body()).isEqualTo(onlyFirst);
    assertThat(reader.get(job + "/entries/2/keys").body()).isEqualTo(onlyFirst);
    assertThat(Trust.parse(reader.get(job + "/keys").body()).keys()).containsExactly(first, second);
    acme.makePublic("long");
    for (String url :
        List.of(
            job,
            one,
            job + "/keys",
            "/api/journal/long/verify",
            "/api/v2/receipt/" + idOf(many.get(1)) + "/verify")) {
      assertThat(reader.get(url).body())
          .as(url)
          .doesNotContain("secret-client", "secret-project", unused.toJwk().string("x").get());
    }
    tokens.trust("acme", Trust.of(second).revoking(first));
    assertThat(reader.get(one + "/keys").body()).contains("\"revoked\":true");
  }

  @Test
  void theNameThatAnOnlyKeyIsTiedToIsNotToldWhereThePayloadsAreWithheld() throws IOException {
    Trust tied = Trust.issuer("acme", ACME.key().publicKey());
    Visitor owner = new Visitor(server.baseUrl(), tokens.create("tied", tied));
    owner.publish("j", List.of(withheld(lines.get(0))));
    String job = owner.share("j");
    for (String link : List.of(job, owner.share("j", idOf(lines.get(0))))) {
      assertThat(reader.get(link + "/keys").body()).contains("\"kid\"").doesNotContain("issuer");
    }
    owner.publish("j", lines.subList(1, 2));
    assertThat(reader.get(job + "/keys").body()).contains("\"issuer\":\"acme\"");
  }

  @Test
  void aDamagedJobStillHasItsPageWhenItsTokenHasSeveralKeys() throws IOException {
    tokens.trust("acme", Trust.of(RIVAL.key().publicKey()));
    String link = acme.share("j");
    replaceStored(lines.get(1), "?");
    assertThat(reader.get(link).status()).isEqualTo(200);
    assertThat(Trust.parse(reader.get(link + "/keys").body()).keys())
        .containsExactly(ACME.key().publicKey());
  }

  @Test
  void aLineThatLosesItsPayloadBreaksNoLinkToItselfOrToAnother() throws IOException {
    String link = acme.share("j", receiptId);
    acme.makePublic("j");
    replaceStored(lines.get(1), withheld(lines.get(1)));
    assertThat(reader.get(link + "/download").body()).isEqualTo(lines.get(2) + "\n");
    assertThat(reader.get("/api/receipt/" + receiptId).body()).isEqualTo(lines.get(2) + "\n");
    assertThat(reader.get("/api/receipt/" + idOf(lines.get(1))).body())
        .isEqualTo(withheld(lines.get(1)) + "\n");
  }

  @Test
  void anyReceiptOfALongJobCanBeLinkedToAndFound() throws IOException {
    List<String> many = signed(ACME, "long", 600);
    acme.publish("long", many.subList(0, 300));
    acme.makePublic("long");
    acme.publish("long", many);
    for (int index : List.of(0, 89, 90, 299, 300, 345, 346, 601)) {
      String line = many.get(index);
      assertThat(reader.get(acme.share("long", idOf(line)) + "/download").body())
          .isEqualTo(reader.get("/api/receipt/" + idOf(line)).body())
          .isEqualTo(line + "\n");
    }
  }

  private void replaceStored(String text, String replacement) throws IOException {
    Path file = folder.resolve(".areas/server-published-acme.d/j.jsonl");
    Files.writeString(file, Files.readString(file).replace(text, replacement));
  }

  @Test
  void linksComeFromTheBaseUrlWhateverTheRequestSays() throws IOException {
    Visitor proxied =
        acmeAtAnother(builder -> builder.baseUrl(URI.create("https://Receipts.example:443/aer1/")));
    String link =
        proxied
            .send("POST", "/api/jobs/j/links", "", "X-Forwarded-Host", "elsewhere.example")
            .text("url");
    assertThat(link).matches("https://receipts.example/aer1/s/aer1s_[0-9a-f]{40}");
    assertThat(proxied.get(link.substring(link.indexOf("/s/"))).body())
        .contains(link)
        .doesNotContain("127.0.0.1");
  }

  private void assertPrivate() {
    for (String scope : List.of("", "/by/acme", "/by/nobody")) {
      assertUnknown(
          scope + "/journal/j",
          scope + "/journal/j/download",
          scope + "/api/journal/j",
          scope + "/api/journal/j/verify");
      for (String route :
          List.of("/run/ID", "/run/ID/download", "/api/receipt/ID", "/api/v2/receipt/ID/verify")) {
        assertAlike(
            scope + route.replace("ID", receiptId),
            route.replace("ID", UUID.randomUUID().toString()));
      }
    }
    assertThat(reader.get("/sitemap.xml").body()).contains("urlset").doesNotContain("<loc>");
  }

  private void assertUnknown(String... urls) {
    for (String url : urls) {
      assertAlike(url, "/s/aer1s_" + "0".repeat(40));
    }
  }

  private void assertAlike(String url, String unknown) {
    Visitor.Answer answer = reader.get(url);
    assertThat(answer.status()).as(url).isEqualTo(404);
    assertThat(answer.body()).isEqualTo(reader.get(unknown).body());
    assertThat(answer.headers().map().keySet())
        .isEqualTo(reader.get(unknown).headers().map().keySet());
  }

  @Test
  void theBytesReadForAPageDoNotGrowWithTheJob() throws IOException {
    List<String> many = signed(ACME, "long", 4_000);
    acme.publish("long", many);
    String link = URI.create(acme.share("long")).getPath();
    WatchedStore watched = new WatchedStore(store);

    Visitor.Answer page =
        acmeAtAnother(builder -> builder.store(watched.store)).get(link + "?from=3001");

    assertThat(page.body()).contains("Entries 3001 to 3200 of 4002");
    assertThat(watched.bytesRead.get()).isBetween(1L, String.join("", many).length() / 5L);
  }
}
