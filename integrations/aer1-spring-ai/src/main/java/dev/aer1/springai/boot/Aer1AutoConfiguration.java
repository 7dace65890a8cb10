package dev.aer1.springai.boot;

import static dev.aer1.springai.boot.SettingException.applying;

import dev.aer1.journal.Conversations;
import dev.aer1.journal.Journal;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.springai.ConversationIds;
import dev.aer1.springai.SpringAiReceipts;
import dev.aer1.springai.internal.SpringAiLine;
import dev.aer1.verify.Identity;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.Signer;
import dev.aer1.verify.Trust;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.actuate.endpoint.SanitizingFunction;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/**
 * Records the tool calls of an application's Spring AI beans. A {@link Journal}, {@link
 * JournalStore}, {@link Identity}, {@link Signer}, {@link IssuerSecret}, {@link Conversations} or
 * {@link SpringAiReceipts} bean of the application's takes the place of the one that the properties
 * describe.
 *
 * <p>One jar serves Boot 3.5 and 4, and is compiled against 4. What needs an optional library goes
 * into a nested configuration with a {@code ConditionalOnClass}, one for each line where they
 * differ.
 */
@AutoConfiguration
@ConditionalOnClass(ChatModel.class)
@ConditionalOnProperty(name = "aer1.enabled", matchIfMissing = true)
@EnableConfigurationProperties(Aer1Properties.class)
@Import(Monitoring.class)
public final class Aer1AutoConfiguration {
  Aer1AutoConfiguration() {}

  /** Runs before any bean is made, so that no other failure hides this one. */
  @Bean
  static BeanFactoryPostProcessor aer1VersionCheck() {
    return beans -> {
      if (!SpringAiLine.isSupported()) {
        throw new SettingException(
            "AER-1 receipts cannot record the tool calls of " + SpringAiLine.name() + ".",
            SpringAiLine.ADVICE + " To record nothing, set aer1.enabled=false.");
      }
    };
  }

  @Bean
  static RecordingPostProcessor aer1PostProcessor(
      ObjectProvider<SpringAiReceipts> receipts, ConfigurableListableBeanFactory beans) {
    return new RecordingPostProcessor(receipts, beans);
  }

  @Bean
  @ConditionalOnMissingBean({Journal.class, JournalStore.class})
  ConfiguredStore aer1Store(Aer1Properties properties) {
    return ConfiguredStore.open(properties);
  }

  @Bean
  @ConditionalOnMissingBean(Journal.class)
  ConfiguredVault aer1Vault(Aer1Properties properties) {
    return ConfiguredVault.connect(properties.vault());
  }

  @Bean
  @ConditionalOnMissingBean(Journal.class)
  ConfiguredKey aer1Key(
      Aer1Properties properties,
      ConfiguredVault vault,
      ObjectProvider<Identity> identity,
      ObjectProvider<Signer> signer,
      ObjectProvider<IssuerSecret> secret) {
    Optional<Identity> whole = Optional.ofNullable(identity.getIfAvailable());
    return ConfiguredKey.of(
        properties,
        Optional.ofNullable(signer.getIfAvailable())
            .or(vault::signer)
            .or(() -> whole.map(Identity::key))
            .orElse(null),
        Optional.ofNullable(secret.getIfAvailable())
            .or(() -> whole.map(Identity::secret))
            .orElse(null));
  }

  @Bean
  @ConditionalOnMissingBean(Journal.class)
  ConfiguredPublisher aer1Publisher(
      Aer1Properties properties,
      ObjectProvider<ConfiguredStore> configuredStore,
      ObjectProvider<JournalStore> store) {
    return ConfiguredPublisher.start(properties.publish(), storeOf(store, configuredStore));
  }

  @Bean
  @ConditionalOnMissingBean
  Journal aer1Journal(
      Aer1Properties properties,
      ObjectProvider<ConfiguredStore> configuredStore,
      ObjectProvider<JournalStore> store,
      ConfiguredPublisher publisher,
      ConfiguredKey key,
      ObjectProvider<JournalCustomizer> customizers) {
    Journal.Builder journal =
        Journal.builder()
            .store(storeOf(store, configuredStore))
            .identity(key.signer(), key.secret());
    publisher.listener().ifPresent(journal::listener);
    applying("aer1.issuer", () -> journal.issuer(properties.issuer()));
    for (String file : properties.trust()) {
      applying("aer1.trust", () -> journal.trust(Trust.read(Path.of(file))));
    }
    Optional.ofNullable(properties.anchor())
        .map(ConfiguredAnchoring::of)
        .ifPresent(journal::anchoring);
    Optional.ofNullable(properties.witnessPolicy())
        .map(ConfiguredWitnesses::of)
        .ifPresent(journal::witnesses);
    customizers.orderedStream().forEach(customizer -> customizer.customize(journal));
    return journal.build();
  }

  @Bean
  @ConditionalOnMissingBean
  Conversations aer1Conversations(Journal journal, Aer1Properties properties) {
    return applying("aer1.idle-time", () -> Conversations.of(journal, properties.idleTime()));
  }

  @Bean
  @ConditionalOnMissingBean
  SpringAiReceipts aer1Receipts(
      Conversations conversations, Aer1Properties properties, ObjectProvider<ConversationIds> ids) {
    SpringAiReceipts receipts =
        SpringAiReceipts.of(conversations)
            .conversationBy(ids.getIfAvailable(() -> ConversationIds.CHAT_MEMORY));
    for (Map.Entry<String, Aer1Properties.Declaration> tool : properties.tools().entrySet()) {
      receipts = declare(receipts, tool.getKey(), tool.getValue());
    }
    List<String> others = properties.othersKeep();
    return others == null
        ? receipts
        : receipts.othersKeep(
            applying("aer1.others-keep", () -> Aer1Properties.Declaration.keepOf(others)));
  }

  private static SpringAiReceipts declare(
      SpringAiReceipts receipts, String name, Aer1Properties.Declaration tool) {
    return applying(
        "aer1.tools." + name,
        () -> {
          SpringAiReceipts declared = receipts.declare(tool.toTool(name));
          String server = tool.server();
          return server == null ? declared : declared.forwarded(server, name);
        });
  }

  private static JournalStore storeOf(
      ObjectProvider<JournalStore> own, ObjectProvider<ConfiguredStore> configured) {
    return own.getIfAvailable(() -> configured.getObject().store());
  }

  /** The same type on both lines of Boot, and loaded only where Actuator is. */
  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(SanitizingFunction.class)
  static final class Actuator {
    @Bean
    SanitizingFunction aer1SecretsSanitizer(Aer1Properties properties) {
      return new SecretsSanitizer(properties);
    }
  }
}
