package dev.aer1.springai.boot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.springai.SpringAiReceipts;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;

/** The starter looks into every bean of the application, and must break none. */
class HostBeansTest {
  private final DefaultListableBeanFactory beans = new DefaultListableBeanFactory();
  private final RecordingPostProcessor processor =
      new RecordingPostProcessor(beans.getBeanProvider(SpringAiReceipts.class), beans);

  public static final class Exporter {
    final List<Plugin> plugins = List.of();
  }

  static final class Plugin {}

  /** Has the exporter, as an application that lacks an optional library does. */
  private static final class WithoutPlugin extends ClassLoader {
    WithoutPlugin() {
      super(getPlatformClassLoader());
    }

    Class<?> exporter() throws IOException {
      try (InputStream in = Exporter.class.getResourceAsStream("HostBeansTest$Exporter.class")) {
        byte[] code = in.readAllBytes();
        return defineClass(Exporter.class.getName(), code, 0, code.length);
      }
    }
  }

  @Test
  void aBeanMayNameATypeThatIsNotOnTheClassPath() throws Exception {
    Object bean = new WithoutPlugin().exporter().getConstructor().newInstance();

    assertThat(processor.postProcessAfterInitialization(bean, "exporter")).isSameAs(bean);
  }
}
