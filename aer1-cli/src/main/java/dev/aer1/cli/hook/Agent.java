package dev.aer1.cli.hook;

import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The coding agents whose hooks are understood. */
public enum Agent {
  CLAUDE("claude-code", "~/.claude/settings.json"),
  CURSOR("cursor", "~/.cursor/hooks.json"),
  CODEX("codex", "~/.codex/hooks.json"),
  GEMINI("gemini-cli", "~/.gemini/settings.json");

  private final String program;
  private final String settingsFile;

  Agent(String program, String settingsFile) {
    this.program = program;
    this.settingsFile = settingsFile;
  }

  /** Finds an agent by its program's name or by the first word of that. */
  public static Optional<Agent> named(String name) {
    return Stream.of(values())
        .filter(
            agent -> agent.program.equalsIgnoreCase(name) || agent.name().equalsIgnoreCase(name))
        .findFirst();
  }

  /**
   * Returns the agent that a payload shows, if any. The installed command cannot tell, as Cursor,
   * Copilot and others run Claude Code's hooks too.
   */
  static @Nullable Agent thatSent(JsonObject payload) {
    String event = payload.string("hook_event_name").orElse("");
    if (payload.has("cursor_version")) {
      return CURSOR;
    } else if (event.equals("BeforeTool") || event.equals("AfterTool")) {
      return GEMINI;
    } else if (payload.has("timestamp")) {
      return null; // Neither of the other two sends one.
    } else if (payload.has("turn_id")) {
      return CODEX;
    }
    String transcript = payload.string("transcript_path").orElse("").replace('\\', '/');
    boolean inItsFolder =
        transcript.contains("/.claude") || transcript.contains("claude/projects/");
    return payload.has("prompt_id") || inItsFolder ? CLAUDE : null;
  }

  /** Returns the name under which receipts show it. */
  public String program() {
    return program;
  }

  /** Returns where its hooks are set for a user. */
  public String settingsFile() {
    return settingsFile;
  }

  /** Returns the settings that have it run a shell command around each call and at the end. */
  public JsonObject settings(String command) {
    List<String> events =
        switch (this) {
          case CLAUDE ->
              List.of(
                  "PreToolUse",
                  "PostToolUse",
                  "PostToolUseFailure",
                  "PermissionDenied",
                  "SessionEnd");
          // It reports denials and time-outs, and a hook before a call would be asked to permit it.
          case CURSOR -> List.of("postToolUse", "postToolUseFailure", "sessionEnd");
          case CODEX -> List.of("PreToolUse", "PostToolUse", "SessionEnd");
          case GEMINI -> List.of("BeforeTool", "AfterTool", "SessionEnd");
        };
    JsonObject.Builder hooks = JsonObject.builder();
    for (String event : events) {
      hooks.put(event, new JsonArray(List.of(entry(event, command))));
    }
    JsonObject.Builder settings = JsonObject.builder().put("hooks", hooks.build());
    return (this == CURSOR ? settings.put("version", 1) : settings).build();
  }

  private JsonObject entry(String event, String command) {
    JsonObject.Builder hook = JsonObject.builder().put("command", command);
    if (this == CURSOR) {
      return hook.build();
    }
    // These two give the last hook about a second unless asked, and Codex three at most.
    if (event.equals("SessionEnd") && this != GEMINI) {
      hook.put("timeout", this == CODEX ? 3 : 10);
    } else if (event.equals("PreToolUse")) {
      hook.put("timeout", 30); // A store that hangs must not hold the tool for ten minutes.
    }
    JsonArray hooks = new JsonArray(List.of(hook.put("type", "command").build()));
    return JsonObject.builder().put("hooks", hooks).build();
  }
}
