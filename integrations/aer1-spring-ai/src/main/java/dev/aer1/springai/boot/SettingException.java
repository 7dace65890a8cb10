package dev.aer1.springai.boot;

import dev.aer1.journal.CheckedSupplier;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.util.ClassUtils;

/** A property is missing or cannot be used. */
final class SettingException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String action;

  SettingException(String problem, String action) {
    this(problem, action, null);
  }

  private SettingException(String problem, String action, @Nullable Throwable cause) {
    super(problem, cause);
    this.action = action;
  }

  /** Applies a property, and names it if that fails. */
  static <T> T applying(String property, CheckedSupplier<T, IOException> step) {
    try {
      return step.get();
    } catch (IOException | IllegalArgumentException e) {
      String reason =
          e instanceof NoSuchFileException ? "there is no file " + e.getMessage() : e.getMessage();
      throw new SettingException(
          property + " cannot be used: " + reason, "Correct " + property + ".", e);
    }
  }

  /** Checks that aer1-client is there, for a property that needs it. */
  static void requireClient(String property) {
    if (!ClassUtils.isPresent(
        "dev.aer1.client.Aer1Client", SettingException.class.getClassLoader())) {
      throw new SettingException(
          property + " needs aer1-client.", "Depend on dev.aer1:aer1-client.");
    }
  }

  /** Has Boot print the problem in place of a stack trace. */
  static final class Analyzer extends AbstractFailureAnalyzer<SettingException> {
    @Override
    protected FailureAnalysis analyze(Throwable failure, SettingException cause) {
      return new FailureAnalysis(cause.getMessage(), cause.action, cause);
    }
  }
}
