package dev.aer1.cli.gateway;

/** Makes threads that do not keep the process alive. */
final class DaemonThreads {
  private DaemonThreads() {}

  static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "aer1-gateway");
    thread.setDaemon(true);
    return thread;
  }
}
