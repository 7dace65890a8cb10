package dev.aer1.journal.call;

import static dev.aer1.journal.capture.inspect.Throwables.causeOf;
import static dev.aer1.journal.capture.inspect.Throwables.messageOf;

import dev.aer1.journal.capture.inspect.Throwables;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/** An exception and its causes, outermost first. A chain that loops or never ends is cut. */
public record CauseChain(List<Throwable> chain, boolean cut) {
  private static final int MOST_CAUSES = 16;

  public static CauseChain of(Throwable thrown) {
    List<Throwable> chain = new ArrayList<>();
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Throwable next = thrown; next != null && seen.add(next); next = causeOf(next)) {
      if (chain.size() > MOST_CAUSES) {
        return new CauseChain(chain, true);
      }
      chain.add(next);
    }
    return new CauseChain(chain, false);
  }

  /** Tells a cancellation or an interruption, also inside exceptions that only carry it. */
  public boolean isCancellation() {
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
  public boolean isMissingAnswer() {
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

  /** Returns a receipt's {@code error}, before capture. */
  public Map<String, Object> describe() {
    Map<String, Object> error = describe(chain.get(0));
    if (chain.size() > 1) {
      error.put("causes", chain.stream().skip(1).map(CauseChain::describe).toList());
    }
    if (cut) {
      error.put("more_causes", true);
    }
    return error;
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

  private static Map<String, Object> describe(Throwable thrown) {
    Map<String, Object> error = new HashMap<>();
    error.put("type", thrown.getClass().getName());
    String message = messageOf(thrown);
    if (message != null) {
      error.put("message", message);
    }
    if (Throwables.computes(thrown)) {
      error.put("details", thrown); // Its properties are what it would make its message of.
    }
    return error;
  }
}
