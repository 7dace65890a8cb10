package dev.aer1.cli;

import org.sqlite.SQLiteJDBCLoader;

/**
 * Unpacks SQLite's native library while a search's options are parsed, as each takes about as long.
 */
final class SqliteLoader extends Thread {
  private SqliteLoader() {
    super("aer1-sqlite");
    setDaemon(true);
  }

  static void startFor(String[] arguments) {
    for (String argument : arguments) {
      if (argument.startsWith("--database")
          || argument.equals("--follow")
          || argument.equals("--no-index")) {
        return;
      }
    }
    SqliteLoader loader = new SqliteLoader();
    loader.start();
    Runtime.getRuntime().addShutdownHook(new Thread(loader::awaitEnd));
  }

  /** A process that ended in the middle of unpacking would leave the file behind. */
  private void awaitEnd() {
    try {
      join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void run() {
    try {
      SQLiteJDBCLoader.initialize();
    } catch (Exception | LinkageError ignored) {
      // The search meets the same failure, and does without its index.
    }
  }
}
