package dev.aer1.springai.boot;

import static dev.aer1.springai.boot.SettingException.applying;

import com.zaxxer.hikari.HikariDataSource;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.postgres.PostgresStore;
import dev.aer1.postgres.internal.DriverSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/** The store that the properties name, and what has to be closed after it. */
record ConfiguredStore(JournalStore store, Runnable closing) implements AutoCloseable {
  static ConfiguredStore open(Aer1Properties properties) {
    String dir = Objects.toString(properties.dir(), "");
    Aer1Properties.Postgres postgres = properties.postgres();
    if (postgres == null && !dir.isBlank()) {
      return applying("aer1.dir", () -> inFolder(Path.of(dir)));
    }
    if (postgres == null || !dir.isBlank() || !StringUtils.hasText(postgres.url())) {
      throw new SettingException(
          "Receipts need exactly one store.",
          "Set either aer1.dir, to a folder that outlives the application, or aer1.postgres.url. To record nothing, set aer1.enabled=false.");
    }
    for (String needed : List.of("org.postgresql.Driver", "com.zaxxer.hikari.HikariDataSource")) {
      if (!ClassUtils.isPresent(needed, ConfiguredStore.class.getClassLoader())) {
        throw new SettingException(
            "aer1.postgres needs " + needed + ".",
            "Depend on org.postgresql:postgresql and com.zaxxer:HikariCP.");
      }
    }
    return applying("aer1.postgres", () -> Pooled.open(postgres));
  }

  @Override
  public void close() {
    store.releaseThreads();
    closing.run();
  }

  private static ConfiguredStore inFolder(Path dir) throws IOException {
    if (Files.exists(dir) && !(Files.isDirectory(dir) && Files.isWritable(dir))) {
      throw new IOException(dir + " is not a folder that can be written");
    }
    return new ConfiguredStore(JournalStore.files(dir), () -> {});
  }

  /**
   * Loaded only where HikariCP is. The pool is not the application's: tools that run in its
   * transactions could hold every connection while their receipts wait for one.
   */
  private static final class Pooled {
    private static final Duration LOCK_TIMEOUT = Duration.ofSeconds(30);

    private Pooled() {}

    static ConfiguredStore open(Aer1Properties.Postgres settings) throws IOException {
      Map<String, String> credentials = new HashMap<>();
      Optional.ofNullable(settings.username()).ifPresent(user -> credentials.put("user", user));
      Optional.ofNullable(settings.password()).ifPresent(word -> credentials.put("password", word));
      DriverSettings driver =
          DriverSettings.ofJdbcUrl(
              Objects.requireNonNull(settings.url()),
              credentials,
              name -> Optional.ofNullable(System.getenv(name)).filter(StringUtils::hasLength));
      HikariDataSource pool = new HikariDataSource();
      try {
        pool.setPoolName("aer1");
        pool.setJdbcUrl(driver.url());
        driver.propertiesWithTimeouts().forEach(pool::addDataSourceProperty);
        pool.setMaximumPoolSize(settings.poolSize());
        PostgresStore store = PostgresStore.on(pool, settings.schema(), LOCK_TIMEOUT);
        store.migrate();
        return new ConfiguredStore(store, pool::close);
      } catch (IOException | RuntimeException e) {
        pool.close();
        throw e;
      }
    }
  }
}
