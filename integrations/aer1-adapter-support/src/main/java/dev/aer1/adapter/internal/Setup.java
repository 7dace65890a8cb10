package dev.aer1.adapter.internal;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.Approver;
import dev.aer1.journal.Conversations;
import dev.aer1.journal.Declarations;
import dev.aer1.journal.Job;
import dev.aer1.journal.Keep;
import dev.aer1.journal.RequestMetadata;
import dev.aer1.journal.Tool;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What a user tells an adapter: where calls go, and what is known of the tools. Immutable. */
public final class Setup {
  private final BiFunction<@Nullable String, RequestMetadata, Turn> turns;
  private final boolean oneJob;
  private final Declarations tools;
  private final Map<String, String> servers;
  private final Declarations named;
  private final @Nullable Approver approver;

  private Setup(
      BiFunction<@Nullable String, RequestMetadata, Turn> turns,
      boolean oneJob,
      Declarations tools,
      Map<String, String> servers,
      @Nullable Approver approver) {
    this(turns, oneJob, tools, servers, tools.naming(servers.keySet()), approver);
  }

  private Setup(
      BiFunction<@Nullable String, RequestMetadata, Turn> turns,
      boolean oneJob,
      Declarations tools,
      Map<String, String> servers,
      Declarations named,
      @Nullable Approver approver) {
    this.turns = turns;
    this.oneJob = oneJob;
    this.tools = tools;
    this.servers = servers;
    this.named = named;
    this.approver = approver;
  }

  /** Gives each conversation a job, and each request that belongs to none. */
  public static Setup of(Conversations conversations) {
    requireNonNull(conversations, "conversations");
    return new Setup(
        (id, metadata) ->
            id == null
                ? new Turn(
                    () -> conversations.newRequest("", metadata.labels()), true, null, metadata)
                : new Turn(() -> conversations.job(id, "", metadata.labels()), false, id, metadata),
        false,
        Declarations.NONE,
        Map.of(),
        null);
  }

  /** Records every call in one job. */
  public static Setup of(Job job) {
    requireNonNull(job, "job");
    return new Setup(
        (id, metadata) -> new Turn(() -> job, false, id, metadata),
        true,
        Declarations.NONE,
        Map.of(),
        null);
  }

  /** Returns a copy that records every call in one job, and knows the tools that this has met. */
  public Setup in(Job job) {
    return new Setup(of(job).turns, true, tools, servers, named, approver);
  }

  /** Returns a copy with more declarations, each for the tool of its name. */
  public Setup declare(Tool... more) {
    return new Setup(turns, oneJob, tools.and(more), servers, approver);
  }

  /** Returns a copy that keeps this of the tools whose declarations do not say. */
  public Setup othersKeep(Keep content) {
    return new Setup(turns, oneJob, tools.othersKeep(content), servers, approver);
  }

  /** Returns a copy that knows these tools to be run by a server. */
  public Setup forwarded(String server, String... toolNames) {
    if (server.isBlank() || toolNames.length == 0) {
      throw new IllegalArgumentException("name the server, and at least one tool that it runs");
    }
    Map<String, String> all = new HashMap<>(servers);
    for (String name : toolNames) {
      if (all.put(name, server) != null) {
        throw new IllegalArgumentException(name + " is declared twice");
      }
    }
    return new Setup(turns, oneJob, tools, all, approver);
  }

  /** Returns a copy that asks an approver before each call. There can be only one. */
  public Setup approver(Approver one) {
    if (approver != null && !approver.equals(one)) {
      throw new IllegalStateException("there is an approver already");
    }
    return new Setup(turns, oneJob, tools, servers, named, requireNonNull(one, "approver"));
  }

  /**
   * Returns this with the approver of a setup around it, so that a tool which was wrapped earlier
   * does not slip past that.
   *
   * @throws IllegalStateException if each has an approver of its own
   */
  public Setup within(Setup outer) {
    return outer.approver == null || outer.approver.equals(approver)
        ? this
        : approver(outer.approver);
  }

  /** Returns this, unless it would ignore a function that names conversations. */
  public Setup requireConversations() {
    if (oneJob) {
      throw new IllegalStateException(
          "all calls go to one job; use of(Conversations) for one per conversation");
    }
    return this;
  }

  /** Tells whether the user has chosen the job. */
  public boolean hasOneJob() {
    return oneJob;
  }

  /** Begins a request, in the conversation whose id has this text. */
  public Turn turn(@Nullable Object conversationId) {
    return turn(conversationId, null);
  }

  /**
   * Begins a request, with the value of its parameter {@link RequestMetadata#KEY}.
   *
   * @throws IllegalArgumentException if that is of another type
   */
  public Turn turn(@Nullable Object conversationId, @Nullable Object metadata) {
    if (metadata != null && !(metadata instanceof RequestMetadata)) {
      throw new IllegalArgumentException(
          RequestMetadata.KEY + " takes a RequestMetadata, not a " + metadata.getClass().getName());
    }
    return turns.apply(
        textOf(conversationId),
        metadata instanceof RequestMetadata given ? given : RequestMetadata.NONE);
  }

  /** See {@link Declarations#noteTool}. */
  public void noteTool(String name) {
    named.noteTool(name);
  }

  /** See {@link Declarations#checkSpelling}. */
  public void checkSpelling(Collection<String> toolNames) {
    named.checkSpelling(toolNames);
  }

  /**
   * Prepares to record a call of a tool that exists.
   *
   * @throws IllegalStateException if a declaration narrowly misses its name
   */
  public Recording recording(Turn turn, Attempt attempt) {
    checkSpelling(List.of(attempt.tool()));
    return recording(turn, attempt, named);
  }

  /**
   * Prepares to report a call that no wrapper saw. Its method's declaration is out of sight, and
   * may keep less than {@link #othersKeep}.
   */
  public Recording reporting(Turn turn, Attempt attempt) {
    return recording(turn, attempt, named.othersKeep(Keep.NOTHING));
  }

  private Recording recording(Turn turn, Attempt attempt, Declarations declarations) {
    String server = servers.get(attempt.tool());
    return new Recording(
        turn,
        declarations.of(attempt.tool(), attempt.declared()),
        attempt,
        server == null ? attempt.server() : server,
        approver,
        null);
  }

  /**
   * Returns null for an id that unrelated customers could share: {@code default}, which the
   * frameworks say where the application named none, or one whose text is only a hash code.
   */
  private static @Nullable String textOf(@Nullable Object id) {
    if (id == null) {
      return null;
    }
    if (id instanceof Optional<?> optional) {
      return textOf(optional.orElse(null));
    }
    String text = id.toString();
    String hashOnly = id.getClass().getName() + "@" + Integer.toHexString(id.hashCode());
    return text.isBlank() || text.equals("default") || text.equals(hashOnly) ? null : text;
  }
}
