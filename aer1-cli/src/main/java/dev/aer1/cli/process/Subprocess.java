package dev.aer1.cli.process;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.aer1.journal.threads.Daemons;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * A program that {@code aer1} stands in for. If {@code aer1} is killed, so is the program, as it
 * would have been in its place. Thread-safe.
 */
public final class Subprocess implements AutoCloseable {
  private static final int POLL_MILLIS = 20;

  /** Kills the pids of the last line once its input ends, which the death of the JVM brings. */
  private static final String WATCHDOG =
      "while read -r line; do pids=$line; done; [ -z \"$pids\" ] || kill -s KILL $pids";

  private final ProcessHandle handle;
  private final FutureTask<Integer> exit;
  private final OutputStream stdin;
  private final InputStream stdout;
  private final InputStream stderr;
  private final Map<Integer, LastingPipe> pipes;
  private final Optional<Process> watchdog = Sh.tryStart(Sh.deaf(WATCHDOG));
  private final Set<ProcessHandle> family = new LinkedHashSet<>();
  private List<ProcessHandle> readers = List.of();
  private boolean terminated;

  Subprocess(
      Spawner.Started started,
      OutputStream stdin,
      InputStream stdout,
      InputStream stderr,
      Map<Integer, LastingPipe> pipes) {
    this.handle = started.handle();
    this.exit = new FutureTask<>(started.exit());
    this.stdin = stdin;
    this.stdout = stdout;
    this.stderr = stderr;
    this.pipes = pipes;
    family.add(handle);
    forgetTheEnded();
    Runnable await =
        () -> {
          exit.run();
          forgetTheEnded();
        };
    Daemons.of("aer1-wait", await).start();
  }

  public OutputStream stdin() {
    return stdin;
  }

  public InputStream stdout() {
    return stdout;
  }

  public InputStream stderr() {
    return stderr;
  }

  /** Returns the exit code, which is 128 + N for a death by signal N. */
  public int waitFor() throws InterruptedException {
    try {
      return exit.get();
    } catch (ExecutionException e) {
      throw new IllegalStateException("cannot learn how the command ended", e.getCause());
    }
  }

  /**
   * Waits some time for the program to end, and tells whether it has. A wrapper that exits with 0
   * lives on in the processes that it left its standard input to.
   */
  public boolean endsWithin(int millis) throws InterruptedException {
    try {
      if (exit.get(millis, TimeUnit.MILLISECONDS) != 0 || !isInputHeld()) {
        return true;
      }
      Thread.sleep(millis);
      return false;
    } catch (TimeoutException e) {
      return false;
    } catch (ExecutionException e) {
      return true;
    }
  }

  /** Passes a signal on to the program alone, unless that has it already. */
  public void signal(Signal signal) {
    signal.sendTo(List.of(handle));
  }

  /** Remembers the program's descendants, which nothing ties to it once it has ended. */
  public synchronized void noteDescendants() {
    List.copyOf(family).forEach(member -> member.descendants().forEach(family::add));
    forgetTheEnded();
  }

  /** Signals the program, its descendants, and whatever else holds its pipes. Works once. */
  public synchronized void terminate(Signal signal) {
    if (!terminated) {
      terminated = true;
      findFamily();
      signal.sendTo(family);
    }
  }

  /** Gives those that were terminated some time, and kills what is left. */
  public void killAfter(Duration grace) throws InterruptedException {
    long deadline = System.nanoTime() + grace.toNanos();
    while (forgetTheEnded() && System.nanoTime() - deadline < 0) {
      Thread.sleep(POLL_MILLIS);
    }
    synchronized (this) {
      findFamily();
      family.forEach(ProcessHandle::destroyForcibly);
    }
  }

  /**
   * Lets background processes go on writing to descriptor 1 or 2 after {@code aer1} has exited,
   * where the system allows. The thread that reads that output then ends with an exception.
   */
  public void handOver(int descriptor, Thread reader) throws IOException, InterruptedException {
    LastingPipe pipe = pipes.get(descriptor);
    if (pipe != null) {
      pipe.handOver(reader, descriptor);
    }
  }

  /** Kills the program if it still runs, and leaves its descendants alone. */
  @Override
  public synchronized void close() {
    family.retainAll(Set.of(handle));
    forgetTheEnded();
    watchdog.ifPresent(Sh::hangUp);
  }

  private synchronized boolean isInputHeld() {
    LastingPipe input = pipes.get(0);
    if (input != null
        && readers.stream()
            .noneMatch(it -> ProcFs.descriptors(it.pid()).containsValue(input.name()))) {
      readers = ProcFs.holders(input.name());
    }
    return !readers.isEmpty();
  }

  private void findFamily() {
    pipes.values().forEach(pipe -> family.addAll(ProcFs.holders(pipe.name())));
    forgetTheEnded();
    noteDescendants();
  }

  /** Keeps the watchdog from pids that may be used again. Returns whether any member runs. */
  private synchronized boolean forgetTheEnded() {
    family.removeIf(
        it -> !it.isAlive() || ProcFs.status(it.pid()).filter(ProcFs.Status::zombie).isPresent());
    try {
      if (watchdog.isPresent()) {
        watchdog.get().getOutputStream().write((Sh.pids(family) + "\n").getBytes(US_ASCII));
        watchdog.get().getOutputStream().flush();
      }
    } catch (IOException ignored) {
      // It was closed or killed. Only a SIGKILL to aer1 would have needed it.
    }
    return !family.isEmpty();
  }
}
