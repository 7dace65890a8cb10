package dev.aer1.journal.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aer1.journal.Fixture;
import dev.aer1.journal.Job;
import dev.aer1.journal.store.JournalStore;
import java.io.File;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs an adapter on another version of its host, from the jars in {@code target/old-hosts}. */
public final class OldHost {
  private OldHost() {}

  /** Returns what the adapter's {@code of(Job)} throws, with that version in place of a group's. */
  public static Throwable setUp(Class<?> adapter, String groupFolder, String version)
      throws Exception {
    List<URL> path = new ArrayList<>();
    try (Stream<Path> jars = Files.list(Path.of("target", "old-hosts"))) {
      for (Path jar : jars.filter(file -> file.toString().endsWith(version + ".jar")).toList()) {
        path.add(jar.toUri().toURL());
      }
    }
    assertThat(path).isNotEmpty();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!entry.replace('\\', '/').contains(groupFolder)) {
        path.add(Path.of(entry).toUri().toURL());
      }
    }
    try (URLClassLoader loader =
        new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Object job = loader.loadClass(OldHost.class.getName()).getMethod("job").invoke(null);
      MethodHandle of =
          MethodHandles.publicLookup()
              .in(loader.loadClass(adapter.getName()))
              .findStatic(
                  loader.loadClass(adapter.getName()),
                  "of",
                  MethodType.methodType(loader.loadClass(adapter.getName()), job.getClass()));
      return catchThrowable(() -> of.invokeWithArguments(job));
    }
  }

  /** Returns a job, of the classes that this one's loader has. */
  public static Job job() {
    return new Fixture(JournalStore.memory()).journal().job("work");
  }
}
