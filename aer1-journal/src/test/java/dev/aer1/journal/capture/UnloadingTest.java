package dev.aer1.journal.capture;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.File;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** An application that is redeployed must not stay in memory because its values were recorded. */
class UnloadingTest {
  public static final class Order {
    @JsonProperty("order")
    public final int id = 1;

    public final transient int left = 2;
  }

  public static final class Application implements Supplier<String> {
    @Override
    public String get() {
      return Recorded.of(List.of(Optional.of(1), new StackTraceElement("a", "b", "c", 1))).text();
    }
  }

  @Test
  void anApplicationThatSharesTheLibraryCanBeUnloaded() throws Exception {
    assertIsCollected(recordAnOrder());
  }

  @Test
  void anApplicationThatHoldsTheLibraryCanBeUnloaded() throws Exception {
    assertIsCollected(runTheApplication());
  }

  private static WeakReference<ClassLoader> recordAnOrder() throws Exception {
    try (URLClassLoader loader =
        new URLClassLoader(classPath(), UnloadingTest.class.getClassLoader()) {
          @Override
          public Class<?> loadClass(String name) throws ClassNotFoundException {
            boolean isOwn =
                name.startsWith(UnloadingTest.class.getName()) && findLoadedClass(name) == null;
            return isOwn ? findClass(name) : super.loadClass(name);
          }
        }) {
      Object order = loader.loadClass(Order.class.getName()).getConstructor().newInstance();
      assertThat(order).isNotInstanceOf(Order.class);
      assertThat(Recorded.of(order).text()).isEqualTo("{'order':1}");
      return new WeakReference<>(loader);
    }
  }

  private static WeakReference<ClassLoader> runTheApplication() throws Exception {
    try (URLClassLoader loader =
        new URLClassLoader(classPath(), ClassLoader.getPlatformClassLoader())) {
      Object application =
          loader.loadClass(Application.class.getName()).getConstructor().newInstance();
      assertThat(((Supplier<?>) application).get().toString()).contains("'lineNumber':1");
      return new WeakReference<>(loader);
    }
  }

  private static URL[] classPath() throws IOException {
    List<URL> urls = new ArrayList<>();
    for (String property : List.of("java.class.path", "jdk.module.path")) {
      for (String entry : System.getProperty(property, "").split(File.pathSeparator, -1)) {
        urls.add(new File(entry).toURI().toURL());
      }
    }
    return urls.toArray(URL[]::new);
  }

  private static void assertIsCollected(WeakReference<ClassLoader> loader) {
    for (int i = 0; i < 10 && !loader.refersTo(null); i++) {
      System.gc();
    }
    assertThat(loader.get()).isNull();
  }
}
