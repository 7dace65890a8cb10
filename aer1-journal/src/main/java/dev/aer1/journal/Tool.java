package dev.aer1.journal;

import dev.aer1.model.Provenance;
import dev.aer1.model.ToolId;
import dev.aer1.model.payload.SideEffects;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a tool's author declares about it. Receipts take the version and the side effects from here,
 * never from a call's arguments. Immutable.
 */
public final class Tool {
  static final String UNDECLARED = "undeclared";
  static final String LOCAL = "local";

  private final ToolId id;
  private final SideEffects sideEffects;
  private final @Nullable Keep keep;

  private Tool(ToolId id, SideEffects sideEffects, @Nullable Keep keep) {
    this.id = id;
    this.sideEffects = sideEffects;
    this.keep = keep;
  }

  /** Declares a tool whose version is {@code undeclared}. */
  public static Tool of(String name) {
    return of(name, UNDECLARED);
  }

  /** Declares a tool of scope {@code local}, which may change anything. */
  public static Tool of(String name, String version) {
    return new Tool(new ToolId(name, version, LOCAL), SideEffects.UNDECLARED, null);
  }

  /**
   * Reads a method's {@link DeclaredTool}, if it has one.
   *
   * @param name the tool's name, unless the annotation gives one
   * @throws IllegalArgumentException if the annotation contradicts itself
   */
  public static Optional<Tool> declaredOn(Method method, String name) {
    DeclaredTool declared = method.getAnnotation(DeclaredTool.class);
    if (declared == null) {
      return Optional.empty();
    }
    Tool tool =
        of(declared.name().isEmpty() ? name : declared.name(), declared.version())
            .scope(declared.scope());
    if (declared.readOnly()) {
      tool = tool.readOnly();
    }
    if (declared.sideEffects().length > 0) {
      tool = tool.sideEffects(declared.sideEffects());
    }
    boolean byLane = List.of(declared.keep()).equals(List.of(DeclaredTool.BY_LANE));
    return Optional.of(byLane ? tool : tool.keep(Keep.fields(declared.keep())));
  }

  /**
   * Declares that the tool changes nothing. Its calls then need no start receipt.
   *
   * @throws IllegalArgumentException if it is declared to have side effects
   */
  public Tool readOnly() {
    return with(SideEffects.NONE);
  }

  /**
   * Declares what the tool changes, in your own words, such as {@code payment}.
   *
   * @throws IllegalArgumentException if it is declared read-only
   */
  public Tool sideEffects(String... effects) {
    return with(new SideEffects(List.of(effects)));
  }

  /** Declares where the tool belongs, such as {@code public} or {@code billing}. */
  public Tool scope(String scope) {
    return new Tool(new ToolId(id.name(), id.version(), scope), sideEffects, keep);
  }

  /**
   * Declares which content receipts keep, redacted. Without this, executed calls keep all of it,
   * and observed and logged calls keep only commitments.
   */
  public Tool keep(Keep content) {
    return new Tool(id, sideEffects, content);
  }

  /** Returns the name, version and scope. */
  public ToolId id() {
    return id;
  }

  /**
   * Takes from another declaration what this one leaves at its default. It may add side effects to
   * a read-only tool, but not deny them: that would drop the start receipt.
   */
  Tool orElse(Tool other) {
    if (sideEffects.isNone() && changesSomething(other.sideEffects)) {
      throw contradiction();
    }
    return new Tool(
        new ToolId(
            id.name(),
            id.version().equals(UNDECLARED) ? other.id.version() : id.version(),
            id.scope().equals(LOCAL) ? other.id.scope() : id.scope()),
        sideEffects.equals(SideEffects.UNDECLARED) ? other.sideEffects : sideEffects,
        keep == null ? other.keep : keep);
  }

  Tool keepingByDefault(Keep content) {
    return keep == null ? keep(content) : this;
  }

  SideEffects declaredEffects() {
    return sideEffects;
  }

  Keep keptUnder(Provenance provenance) {
    if (keep != null) {
      return keep;
    }
    return provenance instanceof Provenance.Executed ? Keep.ALL : Keep.NOTHING;
  }

  private Tool with(SideEffects effects) {
    if ((effects.isNone() && changesSomething(sideEffects))
        || (sideEffects.isNone() && changesSomething(effects))) {
      throw contradiction();
    }
    return new Tool(id, effects, keep);
  }

  private static boolean changesSomething(SideEffects effects) {
    return !effects.isNone() && !effects.equals(SideEffects.UNDECLARED);
  }

  private IllegalArgumentException contradiction() {
    return new IllegalArgumentException(
        id.name() + " is declared both read-only and with side effects");
  }

  @Override
  public String toString() {
    return id.name() + " " + id.version();
  }
}
