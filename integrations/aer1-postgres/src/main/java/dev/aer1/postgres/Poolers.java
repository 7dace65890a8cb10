package dev.aer1.postgres;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Knows which connections pass through a pooler such as PgBouncer. There each transaction may meet
 * another server process, which lacks the statements that the driver has prepared by name, or has
 * others of the same names. A direct connection keeps its prepared statements, which are faster.
 *
 * <p>The driver is the application's to choose, so it is reached by reflection.
 */
final class Poolers {
  private static final @Nullable Class<?> DRIVER = driverConnection();

  private final Map<Object, Boolean> pooled = Collections.synchronizedMap(new WeakHashMap<>());

  /** Has a connection through a pooler name no statement, until the result is closed. */
  Database.Undo avoidNamedStatements(Connection connection, Sql sql)
      throws IOException, SQLException {
    if (DRIVER == null || !connection.isWrapperFor(DRIVER)) {
      return () -> {};
    }
    Object physical = connection.unwrap(DRIVER);
    if (Boolean.FALSE.equals(pooled.get(physical))) {
      return () -> {};
    }
    int threshold = get(physical, "getPrepareThreshold");
    Database.Undo restore = () -> setThreshold(physical, threshold);
    setThreshold(physical, 0);
    try {
      if (!pooled.containsKey(physical)) {
        // A pooler greets its client with a process id that it has made up.
        long process = sql.number("SELECT pg_backend_pid()");
        pooled.put(physical, process != get(physical, "getBackendPID"));
      }
      return restore;
    } catch (IOException e) {
      restore.close();
      throw e;
    }
  }

  private static int get(Object physical, String getter) throws SQLException {
    try {
      return (int) requireNonNull(DRIVER).getMethod(getter).invoke(physical);
    } catch (ReflectiveOperationException e) {
      throw new SQLException("the driver failed in " + getter, e);
    }
  }

  private static void setThreshold(Object physical, int threshold) throws SQLException {
    try {
      Method setter = requireNonNull(DRIVER).getMethod("setPrepareThreshold", int.class);
      setter.invoke(physical, threshold);
    } catch (ReflectiveOperationException e) {
      throw new SQLException("the driver failed in setPrepareThreshold", e);
    }
  }

  private static @Nullable Class<?> driverConnection() {
    try {
      return Class.forName("org.postgresql.PGConnection");
    } catch (ClassNotFoundException anotherDriver) {
      return null;
    }
  }
}
