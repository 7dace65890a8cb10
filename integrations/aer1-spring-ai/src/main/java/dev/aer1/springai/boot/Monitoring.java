package dev.aer1.springai.boot;

import dev.aer1.journal.Journal;
import dev.aer1.journal.events.CallEvents;
import dev.aer1.springai.internal.CallMeters;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.opentelemetry.api.OpenTelemetry;
import java.util.concurrent.TimeUnit;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.boot.autoconfigure.condition.AnyNestedCondition;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Role;

/** Health, meters and events, each where the application has its library. */
@Configuration(proxyBeanMethods = false)
final class Monitoring {
  /** Spring makes the indicator's factory early to learn its type, and warns of any other role. */
  @Bean
  @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
  static Vitals aer1Vitals(
      ObjectProvider<Journal> journal, ObjectProvider<ConfiguredPublisher> publisher) {
    return new Vitals(journal, publisher);
  }

  @Bean
  @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
  @Conditional(HasHealth.class)
  @ConditionalOnExpression(
      "${management.health.aer1.enabled:${management.health.defaults.enabled:true}}")
  static HealthIndicatorFactory aer1HealthIndicator(Vitals vitals) {
    return new HealthIndicatorFactory(vitals);
  }

  static final class HasHealth extends AnyNestedCondition {
    HasHealth() {
      super(ConfigurationPhase.REGISTER_BEAN);
    }

    @ConditionalOnClass(name = HealthIndicatorFactory.BOOT_3)
    static final class Boot3 {}

    @ConditionalOnClass(name = HealthIndicatorFactory.BOOT_4)
    static final class Boot4 {}
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(MeterBinder.class)
  static final class Meters {
    @Bean
    CallMeters aer1CallMeters(Aer1Properties properties) {
      return new CallMeters(properties.tools().keySet());
    }

    @Bean
    JournalCustomizer aer1Metering(CallMeters meters) {
      return journal -> journal.listener(meters);
    }

    @Bean
    MeterBinder aer1Gauges(Vitals vitals) {
      return registry -> {
        Gauge.builder("aer1.up", () -> vitals.health().canRecord() ? 1 : 0)
            .description("Whether calls can be recorded")
            .register(registry);
        Gauge.builder("aer1.results.waiting", () -> vitals.health().resultsWaiting())
            .description("Results that are only in memory, and are being tried again")
            .register(registry);
        vitals
            .lags()
            .forEach(
                (part, lag) ->
                    TimeGauge.builder("aer1.lag", () -> lag.get().toMillis(), TimeUnit.MILLISECONDS)
                        .tag("part", part)
                        .register(registry));
      };
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(OpenTelemetry.class)
  static final class Events {
    @Bean
    JournalCustomizer aer1Events(ObjectProvider<OpenTelemetry> openTelemetry) {
      return journal -> openTelemetry.ifUnique(found -> journal.listener(CallEvents.to(found)));
    }
  }
}
