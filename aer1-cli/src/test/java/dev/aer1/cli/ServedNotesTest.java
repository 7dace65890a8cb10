package dev.aer1.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.server.Tokens;
import dev.aer1.testing.Programs.Result;
import dev.aer1.verify.Trust;
import dev.aer1.verify.VerifyingKey;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a server or a store knows of a job reaches the job's reader. */
class ServedNotesTest extends AtAServer {
  private String link;

  @BeforeEach
  void shareAJob() throws IOException {
    desk.sampleJob();
    desk.environment.put("AER1_JOB", "sample");
    link = desk.ok("publish", "--share").strip();
  }

  private static String get(String url) throws IOException {
    try (InputStream in = URI.create(url).toURL().openStream()) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  @Test
  void aLinkWhoseSignerTheServerKnowsToBeRevokedFailsOnTheServersWord() throws IOException {
    VerifyingKey key = VerifyingKey.read(Path.of(desk.pub()));
    Tokens tokens = Tokens.in(served);
    tokens.trust(tokens.list().get(0).name(), Trust.of(SERVER.key().publicKey()).revoking(key));

    for (Result result :
        List.of(
            desk.run("verify", "--trust", desk.pub(), link),
            desk.run("verify", "--trust-fingerprint", key.id(), link))) {
      assertThat(result.exitCode()).isEqualTo(1);
      assertThat(result.out()).contains("the server says that a key which signed this is revoked");
    }
  }

  @Test
  void anErasuresReasonIsInTheReportAndOnThePagesOfWhatWasErased() throws IOException {
    desk.ok(
        "erase", "--job", "sample", "--entry", "3", "--reason", "asked to be forgotten", "--yes");
    desk.ok("publish");
    desk.ok("report", "-o", desk.path("report.html"));

    for (String page :
        List.of(
            Files.readString(desk.folder.resolve("report.html")),
            get(link),
            get(link + "/entries/3"))) {
      assertThat(page)
          .containsPattern(
              "\"erasures\":\\[\\{\"first\":3,\"last\":3,\"reason\":\"asked to be forgotten\"");
    }
    assertThat(get(link + "/entries/2")).doesNotContain("asked to be forgotten");
    assertThat(desk.run("verify", "--trust", desk.pub(), desk.path("report.html")).out())
        .contains("[intact]", "the job is in the ledger");
  }
}
