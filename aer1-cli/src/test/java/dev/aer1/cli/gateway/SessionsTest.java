package dev.aer1.cli.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Declarations;
import dev.aer1.journal.Journal;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.mcp.wire.McpObserver;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SessionsTest {
  private static final String CALL = "{'id':1,'method':'tools/call','params':{'name':'t'}}";

  private final Journal journal =
      Journal.builder()
          .store(JournalStore.memory())
          .identity(SigningKey.generate(), IssuerSecret.generate())
          .build();
  private final Sessions sessions =
      new Sessions(
          Recording.intoOwnJobs(
              () -> journal.start("test"), McpObserver.of("server", Declarations.NONE)));

  private static byte[] frame(String text) {
    return text.replace('\'', '"').getBytes(UTF_8);
  }

  private List<Verdict> verdicts() throws IOException {
    List<Verdict> verdicts = new ArrayList<>();
    for (String job : journal.store().jobIds()) {
      verdicts.add(Verifier.trusting(journal.publicKey()).verify(journal.read(job)).verdict());
    }
    return verdicts;
  }

  @Test
  void anIdleSessionsJobIsClosedButNotWhileARequestIsUnderWay() throws IOException {
    try (Sessions.Visit visit = sessions.enter("s")) {
      visit.frames().fromClient(frame(CALL));
      sessions.closeIdle(Duration.ZERO);
    }
    assertThat(verdicts()).containsExactly(Verdict.INTACT);
    sessions.closeIdle(Duration.ZERO);
    assertThat(verdicts()).containsExactly(Verdict.VERIFIED);
  }

  @Test
  void aTaskKeepsTheJobOfItsRequestOpenUntilAnotherRequestShowsItsEnd() throws IOException {
    try (Sessions.Visit visit = sessions.enter("")) {
      visit.frames().fromClient(frame(CALL));
      visit.frames().fromServer(frame("{'id':1,'result':{'resultType':'task','taskId':'a'}}"));
    }
    assertThat(verdicts()).containsExactly(Verdict.INTACT);
    try (Sessions.Visit visit = sessions.enter("")) {
      visit.frames().fromClient(frame("{'id':1,'method':'tasks/get','params':{'taskId':'a'}}"));
      visit
          .frames()
          .fromServer(frame("{'id':1,'result':{'status':'completed','result':{'content':[]}}}"));
    }
    assertThat(verdicts()).containsExactly(Verdict.VERIFIED);
  }
}
