package dev.aer1.cli.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes the signals that would end the JVM.
 *
 * <p>Ctrl-C reaches a child by itself, while a signal to our pid has to be passed on, and Java does
 * not tell who sent one. So an idle process, the witness, waits in our process group: if a signal
 * has killed it, the child has that signal too.
 */
public final class Signals implements AutoCloseable {
  /** {@code timeout} signals its child and then the group. This makes one signal of the two. */
  private static final int SETTLE_MILLIS = 50;

  private final AtomicReference<@Nullable Signal> stop = new AtomicReference<>();
  private final CountDownLatch stopKnown = new CountDownLatch(1);
  private volatile boolean stopArrived;
  private volatile Optional<Process> witness = Optional.empty();

  /** Calls the handler for each signal, on a thread of its own. One that is ignored stays so. */
  public void handle(Consumer<Signal> handler) {
    witness = newWitness();
    for (String name : List.of("HUP", "INT", "TERM", "USR1")) {
      install(name, number -> handler.accept(receive(name, number)));
    }
  }

  /** Returns the first signal that asked to stop, even if its handler has yet to run. */
  public Optional<Signal> stop() throws InterruptedException {
    if (witness.filter(this::isDead).isPresent() || stopArrived) {
      boolean unused = stopKnown.await(2, SECONDS);
    }
    return Optional.ofNullable(stop.get());
  }

  /** Ends the JVM by a signal. A shell leaves its loop only for a command that died of SIGINT. */
  public static void dieOf(Signal signal) {
    install(signal.name(), null);
    Sh.tryStart(Sh.deaf("kill -s " + signal.name() + " " + ProcFs.SELF))
        .ifPresent(kill -> kill.onExit().join());
  }

  @Override
  public void close() {
    Optional<Process> last = witness;
    witness = Optional.empty();
    last.ifPresent(Sh::hangUp);
  }

  private Signal receive(String name, int number) {
    Optional<Process> asked = witness;
    if (new Signal(name, number, false).stops()) {
      stopArrived = true;
    }
    LockSupport.parkNanos(MILLISECONDS.toNanos(SETTLE_MILLIS));
    // Without a shell, as on Windows, SIGINT is taken to come from the terminal.
    Signal signal = new Signal(name, number, asked.map(this::isDead).orElse(name.equals("INT")));
    if (signal.stops() && stop.compareAndSet(null, signal)) {
      stopKnown.countDown();
    }
    replaceDeadWitness();
    return signal;
  }

  private synchronized void replaceDeadWitness() {
    if (witness.filter(this::isDead).isPresent()) {
      witness = newWitness();
    }
  }

  private static Optional<Process> newWitness() {
    return Sh.tryStart(Sh.script("while read -r line; do echo; done"));
  }

  /** A process with a fatal signal on its way never answers, so this needs no waiting time. */
  private synchronized boolean isDead(Process asked) {
    try {
      asked.getOutputStream().write('\n');
      asked.getOutputStream().flush();
      return asked.getInputStream().read() < 0;
    } catch (IOException e) {
      return true;
    }
  }

  /** Without a handler, restores the system's default. Naming these classes is a warning. */
  private static void install(String name, @Nullable Consumer<Integer> handler) {
    try {
      Class<?> signalType = Class.forName("sun.misc.Signal");
      Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
      Object signal = signalType.getConstructor(String.class).newInstance(name);
      Integer number = (Integer) signalType.getMethod("getNumber").invoke(signal);
      Object action =
          handler == null
              ? handlerType.getField("SIG_DFL").get(null)
              : Proxy.newProxyInstance(
                  Signals.class.getClassLoader(),
                  new Class<?>[] {handlerType},
                  (proxy, method, arguments) -> {
                    handler.accept(number);
                    return null;
                  });
      signalType.getMethod("handle", signalType, handlerType).invoke(null, signal, action);
    } catch (ReflectiveOperationException ignored) {
      // The system has no such signal, or the JVM was told to leave it alone.
    }
  }
}
