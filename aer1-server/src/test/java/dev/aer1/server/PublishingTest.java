package dev.aer1.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.Job;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Link;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.Trust;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.line.Hashes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublishingTest extends OnAServer {
  @Test
  void aJobThatComesInOverlappingPiecesIsStoredOnceAndByteForByte() throws IOException {
    List<String> lines = new ArrayList<>(signed(ACME, "j", 8));
    lines.set(2, lines.get(2).replace(",\"id\":", ",  \"\\u0069d\": "));
    assertThat(acme.publish("j", lines.subList(0, 3)).number("added")).isEqualTo(3);
    assertThat(acme.publish("j", lines.subList(1, 6)).number("added")).isEqualTo(3);
    for (int i = 0; i < 6; i++) {
      assertThat(acme.publish("j", lines.subList(i, i + 1)).number("added")).isZero();
    }
    JsonObject next = record(lines.get(6)).object("chain");
    assertThat(acme.get("/api/jobs/j").text("root_hash"))
        .isEqualTo(next.string("prev_digest").get());
    assertThat(acme.get("/api/jobs/j").text("seal")).isEqualTo(next.string("prev_seal").get());
    assertThat(acme.publish("j", lines.subList(6, 10)).number("entries")).isEqualTo(10);
    assertThat(acme.publish("j", lines).number("added")).isZero();

    Visitor.Answer download = acme.get("/api/jobs/j/download");
    assertThat(download.body()).isEqualTo(String.join("\n", lines) + "\n");
    assertThat(verdict(ACME, download)).isEqualTo(Verdict.VERIFIED);
  }

  @Test
  void aFileAsWindowsSavesItIsTheSameJob() throws IOException {
    List<String> lines = signed(ACME, "j", 2);
    assertThat(
            acme.send("POST", "/api/jobs/j/lines", "\uFEFF" + String.join("\r\n\r\n", lines))
                .number("added"))
        .isEqualTo(4);
    assertThat(acme.get("/api/jobs/j/download").body().lines()).isEqualTo(lines);
  }

  @Test
  void aGapIsRefusedWithWhereToBegin() throws IOException {
    List<String> lines = signed(ACME, "j", 4);
    assertThat(acme.publish("j", lines.subList(1, 3)).number("entries")).isZero();
    acme.publish("j", lines.subList(0, 2));
    Visitor.Answer gap = acme.publish("j", lines.subList(3, 5));
    assertThat(gap.error()).isEqualTo("409 gap");
    assertThat(gap.number("entries")).isEqualTo(2);
  }

  @Test
  void aRewrittenJobIsAForkWhereverTheUploadBegins() throws IOException {
    List<String> lines = signed(ACME, "j", 4);
    List<String> rewritten = signed(ACME, "j", 4);
    acme.publish("j", lines.subList(0, 3));
    for (int from = 0; from <= 3; from++) {
      assertThat(acme.publish("j", rewritten.subList(from, from + 1)).error())
          .isEqualTo("409 fork");
      assertThat(acme.publish("j", rewritten.subList(from, 6)).error()).isEqualTo("409 fork");
    }
    assertThat(acme.get("/api/jobs/j/download").body().lines()).isEqualTo(lines.subList(0, 3));
  }

  @Test
  void ofTwoVersionsThatRaceAtTwoServersExactlyOneIsKept() throws Exception {
    Visitor other = acmeAtAnother(builder -> builder);
    for (int round = 0; round < 10; round++) {
      String id = "j" + round;
      List<String> one = signed(ACME, id, 1);
      List<String> two = signed(ACME, id, 1);
      CompletableFuture<Integer> first =
          CompletableFuture.supplyAsync(() -> acme.publish(id, one).status());
      assertThat(List.of(other.publish(id, two).status(), first.get()))
          .containsExactlyInAnyOrder(200, 409);
      assertThat(acme.get(Visitor.path(id) + "/download").body().lines())
          .isEqualTo(first.get() == 200 ? one : two);
    }
  }

  @Test
  void anUploadWithOneBadLineStoresNothing() throws IOException {
    List<String> lines = signed(ACME, "j", 3);
    JsonObject third = record(lines.get(2));
    JsonObject chain = third.object("chain");
    List<String> faults =
        List.of(
            "not json",
            lines.get(3),
            lines.get(1),
            signed(ACME, "other", 3).get(2),
            resigned(third, RIVAL),
            lines.get(2).replace("EXECUTED BY ACME", "EXECUTED BY BANK"),
            withheld(lines.get(2)).replace("\"kind\":\"result\"", "\"kind\":\"start\""),
            JsonForm.RFC_8785.text(third.without("signature")),
            JsonForm.RFC_8785.text(
                third.with("canonical_bytes", record(lines.get(1)).get("canonical_bytes"))),
            resigned(third.without("chain"), ACME),
            resigned(
                third.with("chain", chain.with("prev_seal", new JsonString(Link.GENESIS))), ACME),
            resigned(
                third.with("chain", chain.with("prev_digest", new JsonString(Link.GENESIS))), ACME),
            resigned(third.with("chain", chain.with("seq", JsonNumber.of(4))), ACME));
    for (String fault : faults) {
      Visitor.Answer answer = acme.publish("j", List.of(lines.get(0), lines.get(1), fault));
      assertThat(answer.error()).as(fault).isEqualTo("422 verification_failed");
      assertThat(answer.number("line")).isEqualTo(3);
    }
    String cutAtTheFront = resigned(third.with("chain", chain.with("seq", JsonNumber.of(1))), ACME);
    assertThat(acme.publish("j", List.of(cutAtTheFront)).status()).isEqualTo(422);
    assertThat(acme.publish("j", List.of()).error()).isEqualTo("400 bad_request");
    assertThat(acme.get("/api/jobs/j").status()).isEqualTo(404);
  }

  @Test
  void nothingFollowsTheClosingLineAndOnlyTheOpenerCloses() throws IOException {
    List<String> lines = signed(ACME, "j", 1);
    Receipt closing = Receipt.of(record(lines.get(2)));
    Link after = new Link("j", 4, Hashes.entryDigest(closing), Hashes.seal(closing), false);
    String extra = resigned(record(lines.get(1)).with("chain", after.toJson()), ACME);
    assertThat(acme.publish("j", List.of(lines.get(0), lines.get(1), lines.get(2), extra)).status())
        .isEqualTo(422);

    JournalStore memory = JournalStore.memory();
    Job others = journal(memory, ACME, "bank").start("another issuer's");
    others.close();
    String foreignClosing =
        resigned(
            record(lines(memory, others.id()).get(1))
                .with("chain", closing.toJson().object("chain")),
            ACME);
    assertThat(acme.publish("j", List.of(lines.get(0), lines.get(1), foreignClosing)).status())
        .isEqualTo(422);
    acme.publish("j", lines.subList(0, 2));
    assertThat(acme.publish("j", List.of(withheld(foreignClosing))).text("message"))
        .contains("another issuer");

    acme.publish("j", lines);
    assertThat(acme.publish("j", List.of(extra)).error()).isEqualTo("409 job_closed");
  }

  @Test
  void payloadsMayBeWithheldButNotTakenBackInPassing() throws IOException {
    List<String> lines = signed(ACME, "j", 2);
    List<String> hidden = lines.stream().map(OnAServer::withheld).toList();
    acme.publish("j", lines.subList(0, 2));
    assertThat(acme.publish("j", hidden).error()).isEqualTo("409 payload_published");
    tokens.allowUnpublish("acme", true);
    acme.send("DELETE", "/api/jobs/j", "");
    assertThat(acme.publish("j", hidden).number("added")).isEqualTo(4);
    assertThat(acme.publish("j", lines).number("added")).isZero();
    assertThat(verdict(ACME, acme.get("/api/jobs/j/download"))).isEqualTo(Verdict.INTACT);
    assertThat(reader.get(acme.share("j")).status()).isEqualTo(200);
    assertThat(everythingStored()).doesNotContain("canonical_bytes");
  }

  @Test
  void onlyTheTokensOwnKeysAndIssuersAreAccepted() throws IOException {
    List<String> lines = signed(ACME, "j", 1);
    assertThat(rival.publish("j", lines).text("message")).contains("not among the trusted keys");
    Visitor bank = new Visitor(server.baseUrl(), tokens.create("bank"));
    assertThat(bank.publish("j", lines).error()).isEqualTo("403 no_key");
    tokens.trust("bank", Trust.issuer("bank", ACME.key().publicKey()));
    assertThat(bank.publish("j", lines).text("message")).contains("trusted only for bank");

    tokens.trust("acme", Trust.of(RIVAL.key().publicKey()).revoking(ACME.key().publicKey()));
    tokens.trust("acme", Trust.of(ACME.key().publicKey()));
    assertThat(acme.publish("j", lines).text("message")).contains("revoked");
    assertThat(acme.publish("j", signed(RIVAL, "j", 1)).status()).isEqualTo(200);
  }

  @Test
  void loggedAndPublishedJobsDoNotMix() throws IOException {
    acme.log("logged");
    acme.publish("published", signed(ACME, "published", 1).subList(0, 2));
    assertThat(acme.publish("logged", signed(ACME, "logged", 1)).error())
        .isEqualTo("409 wrong_kind");
    assertThat(acme.send("DELETE", "/api/jobs/logged", "").error()).isEqualTo("409 wrong_kind");
    assertThat(acme.log("published").toolError()).isEqualTo("wrong_kind");
    assertThat(acme.send("POST", "/api/jobs/published/close", "").error())
        .isEqualTo("409 wrong_kind");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a/b",
        "../up",
        "a\\b",
        "50% + 1?#;x=&",
        "Größe 😀",
        "CON",
        "<b>\"",
        "..;x",
        "a//",
        "%2e%2e"
      })
  void anyJobIdSurvivesTheUrl(String id) throws IOException {
    assertThat(acme.publish(id, signed(ACME, id, 1)).text("job_id")).isEqualTo(id);
    String url = acme.makePublic(id);
    assertThat(reader.get(url).status()).isEqualTo(200);
    assertThat(verdict(ACME, reader.get(url + "/download"))).isEqualTo(Verdict.VERIFIED);
    assertThat(reader.get("/sitemap.xml").body()).contains("<loc>" + url + "</loc>");
  }

  @Test
  void theBytesReadForAnUploadDoNotGrowWithTheJob() throws IOException {
    List<String> lines = signed(ACME, "j", 2_000);
    acme.publish("j", lines.subList(0, 2_000));
    WatchedStore watched = new WatchedStore(store);
    Visitor other = acmeAtAnother(builder -> builder.store(watched.store));
    assertThat(other.publish("j", lines.subList(1_999, 2_002)).number("added")).isEqualTo(2);
    assertThat(watched.bytesRead.get()).isBetween(1L, String.join("", lines).length() / 5L);
  }
}
