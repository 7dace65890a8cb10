package dev.aer1.journal.trace;

import dev.aer1.journal.call.CallContext;
import java.util.List;

/** Ties calls to the current OpenTelemetry span, if the application has OpenTelemetry. */
public final class Traces {
  private static final boolean PRESENT = findOpenTelemetry();

  private Traces() {}

  /**
   * Returns work that runs in this thread's span, for an adapter that records on another thread.
   */
  public static Runnable carrying(Runnable work) {
    return PRESENT ? Spans.carrying(work) : work;
  }

  /** Adds the current span's ids to a call that begins on this thread, if there is a span. */
  public static CallContext join(CallContext context) {
    return PRESENT ? Spans.join(context) : context;
  }

  private static boolean findOpenTelemetry() {
    try {
      Module own = Traces.class.getModule();
      // A named module reads the class path only if it asks to, and OpenTelemetry may lie there.
      for (String name :
          List.of("io.opentelemetry.api.trace.Span", "io.opentelemetry.context.Context")) {
        own.addReads(Class.forName(name, false, Traces.class.getClassLoader()).getModule());
      }
      return true;
    } catch (ClassNotFoundException | LinkageError absent) {
      return false;
    }
  }
}
