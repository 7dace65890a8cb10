package dev.aer1.springai.boot;

import java.util.List;
import org.springframework.boot.actuate.endpoint.SanitizableData;
import org.springframework.boot.actuate.endpoint.SanitizingFunction;

/**
 * Hides the starter's secrets from Actuator, also where it is told to show values. It goes by the
 * value, which may come from a variable of any name.
 */
final class SecretsSanitizer implements SanitizingFunction {
  private final List<String> secrets;

  SecretsSanitizer(Aer1Properties properties) {
    this.secrets = properties.secrets();
  }

  @Override
  public SanitizableData apply(SanitizableData data) {
    String value = String.valueOf(data.getValue());
    return value.contains("PRIVATE KEY-----") || secrets.stream().anyMatch(value::contains)
        ? data.withValue(SanitizableData.SANITIZED_VALUE)
        : data;
  }
}
