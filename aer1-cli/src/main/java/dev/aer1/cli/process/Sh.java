package dev.aer1.cli.process;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Collection;
import java.util.Optional;
import java.util.stream.Collectors;

/** One-line shell scripts, for what Java has no call for. They hold no text of the user's. */
final class Sh {
  private Sh() {}

  static ProcessBuilder script(String text) {
    ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", text);
    builder.environment().keySet().removeIf(name -> !name.equals("PATH"));
    return builder.redirectError(Redirect.DISCARD);
  }

  /** Prepares a script that outlasts signals to our process group. It must end with its input. */
  static ProcessBuilder deaf(String text) {
    return script("trap '' HUP INT QUIT TERM USR1; " + text);
  }

  /** Returns nothing on a system without a shell. */
  static Optional<Process> tryStart(ProcessBuilder script) {
    try {
      return Optional.of(script.start());
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Ends the input of a script, which then exits. */
  static void hangUp(Process script) {
    try {
      script.getOutputStream().close();
    } catch (IOException ignored) {
      // It has ended already.
    }
  }

  static String pids(Collection<ProcessHandle> processes) {
    return processes.stream().map(it -> Long.toString(it.pid())).collect(Collectors.joining(" "));
  }
}
