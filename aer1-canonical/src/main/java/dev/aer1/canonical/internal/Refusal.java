package dev.aer1.canonical.internal;

import dev.aer1.model.Limits;
import org.jspecify.annotations.Nullable;

/**
 * A value has no bytes in some form. The path is gathered as this unwinds, so that a write that
 * succeeds keeps no track of it.
 */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  public static final String TOO_DEEP = "nesting is deeper than " + Limits.DEPTH + " levels";
  public static final String REPEATED_NAME = "duplicate member name";

  public final String rule;
  public final String problem;
  private final StringBuilder pointer = new StringBuilder();

  private @Nullable Throwable failure;

  public Refusal(String rule, String problem) {
    super(problem, null, false, false);
    this.rule = rule;
    this.problem = problem;
  }

  /** Notes the member or item in which the place lies. */
  public Refusal under(String name) {
    return within(Trail.pointer("", name));
  }

  Refusal within(String outerPointer) {
    pointer.insert(0, outerPointer);
    return this;
  }

  /** Notes what a getter or a serializer threw. */
  Refusal after(Throwable thrown) {
    failure = thrown;
    return this;
  }

  public @Nullable Throwable failure() {
    return failure;
  }

  public String pointer() {
    return pointer.toString();
  }
}
