package dev.aer1.canonical.internal;

import java.util.Set;

/** The types that reading would use up, or wait for. */
public final class Streams {
  /** They go by name, so that no other library or module is needed or loaded. */
  public static final Set<String> TYPES =
      Set.of(
          "java.lang.AutoCloseable",
          "java.lang.Process",
          "java.lang.Readable",
          "java.sql.Blob",
          "java.sql.Clob",
          "java.util.Enumeration",
          "java.util.Iterator",
          "java.util.Spliterator",
          "java.util.concurrent.CompletionStage",
          "java.util.concurrent.Flow$Publisher",
          "java.util.concurrent.Future",
          "kotlin.sequences.Sequence",
          "kotlinx.coroutines.Job",
          "kotlinx.coroutines.flow.Flow",
          "org.reactivestreams.Publisher");

  private Streams() {}
}
