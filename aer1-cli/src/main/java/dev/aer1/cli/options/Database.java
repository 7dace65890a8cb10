package dev.aer1.cli.options;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool.PoolInitializationException;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.postgres.PostgresStore;
import dev.aer1.postgres.internal.DriverSettings;
import java.io.IOException;

/** Opens the store that {@code --database} names, on a pool that lasts as long as the process. */
public final class Database {
  private Database() {}

  public static JournalStore open(DatabaseUrl url, Shell shell) {
    HikariConfig pool = new HikariConfig();
    DriverSettings settings = settings(url, shell);
    pool.setJdbcUrl(settings.url());
    pool.addDataSourceProperty("ApplicationName", "aer1");
    settings.propertiesWithTimeouts().forEach(pool::addDataSourceProperty);
    pool.setMinimumIdle(1);
    pool.setConnectionTimeout(10_000);
    try {
      PostgresStore store = PostgresStore.on(new HikariDataSource(pool));
      store.migrate();
      return store;
    } catch (PoolInitializationException e) {
      // The JDK's account of a refused certificate names its own classes.
      String reason =
          String.valueOf(requireNonNull(e.getCause()).getMessage())
              .replaceAll("[\\w.]+Exception: ", "");
      throw new Failure("cannot connect to " + url + ": " + reason, e);
    } catch (IOException e) {
      throw Failure.in(url, e);
    }
  }

  private static DriverSettings settings(DatabaseUrl url, Shell shell) {
    try {
      return new DriverSettings(url.address(), url.properties(), shell::variable);
    } catch (IllegalArgumentException e) {
      throw new Failure("cannot connect to " + url + ": " + e.getMessage(), e);
    }
  }
}
