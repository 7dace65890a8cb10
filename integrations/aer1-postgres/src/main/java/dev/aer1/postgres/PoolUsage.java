package dev.aer1.postgres;

import java.sql.SQLException;
import javax.sql.DataSource;

/** Asks a pool how busy it is. JDBC has no way to, so this knows only HikariCP, and by name. */
final class PoolUsage {
  private static final String HIKARI = "com.zaxxer.hikari.";

  private PoolUsage() {}

  /** Tells whether every connection is known to be lent out. */
  static boolean isExhausted(DataSource source) {
    try {
      ClassLoader loader = source.getClass().getClassLoader();
      Class<?> type = Class.forName(HIKARI + "HikariDataSource", false, loader);
      Object pool = source.unwrap(type);
      Object figures = type.getMethod("getHikariPoolMXBean").invoke(pool);
      Class<?> figuresType = Class.forName(HIKARI + "HikariPoolMXBean", false, loader);
      return figures != null
          && (int) figuresType.getMethod("getActiveConnections").invoke(figures)
              >= (int) type.getMethod("getMaximumPoolSize").invoke(pool);
    } catch (ReflectiveOperationException | SQLException | RuntimeException anotherPool) {
      return false;
    }
  }
}
