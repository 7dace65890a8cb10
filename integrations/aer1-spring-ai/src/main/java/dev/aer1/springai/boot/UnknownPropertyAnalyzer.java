package dev.aer1.springai.boot;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;

/** Names a misspelt property without its value, which Boot would print though it be a secret. */
@Order(Ordered.HIGHEST_PRECEDENCE)
final class UnknownPropertyAnalyzer
    extends AbstractFailureAnalyzer<UnboundConfigurationPropertiesException> {
  @Override
  protected @Nullable FailureAnalysis analyze(
      Throwable failure, UnboundConfigurationPropertiesException cause) {
    List<String> names =
        cause.getUnboundProperties().stream()
            .map(property -> property.getName().toString())
            .filter(name -> name.startsWith("aer1."))
            .toList();
    return names.isEmpty()
        ? null
        : new FailureAnalysis(
            "The starter has no property " + String.join(", ", names) + ".",
            "Correct the name, or remove it.",
            cause);
  }
}
