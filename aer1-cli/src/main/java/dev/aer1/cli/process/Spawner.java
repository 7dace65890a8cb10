package dev.aer1.cli.process;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;

/** Starts a program with the environment and the descriptors that {@code aer1} was given. */
public final class Spawner {
  private static final String INSTALLATION = System.getProperty("java.home") + "/";

  private final boolean linux;
  private final Set<Integer> inherited;
  private final Consumer<String> notes;

  /**
   * Notes the inherited descriptors, so it has to be made before any file is opened.
   *
   * @param standalone false where the JVM's standard streams are not the command line's
   */
  public Spawner(boolean standalone, Consumer<String> notes) {
    this.linux = standalone && ProcFs.AVAILABLE;
    this.inherited = linux ? inheritedDescriptors() : Set.of();
    this.notes = notes;
  }

  /** Tells whether standard output and error lead to one place, as after {@code 2>&1}. */
  public static boolean outputsAreOne() {
    try {
      Path out = Path.of("/dev/fd/1");
      return Files.isSameFile(out, Path.of("/dev/fd/2"))
          && !Files.isSameFile(out, Path.of("/dev/null"));
    } catch (IOException e) {
      return false;
    }
  }

  /** Starts a builder's command, without the variables that are named as hidden. */
  public Subprocess start(ProcessBuilder builder, List<String> hidden) throws IOException {
    CallerEnvironment.restore(builder.environment());
    hidden.forEach(builder.environment()::remove);
    if (!linux) {
      Process process = builder.start();
      return new Subprocess(
          new Started(process.toHandle(), process::waitFor),
          process.getOutputStream(),
          process.getInputStream(),
          process.getErrorStream(),
          Map.of());
    }
    Map<Integer, LastingPipe> pipes = new HashMap<>();
    if (builder.redirectInput().equals(Redirect.PIPE)) {
      builder.redirectInput(add(pipes, 0).file());
    } else if (ProcFs.descriptors(ProcFs.SELF).getOrDefault(0, "").startsWith(INSTALLATION)) {
      // The caller closed standard input, and the JVM's first file took its number.
      builder.redirectInput(new File("/dev/null"));
    }
    LastingPipe out = add(pipes, 1);
    builder.redirectOutput(out.file());
    if (builder.redirectError().equals(Redirect.PIPE) && !builder.redirectErrorStream()) {
      builder.redirectError(add(pipes, 2).file());
    }
    Started started = spawn(builder, hidden);
    LastingPipe in = pipes.get(0);
    LastingPipe err = pipes.get(2);
    return new Subprocess(
        started,
        in == null ? OutputStream.nullOutputStream() : in.writer(),
        out.reader(),
        err == null ? InputStream.nullInputStream() : err.reader(),
        pipes);
  }

  /** A running process, and the call that waits for its exit code. */
  record Started(ProcessHandle handle, Callable<Integer> exit) {}

  private Started spawn(ProcessBuilder builder, List<String> hidden) throws IOException {
    if (!inherited.isEmpty()) {
      Map<String, String> environment = CallerEnvironment.bytes();
      hidden.forEach(environment::remove);
      try {
        int pid = PosixSpawn.start(builder, environment, inherited);
        return new Started(ProcessHandle.of(pid).orElseThrow(), () -> PosixSpawn.waitFor(pid));
      } catch (LinkageError e) {
        notes.accept("cannot pass on the descriptors " + inherited + ": " + e.getMessage());
      }
    }
    Process process = builder.start();
    return new Started(process.toHandle(), process::waitFor);
  }

  private static LastingPipe add(Map<Integer, LastingPipe> pipes, int descriptor)
      throws IOException {
    LastingPipe pipe = new LastingPipe();
    pipes.put(descriptor, pipe);
    return pipe;
  }

  private static Set<Integer> inheritedDescriptors() {
    Map<Integer, String> open = ProcFs.descriptors(ProcFs.SELF);
    open.keySet().removeIf(number -> number <= 2);
    open.values().removeIf(Spawner::isTheJvms);
    return open.keySet();
  }

  /** Tells whether the JVM opens a file by itself before a command begins. */
  private static boolean isTheJvms(String file) {
    if (file.startsWith(INSTALLATION) || file.startsWith("/proc/") || file.startsWith("/sys/")) {
      return true;
    }
    try {
      return file.equals(new File(System.getProperty("java.class.path")).getCanonicalPath());
    } catch (IOException e) {
      return false;
    }
  }
}
