package dev.aer1.journal;

import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** An exception and its causes, outermost first. A chain that loops or never ends is cut. */
record Causes(List<Throwable> chain, boolean cut) {
  private static final int MOST_CAUSES = 16;

  static Causes of(Throwable thrown) {
    List<Throwable> chain = new ArrayList<>();
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Throwable next = thrown; next != null && seen.add(next); next = causeOf(next)) {
      if (chain.size() > MOST_CAUSES) {
        return new Causes(chain, true);
      }
      chain.add(next);
    }
    return new Causes(chain, false);
  }

  /** Tells a cancellation or an interruption, also inside exceptions that only carry it. */
  boolean isCancellation() {
    for (Throwable link : chain) {
      if (link instanceof CancellationException || link instanceof InterruptedException) {
        return true;
      }
      if (!isCarrier(link)) {
        return false;
      }
    }
    return false;
  }

  /** Tells whether the wait for an answer ended without one. */
  boolean isMissingAnswer() {
    for (Throwable link : chain) {
      // Jackson 2's complaint about a model's arguments is an IOException too.
      boolean brokenLine =
          link instanceof IOException
              && !link.getClass().getName().startsWith("com.fasterxml.jackson.");
      if (brokenLine || link instanceof TimeoutException || link instanceof InterruptedException) {
        return true;
      }
    }
    return false;
  }

  /** Returns a receipt's {@code error}, before redaction. */
  JsonObject toJson() {
    JsonObject.Builder error = describe(chain.get(0));
    List<Json> causes = new ArrayList<>();
    for (Throwable cause : chain.subList(1, chain.size())) {
      causes.add(describe(cause).build());
    }
    if (!causes.isEmpty()) {
      error.put("causes", new JsonArray(causes));
    }
    return (cut ? error.put("more_causes", true) : error).build();
  }

  private static boolean isCarrier(Throwable link) {
    Throwable cause = causeOf(link);
    String message = messageOf(link);
    return link instanceof InvocationTargetException
        || link instanceof UndeclaredThrowableException
        || link instanceof ExecutionException
        // The message that the constructor gives an exception which has only a cause.
        || (cause != null && message != null && message.startsWith(cause.getClass().getName()));
  }

  private static JsonObject.Builder describe(Throwable thrown) {
    JsonObject.Builder error = JsonObject.builder().put("type", thrown.getClass().getName());
    String message = messageOf(thrown);
    return message == null ? error : error.put("message", message);
  }

  private static @Nullable String messageOf(Throwable thrown) {
    try {
      return thrown.getMessage();
    } catch (RuntimeException | StackOverflowError unreadable) {
      return "(getMessage threw)";
    }
  }

  private static @Nullable Throwable causeOf(Throwable thrown) {
    try {
      return thrown.getCause();
    } catch (RuntimeException | StackOverflowError unreadable) {
      return null;
    }
  }
}
