package dev.aer1.cli.process;

import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * A signal that {@code aer1} got.
 *
 * @param name such as {@code INT}
 * @param toGroup whether the whole process group got it, as it does from Ctrl-C
 */
public record Signal(String name, int number, boolean toGroup) {
  /** The usual request to end. */
  public static final Signal TERM = new Signal("TERM", 15, false);

  /** Tells whether it asks a program to end. */
  public boolean stops() {
    return !name.equals("USR1");
  }

  /** Returns the exit code that a shell gives for a death by it. */
  public int exitCode() {
    return 128 + number;
  }

  /** Sends it to those of the processes that do not have it yet. */
  void sendTo(Collection<ProcessHandle> processes) {
    List<ProcessHandle> targets =
        processes.stream().filter(it -> it.isAlive() && !(toGroup && isInOurGroup(it))).toList();
    if (targets.isEmpty()) {
      return;
    }
    Optional<Process> kill =
        name.equals("TERM")
            ? Optional.empty()
            : Sh.tryStart(Sh.deaf("kill -s " + name + " " + Sh.pids(targets)));
    if (kill.isPresent()) {
      kill.get().onExit().join();
    } else if (stops()) {
      targets.forEach(ProcessHandle::destroy);
    }
  }

  private static boolean isInOurGroup(ProcessHandle process) {
    return ProcFs.status(process.pid())
        .map(ProcFs.Status::group)
        .equals(ProcFs.status(ProcFs.SELF).map(ProcFs.Status::group));
  }
}
