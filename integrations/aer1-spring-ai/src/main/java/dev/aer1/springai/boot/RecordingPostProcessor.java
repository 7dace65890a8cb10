package dev.aer1.springai.boot;

import static java.util.Objects.requireNonNullElse;

import dev.aer1.adapter.internal.HostFields;
import dev.aer1.journal.Approver;
import dev.aer1.springai.SpringAiReceipts;
import dev.aer1.springai.internal.ManagerFields;
import dev.aer1.springai.internal.SpringAiLine;
import java.lang.reflect.Field;
import java.lang.reflect.MalformedParameterizedTypeException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.DefaultChatClient;
import org.springframework.ai.chat.client.DefaultChatClientBuilder;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.resolution.ToolCallbackResolver;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.core.Ordered;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.function.SingletonSupplier;

/** Reaches everything through which an application's beans call tools. */
final class RecordingPostProcessor implements BeanPostProcessor {
  /** Second in the chain, so that an advisor which the application adds itself comes first. */
  private static final int ORDER = Ordered.HIGHEST_PRECEDENCE + 1;

  private final ObjectProvider<SpringAiReceipts> receipts;
  private final ConfigurableListableBeanFactory beans;
  private final SingletonSupplier<Optional<Approver>> approver;

  RecordingPostProcessor(
      ObjectProvider<SpringAiReceipts> receipts, ConfigurableListableBeanFactory beans) {
    this.beans = beans;
    this.receipts = receipts;
    this.approver =
        SingletonSupplier.of(
            () -> Optional.ofNullable(beans.getBeanProvider(Approver.class).getIfAvailable()));
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (bean instanceof SpringAiReceipts recorder) {
      return withApprover(recorder);
    }
    if (bean instanceof ToolCallingManager manager) {
      return recorder().manager(manager);
    }
    if (bean instanceof ToolCallbackResolver resolver) {
      return recorder().resolver(resolver);
    }
    Object target = requireNonNullElse(AopProxyUtils.getSingletonTarget(bean), bean);
    advise(target);
    // A client that a service makes from the model has a manager of its own, and is no bean.
    ReflectionUtils.doWithFields(
        target.getClass(),
        field -> {
          ReflectionUtils.makeAccessible(field);
          adviseAll(field.get(target));
        },
        RecordingPostProcessor::mayHoldClients);
    return bean instanceof ChatModel model ? guard(model, name) : bean;
  }

  /** A singleton that was registered by hand has passed no post-processor. */
  private SpringAiReceipts recorder() {
    return withApprover(receipts.getObject());
  }

  /** This is done here so that a recorder of the application's own asks the approver too. */
  private SpringAiReceipts withApprover(SpringAiReceipts recorder) {
    Approver one = approver.obtain().orElse(null);
    return one == null ? recorder : recorder.approver(one);
  }

  private Object guard(ChatModel model, String name) {
    ChatModel guarded = recorder().model(model);
    Class<?> declared = declaredType(name);
    if (declared == null || declared.isInstance(guarded)) {
      return guarded;
    }
    LoggerFactory.getLogger(RecordingPostProcessor.class)
        .warn(
            "A ChatClient that a method makes from the model {} would run tools without receipts: {} has no ToolCallingManager, and cannot be proxied. Declare the bean as a ChatModel",
            name,
            declared.getName());
    return model;
  }

  /** Returns the type under which the application may have a bean injected. */
  private @Nullable Class<?> declaredType(String name) {
    if (!beans.containsBeanDefinition(name)
        || !(beans.getMergedBeanDefinition(name) instanceof RootBeanDefinition definition)) {
      return null;
    }
    Method factory = definition.getResolvedFactoryMethod();
    Class<?> type = factory == null ? definition.getTargetType() : factory.getReturnType();
    return type != null && ChatModel.class.isAssignableFrom(type) ? type : null;
  }

  private static boolean mayHoldClients(Field field) {
    try {
      return mayHoldClients(field.getGenericType());
    } catch (TypeNotPresentException | MalformedParameterizedTypeException | LinkageError e) {
      return false; // Any bean may have a field such as List<FromAnOptionalLibrary>.
    }
  }

  /** Tells a client, a builder, a model, or a collection or map of those, by its declared type. */
  private static boolean mayHoldClients(Type type) {
    if (type instanceof ParameterizedType container
        && container.getRawType() instanceof Class<?> raw) {
      return (Collection.class.isAssignableFrom(raw) || Map.class.isAssignableFrom(raw))
          && Stream.of(container.getActualTypeArguments())
              .anyMatch(RecordingPostProcessor::mayHoldClients);
    }
    return type == ChatClient.class
        || type == ChatClient.Builder.class
        || (type instanceof Class<?> named && ChatModel.class.isAssignableFrom(named));
  }

  /** Changes a client in place: its holder may be immutable, and {@code mutate} drops settings. */
  private void advise(@Nullable Object candidate) {
    if (candidate instanceof DefaultChatClientBuilder) {
      adviseDefaults(candidate, "defaultRequest");
    } else if (candidate instanceof DefaultChatClient) {
      adviseDefaults(candidate, "defaultChatClientRequest");
    } else if (candidate instanceof ChatModel || candidate instanceof Advisor) {
      wrapManagerOf(candidate);
    }
  }

  private void adviseAll(@Nullable Object held) {
    if (held instanceof Map<?, ?> byName) {
      byName.values().forEach(this::adviseAll);
    } else if (held instanceof Collection<?> several) {
      several.forEach(this::adviseAll);
    } else {
      advise(held);
    }
  }

  private void adviseDefaults(Object owner, String field) {
    var defaults =
        HostFields.read(owner, field, DefaultChatClient.DefaultChatClientRequestSpec.class);
    if (defaults.getAdvisors().stream().anyMatch(LoopsAdvisor.class::isInstance)) {
      return;
    }
    // Only the manager sees the tools that later advisors add to a request.
    if (SpringAiLine.isOne()) {
      wrapManagerOf(HostFields.read(defaults, "chatModel", ChatModel.class));
    } else if (!wrapManagerOf(
        HostFields.read(defaults, "toolCallingAdvisorBuilder", Object.class))) {
      throw HostFields.unsupported("a client's tool-calling loop has no manager", null);
    }
    SpringAiReceipts recorder = recorder();
    defaults.advisors(
        new LoopsAdvisor(this::wrapManagerOf), recorder.advisor(ORDER), recorder.modelAdvisor());
  }

  private boolean wrapManagerOf(Object owner) {
    return ManagerFields.wrap(owner, manager -> recorder().manager(manager));
  }
}
