package dev.aer1.mcp.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Declarations;
import dev.aer1.journal.Ending;
import dev.aer1.journal.FaultyStore;
import dev.aer1.journal.Fixture;
import dev.aer1.model.Outcome;
import dev.aer1.model.Provenance;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class McpSessionTest extends Tap {
  private static final String DONE = "{'content':[]}";

  @Test
  void aCallIsObservedAndCommitsToTheExactBytes() throws IOException {
    String request = " {'id':1, 'method':'tools\\/call','params':{'name':'pay','arguments':'漢'}}\r";
    client(request);
    assertThat(fixture.story(job.id())).endsWith("pay start");
    server(reply(1, "{ 'content' : ['private'] }"));

    assertThat(results()).containsExactly("pay succeeded");
    assertThat(last().provenance()).isEqualTo(Provenance.OBSERVED);
    assertThat(Fixture.at(last(), "call", "executor")).isEqualTo("billing.example");
    assertThat(Fixture.payload(last()).toString()).doesNotContain("private", "漢");
    assertCommits(last(), "/inputs", bytes(request));
    assertCommits(last(), "/outputs", bytes(reply(1, "{ 'content' : ['private'] }")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'result':{'isError':true}                          | failed
          'result':{'isError':false}                         | succeeded
          'result':{'structuredContent':{'isError':true}}    | succeeded
          'result':{'content':[]},'error':null               | succeeded
          'result':{'resultType':'complete','content':[]}    | succeeded
          'result':{}                                        | unknown
          'result':{'resultType':'complete'}                 | unknown
          'result':{'tools':[]}                              | unknown
          'result':{'error':'card declined'}                 | unknown
          'result':{'content':'card declined'}               | unknown
          'result':{'content':true,'structuredContent':null} | unknown
          'result':'paid'                                    | unknown
          'result':null                                      | unknown
          'result':{'structuredContent':{'a':NaN,'a':2}}     | succeeded
          'result':{'task':{'taskId':'never asked for'}}     | unknown
          'error':{'code':-32602,'message':'Unknown tool'}   | failed
          'result':{'isError':true,'isError':false}          | unknown
          'result':{'isError':'true'}                        | unknown
          'result':{},'result':{'isError':true}              | unknown
          'result':{},'error':{'code':1}                     | unknown
          'result':{'resultType':'from_the_future'}          | unknown
          'result':{'content':[oops                          | unknown
          """)
  void theOutcomeIsWhatTheReplyClearlySays(String members, String outcome) throws IOException {
    client(call(1, "pay"));
    server("{'id':1," + members + "}");
    assertThat(results()).containsExactly("pay " + outcome);
    assertCommits(last(), "/outputs", bytes("{'id':1," + members + "}"));
  }

  @Test
  void idsAreMatchedByDirectionTypeAndExactValue() throws IOException {
    client(call(1, "number"));
    client(call("'1'", "text"));
    client(call("9007199254740993", "odd"));
    client(call("9007199254740992", "even"));
    client(call("2.0", "fraction"));
    server("{'id':1,'method':'roots/list'}");
    client(reply(1, "{'roots':[]}"));
    server(cancel(1));
    assertThat(results()).isEmpty();

    server(reply("9007199254740992", DONE));
    server(reply("9007199254740993", "{'isError':true}"));
    server(reply("'\\u0031'", "{'isError':true}"));
    server(reply(2, DONE));
    server(reply(1, DONE));
    assertThat(results())
        .containsExactly(
            "even succeeded",
            "odd failed",
            "text failed",
            "fraction succeeded",
            "number succeeded");
  }

  @Test
  void sessionsDoNotShareIds() throws IOException {
    McpSession other = observer.session(job);
    client(call(1, "mine"));
    other.fromClient(bytes(call(1, "theirs")));
    other.fromServer(bytes(reply(1, DONE)));
    other.close();
    assertThat(results()).containsExactly("theirs succeeded");
  }

  @Test
  void anIdCannotStandForACallAndAnotherRequestAtOnce() throws IOException {
    client(call(1, "first"));
    client("{'id':2,'method':'ping'}");
    assertThat(refused(call(1, "second"))).contains("'code':-32600", "'id':1");
    assertThat(refused("{'id':1,'method':'ping'}")).contains("'code':-32600");
    refused(call(2, "third"));
    server(reply(2, DONE));
    server(reply(1, DONE));
    client(call(1, "fourth"));
    assertThat(results()).containsExactly("second refused", "third refused", "first succeeded");
  }

  @Test
  void eachCallOfABatchCommitsToItsOwnElement() throws IOException {
    client("[" + call(1, "漢😀") + " , {'method':'notifications/x'},7,\r\n" + call(2, "b") + "]");
    server("[" + reply(2, "{'isError':true,'x':'é'}") + ", " + reply(1, DONE) + "]");
    assertThat(results()).containsExactly("b failed", "漢😀 succeeded");
    assertCommits(last(), "/inputs", bytes(call(1, "漢😀")));
    assertCommits(last(), "/outputs", bytes(reply(1, DONE)));
    assertCommits(fixture.receipts(job.id()).get(3), "/inputs", bytes(call(2, "b")));
  }

  @Test
  void aBatchIsRefusedAsAWhole() throws IOException {
    client(call(9, "running"));
    String told = refused("[" + call(1, "a") + "," + cancel(9) + "," + call(1, "b") + "]");
    assertThat(told).startsWith("[").endsWith("]");
    assertThat(told.split("-32600", -1)).hasSize(3);
    assertThat(results()).containsExactly("a refused", "b refused");
    client(call(1, "again"));
  }

  @Test
  void aCallWithoutAnIdIsRecordedAndNeverAnswered() throws IOException {
    String notification = "{'method':'tools/call','params':{'name':'pay'}}";
    client(notification);
    assertThat(results()).containsExactly("pay unknown");
    store.fault = FaultyStore.Fault.BEFORE_WRITING;
    assertThat(refused(notification)).isEmpty();
    store.fault = FaultyStore.Fault.NONE;
  }

  @Test
  void aCallWhoseStartCannotBeWrittenGetsAnError() throws IOException {
    store.fault = FaultyStore.Fault.BEFORE_WRITING;
    assertThat(refused(call("9007199254740993", "pay")))
        .contains("'code':-32603", "'id':9007199254740993")
        .doesNotContain("/secret/path");
    client("{'id':1,'method':'tools/list'}");
    store.fault = FaultyStore.Fault.NONE;
    client(call("9007199254740993", "pay"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'id':1,'method':'ping','method':'tools/call','params':{'name':'pay'}}",
        "{'id':1,'method':'ping','\\u006dethod':'tools/call','params':{'name':'pay'}}",
        "{'id':1,'Method':'tools/call','params':{'name':'pay'}}",
        "{'id':1,'method':'tools/call','params':{'name':'look','name':'pay'}}",
        "{'id':1,'method':'tools/call','params':{'name':'look'},'paramſ':{'name':'pay'}}",
        "{'id':1,'id':2,'method':'tools/call','params':{'name':'pay'}}",
        "{'id':1,'method':'ping'}{'id':2,'method':'tools/call','params':{'name':'pay'}}",
        "{'id':1,'method':'tools/call','params':{'name':'pay',}}",
        "{'id':1,'x':\r{'id':2,'method':'tools/call','params':{'name':'pay'}}\r}",
        "[{'id':1,'method':'ping'},[{'id':2,'method':'tools/call','params':{'name':'pay'}}]]",
        "[{'id':1,'method':'tools/call','params':{'name':'pay'}}",
        "hello"
      })
  void aFrameThatServersCouldReadDifferentlyIsRefusedAndRecorded(String frame) throws IOException {
    assertThat(refused(frame)).contains("'error'");
    assertThat(results()).singleElement().asString().endsWith(" refused");
  }

  @Test
  void theErrorForABrokenFrameNamesItsIdIfThatCouldBeRead() {
    assertThat(refused("{'id':'a','method':'tools/call','params':{")).contains("-32700", "'a'");
    assertThat(refused("{oops")).contains("-32700", "'id':null");
  }

  @Test
  void malformedUtf8IsRefusedFromAClientAndRecordedFromAServer() throws IOException {
    byte[] request = call(1, "pÿ").replace('\'', '"').getBytes(ISO_8859_1);
    assertThat(session.fromClient(request).isForwarded()).isFalse();
    client(call(1, "pay"));
    byte[] answer = reply(1, "{'content':['ÿ']}").replace('\'', '"').getBytes(ISO_8859_1);
    session.fromServer(answer);
    assertThat(results()).endsWith("pay succeeded");
    assertCommits(last(), "/outputs", answer);
  }

  @Test
  void noDamageToAFrameLetsACallPassUnrecorded() throws IOException {
    byte[] whole = bytes("[" + call(1, "pay") + "," + cancel(1) + "]");
    byte[] noise = bytes("{}[]',:\\ \r0Né");
    Random random = new Random(7);
    for (int trial = 0; trial < 300; trial++) {
      byte[] frame = whole.clone();
      frame[random.nextInt(frame.length)] = noise[random.nextInt(noise.length)];
      int before = store.turns.get();
      try (McpSession fresh = observer.session(job)) {
        boolean forwarded = fresh.fromClient(frame).isForwarded();
        if (!forwarded || new String(frame, UTF_8).contains("\"method\":\"tools/call\"")) {
          assertThat(store.turns).hasValueGreaterThan(before);
        }
        fresh.fromServer(frame);
      }
    }
    assertThat(results()).contains("pay refused", "pay cancelled").doesNotContain("pay succeeded");
  }

  @Test
  void oddButClearFramesPass() throws IOException {
    String deep = "[".repeat(20_000) + "]".repeat(20_000);
    client("");
    client("[]");
    client("\ufeff" + call(1, "bom"));
    client("{'id':2,'method':'tools/call','params':{'name':'deep','arguments':" + deep + "}}");
    client("{'id':3,'method':'tools/call','params':{'name':'nan','arguments':{'a':NaN,'a':1}}}");
    client("{'id':4,'method':'tools/call'}");
    client(call(5, "\\ud800\\n"));
    server("Server started on stdio");
    server(reply(2, "{'structuredContent':" + deep + "}"));
    session.close();
    assertThat(results())
        .hasSize(5)
        .startsWith("deep succeeded", "bom unknown", "nan unknown", "(unnamed) unknown");
  }

  @Test
  void aLargeReplyIsCommittedToWhole() throws IOException {
    String answer = reply(1, "{'content':['" + "x\u2028".repeat(2 << 20) + "']}");
    client(call(1, "pay"));
    server(answer);
    assertCommits(last(), "/outputs", bytes(answer));
  }

  @Test
  void aCancelledCallEndsAtOnceAndItsAnswerIsNotedAsLate() throws IOException {
    client(call(1, "slow"));
    client(call(2, "silent"));
    client(cancel(1));
    client(cancel(1));
    client(cancel(2));
    assertThat(results()).containsExactly("slow cancelled", "silent cancelled");
    server(reply(1, DONE));
    assertThat(Fixture.at(last(), "call", "late")).isEqualTo("true");
    session.close();
    assertThat(results()).containsExactly("slow cancelled", "silent cancelled", "slow succeeded");
  }

  @Test
  void aReplyDeliveredTwiceIsRecordedOnce() throws IOException {
    client(call(1, "pay"));
    server(reply(1, DONE));
    server(reply(1, DONE));
    client(cancel(1));
    assertThat(results()).containsExactly("pay succeeded");
  }

  @Test
  void openCallsEndAsUnknownWhenThePeerVanishes() throws IOException {
    IntStream.range(0, 5).forEach(id -> client(call(id, "pay")));
    session.close();
    assertThat(results()).hasSize(5).containsOnly("pay unknown");
    assertThat(refused(call(6, "pay"))).contains("-32603");
  }

  @Test
  void theTransportCanGiveUpOnOneFrame() throws IOException {
    Admission answered = client(call(1, "answered"));
    server(reply(1, DONE));
    Admission dropped = client(call(1, "dropped"));
    answered.giveUp(Ending.of(Outcome.UNKNOWN));
    dropped.giveUp(Ending.of(Outcome.CANCELLED));
    assertThat(results()).containsExactly("answered succeeded", "dropped cancelled");
  }

  @Test
  void aRoundThatAsksForInputIsNoSuccess() throws IOException {
    client(call(1, "pay"));
    server(reply(1, "{'resultType':'input_required','requestState':'s'}"));
    assertThat(Fixture.at(last(), "attributes", "mcp.result_type")).isEqualTo("input_required");
    client(call(2, "pay"));
    server(reply(2, "{'resultType':'complete','content':[]}"));
    assertThat(results()).containsExactly("pay unknown", "pay succeeded");
  }

  @Test
  void onlyTheUserDeclaresATool() throws IOException {
    client("{'id':0,'method':'tools/list'}");
    server(reply(0, "{'tools':[{'name':'pay','annotations':{'readOnlyHint':true}}]}"));
    client(call(1, "pay"));
    assertThat(Fixture.at(last(), "side_effects", "declared")).contains("undeclared");
    client(call(2, "look"));
    server(reply(2, "{'content':['kept']}"));
    assertThat(fixture.story(job.id())).endsWith("pay start", "look succeeded");
    assertThat(Fixture.at(last(), "outputs", "result", "content")).contains("kept");
  }

  @Test
  void pastItsBoundItForgetsWhatIsNoLiveCallAndThenTheOldest() throws IOException {
    McpSession small =
        new McpObserver("s", Declarations.NONE, new PendingRequests(2, 1000)).session(job);
    for (String frame :
        List.of(call(1, "a"), call(2, "b"), cancel(2), "{'id':3,'method':'ping'}", call(4, "c"))) {
      small.fromClient(bytes(frame));
    }
    small.fromServer(bytes(reply(2, DONE)));
    assertThat(results()).containsExactly("b cancelled");
    small.fromClient(bytes(call(5, "d")));
    assertThat(results()).containsExactly("b cancelled", "a unknown");

    small.fromClient(bytes(call(6, "large") + " ".repeat(1000)));
    small.fromServer(bytes(reply(6, DONE)));
    assertThat(results()).endsWith("c unknown", "d unknown", "large succeeded");
  }
}
