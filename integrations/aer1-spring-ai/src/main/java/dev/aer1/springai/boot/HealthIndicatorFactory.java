package dev.aer1.springai.boot;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.Health;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.LinkedHashMap;
import java.util.Map;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.util.ClassUtils;

/**
 * Makes Actuator's health indicator. Boot 3.5 and 4 have the same types in different packages, so
 * they are found by name.
 */
final class HealthIndicatorFactory implements FactoryBean<Object> {
  static final String BOOT_3 = "org.springframework.boot.actuate.health.HealthIndicator";
  static final String BOOT_4 = "org.springframework.boot.health.contributor.HealthIndicator";

  private final ClassLoader loader = HealthIndicatorFactory.class.getClassLoader();
  private final Class<?> indicator =
      ClassUtils.resolveClassName(ClassUtils.isPresent(BOOT_4, loader) ? BOOT_4 : BOOT_3, loader);
  private final Vitals vitals;

  HealthIndicatorFactory(Vitals vitals) {
    this.vitals = vitals;
  }

  @Override
  public Class<?> getObjectType() {
    return indicator;
  }

  @Override
  public Object getObject() {
    return Proxy.newProxyInstance(
        loader,
        new Class<?>[] {indicator},
        (self, method, arguments) ->
            switch (method.getName()) {
              case "equals" -> self == requireNonNull(arguments)[0];
              case "hashCode" -> System.identityHashCode(self);
              case "toString" -> "the health of the AER-1 journal";
              default ->
                  method.isDefault()
                      ? InvocationHandler.invokeDefault(self, method, arguments)
                      : healthAs(method.getReturnType());
            });
  }

  private Object healthAs(Class<?> type) throws ReflectiveOperationException {
    Health health = vitals.health();
    Object builder = type.getMethod(health.canRecord() ? "up" : "down").invoke(null);
    builder.getClass().getMethod("withDetails", Map.class).invoke(builder, detailsOf(health));
    return builder.getClass().getMethod("build").invoke(builder);
  }

  private Map<String, Object> detailsOf(Health health) {
    Map<String, Object> details = new LinkedHashMap<>();
    health.problem().ifPresent(reason -> details.put("problem", reason.name()));
    details.put("resultsWaiting", health.resultsWaiting());
    vitals.lags().forEach((part, lag) -> details.put(part + "LagSeconds", lag.get().toSeconds()));
    return details;
  }
}
