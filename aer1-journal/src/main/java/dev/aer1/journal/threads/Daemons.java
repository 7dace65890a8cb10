package dev.aer1.journal.threads;

/** Makes threads that keep alive neither the process nor their maker's thread-locals. */
public final class Daemons {
  private Daemons() {}

  /** Returns a thread that is yet to be started. */
  public static Thread of(String name, Runnable task) {
    Thread thread = new Thread(null, task, name, 0, /* inheritThreadLocals= */ false);
    thread.setDaemon(true);
    return thread;
  }
}
