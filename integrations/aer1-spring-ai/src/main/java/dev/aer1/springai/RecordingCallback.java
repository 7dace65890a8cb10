package dev.aer1.springai;

import dev.aer1.adapter.internal.Attempt;
import dev.aer1.adapter.internal.Recording;
import dev.aer1.adapter.internal.Setup;
import dev.aer1.adapter.internal.Turn;
import dev.aer1.journal.CallRefusedException;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.execution.ToolExecutionException;
import org.springframework.ai.tool.metadata.ToolMetadata;

/** Records a tool's calls, and passes each method to its namesake. */
final class RecordingCallback implements ToolCallback {
  private final ToolCallback callback;
  private final Setup setup;
  private final @Nullable Place place;

  private RecordingCallback(ToolCallback callback, Setup setup, @Nullable Place place) {
    this.callback = callback;
    this.setup = setup;
    this.place = place;
  }

  /** Wraps a callback unless it is recorded already, and ties it to a place if one is given. */
  static ToolCallback around(ToolCallback callback, Setup setup, @Nullable Place place) {
    if (callback instanceof RecordingCallback wrapped) {
      Setup both = wrapped.setup.within(setup);
      return place == null && both.equals(wrapped.setup)
          ? wrapped
          : new RecordingCallback(wrapped.callback, both, place == null ? wrapped.place : place);
    }
    RecordingCallback decorated = Origin.recorderIn(callback);
    if (decorated == null) {
      return new RecordingCallback(callback, setup, place);
    }
    // It cannot be replaced inside its decorator, which may call it on any thread.
    if (!decorated.setup.within(setup).equals(decorated.setup)) {
      throw new IllegalStateException(
          callback.getToolDefinition().name()
              + " would run without approval: it lies inside a decorator, and was wrapped by"
              + " receipts that lack the approver. Wrap it with those that have it.");
    }
    return callback;
  }

  /** Returns the request that is under way, unless there is none or the user chose the job. */
  static Turn turnOf(Setup setup, Optional<Place> place) {
    return place
        .filter(any -> !setup.hasOneJob())
        .map(Place::turn)
        .orElseGet(() -> setup.turn(null));
  }

  Optional<Place> place() {
    return Optional.ofNullable(place);
  }

  @Override
  public ToolDefinition getToolDefinition() {
    return callback.getToolDefinition();
  }

  @Override
  public ToolMetadata getToolMetadata() {
    return callback.getToolMetadata();
  }

  @Override
  public String call(String arguments) {
    return run(arguments, tool -> tool.call(arguments));
  }

  @Override
  public String call(String arguments, @Nullable ToolContext context) {
    return run(arguments, tool -> tool.call(arguments, context));
  }

  @SuppressWarnings("NullAway") // A callback of the user's may return null, which is passed on.
  private String run(String arguments, Function<ToolCallback, String> call) {
    Returned returned = new Returned();
    ToolCallback watched = returned.watching(callback);
    try {
      return recording(arguments).run(() -> call.apply(watched), returned);
    } catch (CallRefusedException e) {
      // Only this type reaches the model, and lets the other calls of the round go on.
      throw new ToolExecutionException(getToolDefinition(), e);
    }
  }

  private Recording recording(String arguments) {
    String name = getToolDefinition().name();
    // Inside a decorator, this was tied to its request and could not be tied to the round.
    Optional<Place> where =
        Place.current()
            .filter(
                now -> place == null || (place.round() == null && now.turn().equals(place.turn())))
            .or(this::place);
    Optional<Round> round = where.map(Place::round);
    String id = round.map(calls -> calls.claim(name, arguments)).orElse(null);
    return setup
        .within(where.map(Place::setup).orElse(setup))
        .recording(
            turnOf(setup, where),
            new Attempt(
                name, id, arguments, Origin.serverOf(callback), Origin.declarationOf(callback)))
        .askedIn(round.map(Round::modelCall).orElse(null));
  }
}
