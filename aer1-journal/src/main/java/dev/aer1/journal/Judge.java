package dev.aer1.journal;

import org.jspecify.annotations.Nullable;

/**
 * Reads a tool's results, where a return need not mean success: an exit code, say, or a reply with
 * an error flag. The tool's own {@link ToolCall#endAs} wins over a judge. If a judge throws, the
 * outcome is unknown and the caller is not disturbed.
 */
@FunctionalInterface
public interface Judge<T extends @Nullable Object> {
  /** Says what this result shows. */
  Ending returned(T result);

  /** Says what this exception shows. Override it to look inside a framework's own exception. */
  default Ending threw(Throwable thrown) {
    return Ending.threw(thrown);
  }
}
