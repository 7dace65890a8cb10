package dev.aer1.cli.process;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.StringArray;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Starts a process through Linux's C library, for Java's own way closes every descriptor past 2.
 * Loading the native code takes time, so this is used only where there are such descriptors.
 */
final class PosixSpawn {
  private static final int READ_ONLY = 0;
  private static final int WRITE_ONLY = 1;
  private static final int EINTR = 4;
  private static final int ENOEXEC = 8;

  /** More than any C library's {@code posix_spawn_file_actions_t} takes. */
  private static final int ACTIONS_BYTES = 256;

  private static final NativeLibrary C = load();

  private PosixSpawn() {}

  /**
   * Starts a builder's command with its redirections to files, and returns the pid.
   *
   * @param environment names and values, with each byte as one character
   * @param kept the descriptors past 2 that stay open
   */
  static int start(ProcessBuilder builder, Map<String, String> environment, Set<Integer> kept)
      throws IOException {
    try (Memory actions = new Memory(ACTIONS_BYTES)) {
      check(call("posix_spawn_file_actions_init", actions));
      try {
        redirect(actions, builder, kept);
        int[] pid = new int[1];
        int error = spawn(pid, builder.command(), actions, environment);
        if (error == ENOEXEC) {
          // A script without "#!", which shells and Java give to sh.
          List<String> script = new ArrayList<>(List.of("/bin/sh", "-c", "exec \"$0\" \"$@\""));
          script.addAll(builder.command());
          error = spawn(pid, script, actions, environment);
        }
        check(error);
        return pid[0];
      } finally {
        call("posix_spawn_file_actions_destroy", actions);
      }
    }
  }

  /** Returns the exit code, as {@link Process#waitFor()} does. */
  static int waitFor(int pid) throws IOException {
    int[] status = new int[1];
    while (call("waitpid", pid, status, 0) < 0) {
      int error = Native.getLastError();
      check(error == EINTR ? 0 : error);
    }
    int signal = status[0] & 0x7f;
    return signal == 0 ? (status[0] >> 8) & 0xff : 128 + signal;
  }

  private static NativeLibrary load() {
    // For a user without a home, as in many containers, JNA would make a folder named "?" here.
    if (!new File(System.getProperty("user.home")).isAbsolute()) {
      System.getProperties().putIfAbsent("jna.tmpdir", System.getProperty("java.io.tmpdir"));
    }
    return NativeLibrary.getProcess();
  }

  private static void redirect(Memory actions, ProcessBuilder builder, Set<Integer> kept)
      throws IOException {
    var standard =
        List.of(builder.redirectInput(), builder.redirectOutput(), builder.redirectError());
    for (int number = 0; number < standard.size(); number++) {
      File file = standard.get(number).file();
      if (file != null) {
        int mode = number == 0 ? READ_ONLY : WRITE_ONLY;
        check(call("posix_spawn_file_actions_addopen", actions, number, file.getPath(), mode, 0));
      }
    }
    if (builder.redirectErrorStream()) {
      check(call("posix_spawn_file_actions_adddup2", actions, 1, 2));
    }
    for (int number : ProcFs.descriptors(ProcFs.SELF).keySet()) {
      if (number > 2 && !kept.contains(number)) {
        check(call("posix_spawn_file_actions_addclose", actions, number));
      }
    }
  }

  private static int spawn(
      int[] pid, List<String> command, Memory actions, Map<String, String> environment) {
    Stream<String> entries =
        environment.entrySet().stream().map(it -> it.getKey() + "=" + it.getValue());
    try (StringArray arguments =
            new StringArray(command.toArray(String[]::new), CallerEnvironment.CHARSET.name());
        StringArray variables = new StringArray(entries.toArray(String[]::new), "ISO-8859-1")) {
      return call(
          "posix_spawnp", pid, arguments.getPointer(0), actions, null, arguments, variables);
    }
  }

  private static int call(String function, @Nullable Object... arguments) {
    return C.getFunction(function).invokeInt(arguments);
  }

  /** Words an error as {@link ProcessBuilder} does. */
  private static void check(int error) throws IOException {
    if (error != 0) {
      String reason = C.getFunction("strerror").invokeString(new Object[] {error}, false);
      throw new IOException("error=" + error + ", " + reason);
    }
  }
}
