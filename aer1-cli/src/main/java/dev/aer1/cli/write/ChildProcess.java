package dev.aer1.cli.write;

import dev.aer1.cli.process.Signal;
import dev.aer1.cli.process.Signals;
import dev.aer1.cli.process.Spawner;
import dev.aer1.cli.process.Subprocess;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.journal.Ending;
import dev.aer1.journal.ToolCall;
import dev.aer1.model.Outcome;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The process that {@code exec} runs. Until this is closed, signals go to the process, which
 * decides whether and when to end.
 */
public final class ChildProcess implements AutoCloseable {
  private static final int CANNOT_RUN = 126;
  private static final int NOT_FOUND = 127;
  private static final int SIGNAL_BASE = 128;
  private static final int LAST_SIGNAL = 64;
  private static final int GRACE_SECONDS = 20;

  private final Shell shell;
  private final List<String> command;
  private final Spawner spawner;
  private final Signals signals = new Signals();
  private final CountDownLatch closed = new CountDownLatch(1);
  private @Nullable Subprocess process;
  private @Nullable Signal interrupt;

  ChildProcess(Shell shell, Spawner spawner, List<String> command) {
    this.shell = shell;
    this.spawner = spawner;
    this.command = command;
    if (shell.isSystem()) {
      signals.handle(this::onSignal);
    }
  }

  /** Runs the process to its end, tells the call how that went, and returns the exit code. */
  int run(ToolCall call) throws InterruptedException {
    // Only one pipe for both outputs keeps the order in which they were written.
    boolean merged = shell.isSystem() && Spawner.outputsAreOne();
    Subprocess started;
    synchronized (this) {
      Signal stop = signals.stop().orElse(null);
      if (stop != null) {
        call.endAs(
            Ending.of(Outcome.CANCELLED)
                .withError("not run, after SIG" + stop.name())
                .withOutputs(null));
        return exitCode(stop.exitCode(), stop);
      }
      ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(merged);
      try {
        started = spawner.start(builder.redirectInput(ProcessBuilder.Redirect.INHERIT), List.of());
      } catch (IOException e) {
        return neverRan(call, e);
      }
      process = started;
      // A signal to the group during the start may have come before there was a process to get it.
      signals
          .stop()
          .filter(Signal::toGroup)
          .ifPresent(early -> started.signal(new Signal(early.name(), early.number(), false)));
    }
    OutputRelay out = OutputRelay.start(started.stdout(), shell.unbufferedOut());
    OutputRelay err = OutputRelay.start(started.stderr(), shell.err());
    int exitCode = started.waitFor();
    Signal stop = signals.stop().orElse(null);
    if (Signal.TERM.equals(stop)) {
      // A shell dies of it without passing it on, and the cancelled work would go on.
      started.terminate(Signal.TERM);
    }
    out.finish(started, 1);
    err.finish(started, 2);

    Map<String, Object> outputs = new HashMap<>();
    outputs.put("exit_code", exitCode);
    outputs.put("stdout", out.recorded());
    outputs.put("stderr", err.recorded());
    if (!out.isComplete() || !err.isComplete()) {
      outputs.put("output_incomplete", true);
    }
    if (merged) {
      outputs.put("stderr_in_stdout", true);
    }
    call.endAs(ending(exitCode, stop).withOutputs(outputs));

    // The process wrote to a pipe, so it cannot know that its output was lost beyond it.
    Optional<IOException> lost = out.fault().or(err::fault);
    if (exitCode == 0 && lost.isPresent()) {
      return Failure.report(shell, Failure.ofOutput(lost.get()), ExecCommand.OWN_FAILURE);
    }
    return exitCode(exitCode, stop);
  }

  /** Does not return if Ctrl-C ended the process, for then it ends the JVM too. */
  @Override
  public synchronized void close() {
    closed.countDown();
    signals.close();
    if (process != null) {
      process.close();
    }
    if (interrupt != null) {
      Signals.dieOf(interrupt);
    }
  }

  private synchronized int exitCode(int exitCode, @Nullable Signal stop) {
    if (stop != null && stop.name().equals("INT") && exitCode == stop.exitCode()) {
      interrupt = stop;
    }
    return exitCode;
  }

  /** Why a program did not start, with the exit code that a shell gives for it. */
  public record StartFailure(String message, int exitCode) {
    public static StartFailure of(String program, IOException failure) {
      // Java gives the system's error number only as text. 2 is "no such file" on every system.
      String reason = Failure.describe(Objects.requireNonNullElse(failure.getCause(), failure));
      boolean missing = reason.matches("(?s).*\\berror(=|: )2\\b.*");
      return new StartFailure(
          "cannot run " + program + ": " + (missing ? "command not found" : reason),
          missing ? NOT_FOUND : CANNOT_RUN);
    }
  }

  private int neverRan(ToolCall call, IOException cause) {
    StartFailure failure = StartFailure.of(command.get(0), cause);
    call.endAs(Ending.of(Outcome.FAILED).withError(failure.message()).withOutputs(null));
    shell.note(failure.message());
    return failure.exitCode();
  }

  private static Ending ending(int exitCode, @Nullable Signal stop) {
    String exit = "exit code " + exitCode;
    int signal = exitCode - SIGNAL_BASE;
    if (signal > 0 && signal <= LAST_SIGNAL) {
      // Java reports a death by signal as a shell does, and cannot tell it from such an exit.
      exit += ", as when killed by signal " + signal;
    }
    if (stop != null) {
      // A program exits with 0 both when it has finished regardless and when it has given up
      // neatly.
      return Ending.of(exitCode == 0 ? Outcome.UNKNOWN : Outcome.CANCELLED)
          .withError("aer1 was told to stop by SIG" + stop.name() + "; " + exit);
    }
    return exitCode == 0 ? Ending.of(Outcome.SUCCEEDED) : Ending.of(Outcome.FAILED).withError(exit);
  }

  private void onSignal(Signal signal) {
    Subprocess running;
    synchronized (this) {
      running = process;
    }
    try {
      if (running != null) {
        if (Signal.TERM.equals(signal)) {
          running.noteDescendants();
        }
        running.signal(signal);
        running.waitFor();
      }
      // A reader or a store that hangs must not make aer1 deaf to signals.
      if (signal.stops() && !closed.await(GRACE_SECONDS, TimeUnit.SECONDS)) {
        shell.note("stopped before the command's result was recorded");
        System.exit(signal.exitCode());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
