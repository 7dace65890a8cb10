package dev.aer1.journal;

import dev.aer1.journal.call.Misspellings;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * What a user declares about tools that a host knows only by name.
 *
 * <p>A misspelt name must not let content in that was meant to stay out. So this remembers which of
 * its names have turned out to be a tool's, and suspects the others of meaning an undeclared tool
 * whose name is close. Thread-safe. The methods that return this type return a copy.
 */
public final class Declarations {
  /** Leaves every tool undeclared. */
  public static final Declarations NONE = new Declarations(Map.of(), null, Set.of());

  private final Map<String, Tool> declared;
  private final @Nullable Keep keep;
  private final Set<String> unmatched = ConcurrentHashMap.newKeySet();
  private final Set<String> warnedOf = ConcurrentHashMap.newKeySet();

  private Declarations(Map<String, Tool> declared, @Nullable Keep keep, Set<String> unmatched) {
    this.declared = declared;
    this.keep = keep;
    this.unmatched.addAll(unmatched);
  }

  /**
   * Adds declarations.
   *
   * @throws IllegalArgumentException if a name is declared twice
   */
  public Declarations and(Tool... tools) {
    Map<String, Tool> more = new HashMap<>(declared);
    for (Tool tool : tools) {
      if (more.put(tool.id().name(), tool) != null) {
        throw new IllegalArgumentException(tool.id().name() + " is declared twice");
      }
    }
    return new Declarations(more, keep, more.keySet());
  }

  /** Declares those of these names that are not yet declared, and claims nothing about them. */
  public Declarations naming(Collection<String> names) {
    Map<String, Tool> more = new HashMap<>(declared);
    names.forEach(name -> more.computeIfAbsent(name, Tool::of));
    return new Declarations(more, keep, more.keySet());
  }

  /** Sets what receipts keep of the tools whose declarations do not say. */
  public Declarations othersKeep(Keep content) {
    return new Declarations(declared, content, unmatched);
  }

  /** Notes that the host has a tool of this name. */
  public void noteTool(String name) {
    unmatched.remove(name);
  }

  /**
   * Notes that the host has these tools, and checks that no declaration was meant for one of them.
   *
   * @throws IllegalStateException if a declared name is no tool's, and narrowly misses one of these
   */
  public void checkSpelling(Collection<String> tools) {
    tools.forEach(this::noteTool);
    for (String tool : tools) {
      for (String suspect : suspectsFor(tool)) {
        if (!Misspellings.looksMeant(suspect, tool)) {
          throw new IllegalStateException(misspelt(suspect, tool));
        }
      }
    }
  }

  /**
   * Returns the declaration of a tool, or one that claims nothing. If a declaration may have been
   * meant for it, only commitments are kept.
   */
  public Tool of(String name) {
    return of(name, null);
  }

  /**
   * As {@link #of(String)}, and takes what that leaves unsaid from the tool's own declaration, such
   * as {@link Tool#declaredOn} gives.
   *
   * @throws IllegalArgumentException if this calls a tool read-only that declares side effects
   */
  public Tool of(String name, @Nullable Tool own) {
    Tool tool = declared.get(name);
    if (tool == null) {
      tool = undeclared(name);
    }
    if (own != null) {
      tool = tool.orElse(own);
    }
    return keep == null ? tool : tool.keepingByDefault(keep);
  }

  private Tool undeclared(String name) {
    Tool tool = Tool.of(name.isBlank() ? "(unnamed)" : name);
    List<String> suspects = suspectsFor(name);
    if (suspects.isEmpty()) {
      return tool;
    }
    String suspect = suspects.get(0);
    if (warnedOf.add(suspect)) {
      LoggerFactory.getLogger(Declarations.class)
          .warn(
              "A call named a tool that narrowly misses the declared name {}. Only commitments are kept of it: correct the declaration, or declare that tool too",
              suspect);
    }
    return tool.keep(Keep.NOTHING);
  }

  private List<String> suspectsFor(String tool) {
    return declared.containsKey(tool)
        ? List.of()
        : unmatched.stream().filter(name -> Misspellings.between(name, tool)).toList();
  }

  private static String misspelt(String declared, String tool) {
    return "there is a declaration for %s, but the tool is called %s. Correct the name, or declare %s too if it is another tool"
        .formatted(declared, tool, tool);
  }
}
