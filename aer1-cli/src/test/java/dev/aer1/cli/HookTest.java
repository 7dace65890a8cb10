package dev.aer1.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonForm;
import dev.aer1.cli.hook.Agent;
import dev.aer1.journal.JobSummary;
import dev.aer1.model.Outcome;
import dev.aer1.model.Provenance;
import dev.aer1.model.json.JsonObject;
import dev.aer1.testing.Programs.Result;
import dev.aer1.testing.PublicData;
import dev.aer1.verify.read.Call;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HookTest extends OnADesk {
  static final String CLAUDE =
      "'session_id':'s1','cwd':'/home/private','transcript_path':'/home/private/.claude/projects/a/s1.jsonl'";
  static final String CURSOR =
      "'conversation_id':'s1','cursor_version':'3.1','user_email':'private@example.com'";
  static final String CODEX = "'session_id':'s1','transcript_path':null,'turn_id':'t1'";
  static final String GEMINI = "'session_id':'s1','timestamp':'2027-01-04T10:00:00Z'";
  static final String CALL = ",'tool_name':'Shell','tool_input':{'command':'echo private'},";

  static String payload(String sender, String event, String more) {
    return ("{" + sender + ",'hook_event_name':'" + event + "'" + more + "}").replace('\'', '"');
  }

  static String call(String sender, String id) {
    return payload(
        sender, "PostToolUse", CALL + "'tool_use_id':'" + id + "','tool_response':'private 語'");
  }

  private void hook(String payload, String... options) {
    String[] arguments =
        Stream.concat(Stream.of("hook"), Stream.of(options)).toArray(String[]::new);
    assertThat(desk.pipe(payload, arguments)).isEqualTo(new Result(0, "", ""));
  }

  private List<JobSummary> jobs() throws IOException {
    return desk.journal().jobs();
  }

  private List<Call> calls() throws IOException {
    return desk.calls(jobs().get(0).id());
  }

  private String outcomes() throws IOException {
    return calls().stream().map(call -> call.outcome().orElseThrow().word()).collect(joining(" "));
  }

  @Test
  void recordsTheModelThatTheAgentNames() throws IOException {
    hook(payload(CODEX, "PreToolUse", CALL + "'tool_use_id':'1','model':'gpt-5.5'"));

    assertThat(calls().get(0).attributes().string("gen_ai.request.model")).contains("gpt-5.5");
  }

  private static String shell(String event, String command) {
    String result = event.equals("PostToolUse") ? ",'tool_response':{'stdout':''}" : "";
    return payload(
        CLAUDE,
        event,
        ",'tool_name':'Bash','tool_use_id':'Bash:0','tool_input':{'command':'"
            + command
            + "'}"
            + result);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          claude-code | PostToolUse        | 'tool_response':{'stdout':'private'}                  | SUCCEEDED
          claude-code | PostToolUse        | 'tool_response':{'interrupted':true},'duration_ms':-1 | CANCELLED
          claude-code | PostToolUseFailure | 'error':'private','duration_ms':1e999                 | FAILED
          claude-code | PostToolUseFailure | 'error':'private','is_interrupt':true                 | CANCELLED
          claude-code | PermissionDenied   | 'reason':'private'                                    | REFUSED
          claude-code | PostToolUse        | 'duration_ms':1                                       | UNKNOWN
          claude-code | PostToolUse        | 'tool_response':{'status':'async_launched'}           | UNKNOWN
          claude-code | PostToolUse        | 'tool_response':{'status':'completed'}                | SUCCEEDED
          claude-code | PostToolUse        | 'tool_response':{'taskId':'1','timeoutMs':0}          | UNKNOWN
          claude-code | PostToolUse        | 'tool_response':{'timedOut':true}                     | UNKNOWN
          claude-code | PostToolUse        | 'tool_response':{'returnCodeInterpretation':'None'}   | UNKNOWN
          claude-code | PostToolUse        | 'tool_response':{'success':false}                     | FAILED
          claude-code | PostToolUse        | 'tool_response':{'error':'private'}                   | FAILED
          claude-code | PostToolUse        | 'tool_response':{'code':404,'codeText':'Not Found'}   | FAILED
          claude-code | PreToolUse         | 'tool_use_id':'1'                                     | UNKNOWN
          cursor      | postToolUse        | 'tool_output':'private'                               | SUCCEEDED
          cursor      | postToolUse        | 'tool_output':'{\\'pid\\':7}'                         | UNKNOWN
          cursor      | postToolUse        | 'tool_output':'{\\'exitCode\\':0}'                    | SUCCEEDED
          cursor      | postToolUse        | 'tool_output':'{\\'exitCode\\':1}'                    | FAILED
          cursor      | postToolUseFailure | 'error_message':'private','failure_type':'timeout'    | FAILED
          cursor      | postToolUseFailure | 'failure_type':'permission_denied'                    | REFUSED
          codex       | PostToolUse        | 'tool_response':'private'                             | UNKNOWN
          codex       | PostToolUse        | 'tool_response':'Exit code: 0\\n'                     | UNKNOWN
          codex       | PostToolUse        | 'tool_response':{'content':[]}                        | SUCCEEDED
          codex       | PostToolUse        | 'tool_response':{'content':[],'isError':true}         | FAILED
          gemini-cli  | AfterTool          | 'tool_response':{'llmContent':'private','error':null} | SUCCEEDED
          gemini-cli  | AfterTool          | 'tool_response':{}                                    | UNKNOWN
          gemini-cli  | AfterTool          | 'tool_response':{'llmContent':'','returnDisplay':'Error: x'}  | FAILED
          gemini-cli  | AfterTool          | 'tool_response':{'llmContent':'','returnDisplay':'Cancelled'} | CANCELLED
          gemini-cli  | AfterTool          | 'tool_response':{'error':{'message':'private'}}       | FAILED
          """)
  void logsEachAgentsEventsWithCommitmentsOnly(
      String agent, String event, String result, Outcome outcome) throws Exception {
    String sender =
        Map.of("claude-code", CLAUDE, "cursor", CURSOR, "codex", CODEX, "gemini-cli", GEMINI)
            .get(agent);
    hook(payload(sender, event, CALL + result));
    hook(
        payload(sender, agent.equals("cursor") ? "sessionEnd" : "SessionEnd", ",'reason':'other'"));

    String job = jobs().get(0).id();
    Call call = desk.calls(job).get(0);
    assertThat(call.outcome()).contains(outcome);
    assertThat(call.provenance()).isEqualTo(Provenance.LOGGED);
    assertThat(call.tool().name()).isEqualTo("Shell");
    assertThat(call.executor()).contains(agent);
    assertThat(JsonForm.RFC_8785.text(call.payload()))
        .contains("commitment")
        .doesNotContain("private");
    assertThat(desk.ok("verify", "--trust", desk.pub(), desk.job(job))).contains("verified");
  }

  @ParameterizedTest
  @CsvSource({"codex,PostToolUse", "gemini,AfterTool"})
  void theSettingsOfCodexAndGeminiHaveTheShapeOfClaudes(String agent, String event) {
    JsonObject hooks = Agent.named(agent).orElseThrow().settings("run").object("hooks");
    assertThat(hooks.get(event))
        .isEqualTo(Agent.CLAUDE.settings("run").object("hooks").get("PostToolUse"));
    assertThat(hooks.has("SessionEnd")).isTrue();
  }

  @Test
  void recordsOnceWhatCursorSendsToBothItsOwnHookAndClaudes() throws Exception {
    String payload =
        payload(
            CURSOR, "postToolUse", CALL + "'tool_use_id':'1','tool_output':'{}','duration':1.5");
    hook("\uFEFF\uFEFF" + payload + "\r\n");
    hook(payload);

    assertThat(desk.calls(jobs().get(0).id()))
        .singleElement()
        .satisfies(
            call -> assertThat(call.claimedDuration()).contains(Duration.ofNanos(1_500_000)));
  }

  @Test
  void continuesAConversationThatIsResumedAfterItsEnd() throws Exception {
    hook(call(CLAUDE, "1"));
    hook(payload(CLAUDE, "SessionEnd", ""));
    hook(call(CLAUDE, "1"));
    assertThat(jobs()).hasSize(1);
    hook(call(CLAUDE, "2"));
    assertThat(jobs().get(1).continues()).contains(jobs().get(0).id());
  }

  @Test
  void startsNoJobForAnEventThatShowsNoCall() throws Exception {
    hook(payload(CLAUDE, "UserPromptSubmit", ",'prompt':'private'"));
    hook(payload(CLAUDE, "SessionEnd", ""));
    assertThat(jobs()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "claude-code-2.1.358, claude-code, succeeded failed failed succeeded failed unknown unknown",
    "codex-0.177.4, codex, unknown unknown succeeded succeeded",
    "gemini-cli-0.72.0, gemini-cli, succeeded failed failed succeeded failed failed failed"
  })
  void readsThePayloadsOfTheRealAgents(String file, String agent, String outcomes)
      throws Exception {
    Files.readAllLines(PublicData.path("vectors/hooks/" + file + ".jsonl")).forEach(this::hook);

    assertThat(outcomes()).isEqualTo(outcomes);
    assertThat(calls()).allSatisfy(call -> assertThat(call.executor()).contains(agent));
    assertThat(jobs()).map(JobSummary::closed).containsExactly(true);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          run_shell_command | Output: Exit Code: 3~Process Group PGID: 1                     | Exit Code: 3   | succeeded
          run_shell_command | Output: a~Exit Code: 3~Process Group PGID: 1                   | a~Exit Code: 3 | succeeded
          run_shell_command | Output: a~Process Group PGID: 1~Exit Code: 3~Process Group PGID: 1 | a          | failed
          run_shell_command | Output: a~Exit Code: 3~Background PIDs: 2~Process Group PGID: 1 | a             | failed
          run_shell_command | Output: a~Background PIDs: 2~Process Group PGID: 1             | a              | unknown
          run_shell_command | Command is running in background. PID: 1.~Process Group PGID: 1 | a             | unknown
          run_shell_command | Command was automatically cancelled because it exceeded        | a              | failed
          run_shell_command | Command was cancelled by user before it could complete.        | a              | cancelled
          run_shell_command | A summary of the output.                                       | a              | unknown
          run_shell_command | Output: a                                                      | a              | succeeded
          run_shell_command | Output: a~Exit Code: 3                                         | a              | failed
          run_shell_command | Output: the first half of                                      | a              | unknown
          run_shell_command | Command: a~Exit Code: 0~Signal: (none)~Background PIDs: (none)~Process Group PGID: 1 | a | succeeded
          run_shell_command | Command: a~Exit Code: 0~Signal: (none)~Background PIDs: 2~Process Group PGID: 1      | a | unknown
          run_shell_command | Command: a~Exit Code: 3~Signal: (none)~Background PIDs: (none)~Process Group PGID: 1 | a | failed
          run_shell_command | Command: a~Exit Code: (none)~Signal: 9~Background PIDs: (none)~Process Group PGID: 1 | a | failed
          invoke_agent      | Subagent a finished.~Termination Reason: GOAL~Result:          | a              | succeeded
          invoke_agent      | Subagent a finished.~Termination Reason: TIMEOUT~Result:       | a              | failed
          invoke_agent      | Subagent a failed. Error: no                                   | a              | unknown
          """)
  void readsGeminisOutcomesFromItsText(String tool, String text, String display, String outcome)
      throws Exception {
    String result =
        ",'tool_name':'%s','tool_response':{'llmContent':'<untrusted_context>~%s~</untrusted_context>','returnDisplay':'%s'}";
    hook(payload(GEMINI, "AfterTool", result.formatted(tool, text, display).replace("~", "\\n")));
    assertThat(outcomes()).isEqualTo(outcome);
  }

  @Test
  void aStartAndItsResultAreOneCallThoughTheInputsChanged() throws Exception {
    hook(shell("PreToolUse", "rm -r a").replace("Bash:0", "toolu_01Ax"));
    hook(shell("PreToolUse", "ls").replace("Bash:0", "toolu_01By"));
    hook(shell("PostToolUse", "ls -l").replace("Bash:0", "toolu_01By"));
    assertThat(outcomes()).isEqualTo("unknown succeeded");
    assertThat(desk.run("show", desk.job(jobs().get(0).id())).out())
        .contains("2 calls: 1 succeeded, 1 unknown");
  }

  @Test
  void aResultCompletesItsOwnStartAmongThoseThatShareAnId() throws Exception {
    hook(shell("PreToolUse", "ls"));
    hook(shell("PreToolUse", "git push"));
    hook(shell("PostToolUse", "ls"));
    assertThat(outcomes()).isEqualTo("succeeded unknown");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'tool_name':'Bash','tool_response':{'stdout':'a'}                        | succeeded
          'tool_name':'Read','tool_response':'a','transcript_path':'/tmp/t.jsonl'  | succeeded
          'tool_name':'mcp__a__b','tool_response':{'status':'open'}                | succeeded
          'tool_name':'Bash','tool_response':{'backgroundTaskId':'1'}              | unknown
          'tool_name':'Bash','tool_response':'a'                                   | unknown
          'tool_name':'Read','tool_response':'a','model':'m'                       | unknown
          'tool_name':'a','tool_result':{'result_type':'success'},'timestamp':1    | succeeded
          'tool_name':'a','tool_result':{'result_type':'failure'},'timestamp':1    | failed
          """)
  void aPayloadThatNamesNoAgentFollowsClaudesRuleUnlessItDepartsFromIt(
      String members, String outcome) throws Exception {
    hook(payload("'session_id':'s1'", "PostToolUse", "," + members));
    assertThat(outcomes()).isEqualTo(outcome);
    assertThat(calls().get(0).executor()).isEmpty();
  }

  @Test
  void knowsClaudeCodeInAnotherSettingsFolder() throws Exception {
    hook(call(CLAUDE.replace(".claude", ".claude-work"), "1"));
    hook(call(CLAUDE.replace(".claude", ".config/claude"), "2"));
    assertThat(calls()).flatMap(call -> call.executor().stream().toList()).hasSize(2);
  }

  @Test
  void anIdThatRepeatsLosesNoCall() throws Exception {
    hook(shell("PostToolUse", "ls"));
    hook(shell("PostToolUse", "git push"));
    for (String event :
        List.of(
            "PreToolUse",
            "PreToolUse",
            "PostToolUse",
            "PostToolUse",
            "PreToolUse",
            "PostToolUse")) {
      hook(shell(event, "git push"));
    }
    assertThat(outcomes()).isEqualTo("succeeded succeeded succeeded succeeded");
  }

  @Test
  void equalCallsWithNoIdThatRunSideBySideStayApart() throws Exception {
    Collections.nCopies(4, payload(GEMINI, "BeforeTool", CALL + "'a':1")).parallelStream()
        .forEach(this::hook);
    Collections.nCopies(3, payload(GEMINI, "AfterTool", CALL + "'tool_response':{'llmContent':''}"))
        .parallelStream()
        .forEach(this::hook);
    assertThat(outcomes()).isEqualTo("unknown succeeded succeeded succeeded");
  }

  @Test
  void aResultAfterTheEndGoesToTheNextJobUnderItsCallsId() throws Exception {
    hook(shell("PreToolUse", "ls"));
    hook(payload(CLAUDE, "SessionEnd", ""));
    hook(shell("PostToolUse", "ls"));

    Call late = desk.calls(jobs().get(1).id()).get(0);
    assertThat(outcomes()).isEqualTo("unknown");
    assertThat(late.outcome()).contains(Outcome.SUCCEEDED);
    assertThat(late.id()).isEqualTo(calls().get(0).id());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        GEMINI,
        CLAUDE + ",'timestamp':1",
        "'session_id':'s1','transcript_path':'/a/.other/s1.jsonl'"
      })
  void namesNoAgentAndNoSuccessThatThePayloadDoesNotShow(String sender) throws Exception {
    hook(call(sender, "1"));
    hook(payload(sender, "PostToolUse", CALL + "'tool_response':{'exit_code':0}"));

    assertThat(outcomes()).isEqualTo("unknown succeeded");
    assertThat(calls().get(0).executor()).isEmpty();
    assertThat(calls().get(0).tool().scope()).doesNotContain("claude");
    assertThat(jobs().get(0).goal()).isEqualTo("A conversation in a coding agent");
    assertThat(jobs().get(0).labels()).isEmpty();
  }

  @Test
  void givesCursorTheJsonWithoutWhichItWouldBlockTheCall() throws Exception {
    Result result = desk.pipe(payload(CURSOR, "preToolUse", CALL + "'tool_use_id':'1'"), "hook");
    assertThat(result.out().strip()).isEqualTo("{}");
    assertThat(outcomes()).isEqualTo("unknown");
  }

  @ParameterizedTest
  @ValueSource(strings = {"all", "/inputs/command", "inputs/command,/error"})
  void keepsWhatItIsAskedToAndOtherwiseTheTimelineSaysHow(String keep) throws Exception {
    hook(shell("PreToolUse", "deploy --password=hunter2"), "--job", "kept", "--keep", keep);
    hook(shell("PreToolUse", "deploy"), "--job", "bare");

    assertThat(desk.run("show", "--job", "kept").out())
        .contains("deploy --password=")
        .doesNotContain("hunter2", "--keep");
    assertThat(desk.run("show", "--job", "bare").out())
        .contains("--keep all")
        .doesNotContain("deploy");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'outputs':'ok'                              | succeeded
          'outputs':'ok','error':false                | succeeded
          'inputs':1                                  | succeeded
          'inputs':1,'outputs':null                   | succeeded
          'inputs':1,'error':'no'                     | failed
          'outputs':{'returncode':1}                  | unknown
          'outputs':{'status_code':503}               | unknown
          'outputs':{'status':'FAILED'}               | unknown
          'outputs':{'isError':true}                  | failed
          'outputs':{'exit_code':3}                   | unknown
          'outputs':{'error':'declined'}              | unknown
          'outputs':{'ok':false},'outcome':'succeeded' | succeeded
          """)
  void aReportWithNoOutcomeSucceededUnlessItShowsOtherwise(String members, String outcome)
      throws Exception {
    desk.pipe("{" + members.replace('\'', '"') + "}", "log", "--tool", "t");
    assertThat(outcomes()).isEqualTo(outcome);
  }

  @Test
  void leavesANamedJobOpenAndTellsItsConversationsApart() throws Exception {
    hook(call(CLAUDE, "1"), "--job", "release");
    hook(call("'session_id':'s2'", "1"), "--job=release");
    hook(payload(CLAUDE, "SessionEnd", ""), "--job", "release");

    assertThat(desk.calls("release")).hasSize(2);
    assertThat(jobs()).map(JobSummary::closed).containsExactly(false);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "[]", "{", "{}", "{'hook_event_name':'PostToolUse','session_id':'s'}"})
  void refusesABadPayloadVisiblyWithoutBlockingTheTool(String payload) throws Exception {
    Desk.refusal(desk.pipe(payload.replace('\'', '"'), "hook"), 1);
    assertThat(jobs()).isEmpty();
  }

  @Test
  void neverExitsWithTwoWhenAnOptionComesBeforeTheCommand() {
    Desk.refusal(desk.pipe(call(CLAUDE, "1"), "--dir", "receipts", "hook"), 1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--nonsense",
        "--dir",
        "--key missing.key",
        "--issuer é",
        "--print-config vim",
        "--keep everything",
        "--keep /cwd --print-config claude",
        "--job a --job b"
      })
  void neverExitsWithTwoOnAMistakeInItsOptions(String options) {
    Desk.refusal(desk.pipe(call(CLAUDE, "1"), ("hook " + options).split(" ", -1)), 1);
  }
}
