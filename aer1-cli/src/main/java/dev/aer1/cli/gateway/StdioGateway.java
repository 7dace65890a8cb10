package dev.aer1.cli.gateway;

import dev.aer1.cli.process.Signal;
import dev.aer1.cli.process.Signals;
import dev.aer1.cli.process.Spawner;
import dev.aer1.cli.process.Subprocess;
import dev.aer1.journal.CloseReason;
import dev.aer1.journal.threads.Daemons;
import dev.aer1.mcp.wire.Admission;
import dev.aer1.mcp.wire.Frames;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a server, and relays the lines between its standard streams and ours. */
final class StdioGateway implements Gateway {
  private static final int TICK_MILLIS = 50;
  private static final int TICKS_PER_SECOND = 1000 / TICK_MILLIS;
  private static final int SECONDS_TO_EXIT = 5;
  private static final int SECONDS_TO_ANSWER = 60;
  private static final int SECONDS_TO_DRAIN = 2;
  private static final int OWN_FAILURE = 125;

  /** With these, the server that is being observed could get at the receipts. */
  private static final List<String> HIDDEN_VARIABLES = List.of("AER1_DATABASE", "AER1_TOKEN");

  private final Recording recording;
  private final Recording.Session session;
  private final Signals signals;
  private final InputStream fromClient;
  private final OutputStream toClient;
  private final Consumer<String> notes;
  private final Object writingToClient = new Object();
  private final FramePipeline requests = new FramePipeline(this::fail);
  private final FramePipeline replies = new FramePipeline(this::fail);
  private final AtomicBoolean failed = new AtomicBoolean();
  private final CountDownLatch repliesEnded = new CountDownLatch(1);
  private volatile boolean clientGone;
  private volatile boolean passingLongReply;
  private volatile boolean finished;
  private volatile @Nullable Subprocess server;

  /** The streams are the client's. {@code notes} takes messages for the user. */
  StdioGateway(
      Recording recording,
      Signals signals,
      InputStream in,
      OutputStream out,
      Consumer<String> notes) {
    this.recording = recording;
    this.session = recording.open();
    this.signals = signals;
    this.fromClient = in;
    this.toClient = out;
    this.notes = notes;
  }

  /**
   * Relays until the server has ended, and returns its exit code.
   *
   * @throws IOException if the server cannot be started
   */
  int run(Spawner spawner, List<String> command) throws IOException, InterruptedException {
    try (Subprocess process = start(spawner, command)) {
      Daemons.of("aer1-gateway", () -> pumpRequests(process.stdin())).start();
      Daemons.of("aer1-gateway", () -> pumpReplies(process.stdout())).start();
      if (waitWhileUseful(process)) {
        // A filter behind the server may still be writing the last reply.
        boolean unused = repliesEnded.await(SECONDS_TO_DRAIN, TimeUnit.SECONDS);
      }
      Optional<Signal> signal = signals.stop();
      if (signal.isPresent()) {
        stop();
        return signal.get().exitCode();
      }
      process.terminate(Signal.TERM);
      process.killAfter(Duration.ofSeconds(SECONDS_TO_EXIT));
      awaitLastReplies();
      finish();
      return failed.get() ? OWN_FAILURE : process.waitFor();
    }
  }

  /** Exits on a signal that asks for that, which calls {@link #stop}. Passes on any other. */
  void onSignal(Signal signal) {
    Subprocess process = server;
    if (signal.stops()) {
      System.exit(signal.exitCode());
    } else if (process != null) {
      process.signal(signal);
    }
  }

  /** Clients follow a signal with a kill after two seconds, so the receipts come first. */
  @Override
  public void stop() {
    Subprocess process = markStopped();
    if (process == null) {
      return;
    }
    try {
      process.terminate(signals.stop().orElse(Signal.TERM));
      finish();
      process.killAfter(Duration.ofSeconds(SECONDS_TO_EXIT));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized Subprocess start(Spawner spawner, List<String> command)
      throws IOException, InterruptedException {
    if (finished) {
      throw new InterruptedException("the gateway was stopped before the server began");
    }
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    Subprocess started = spawner.start(builder, HIDDEN_VARIABLES);
    server = started;
    session.startJob();
    return started;
  }

  private synchronized @Nullable Subprocess markStopped() {
    finished = true;
    return server;
  }

  private synchronized void finish() {
    CloseReason reason = finished ? CloseReason.SHUTDOWN : CloseReason.FINISHED;
    finished = true;
    recording.close(reason);
  }

  /**
   * Returns true when the server has ended, or false when it has had its time since one side left.
   */
  private boolean waitWhileUseful(Subprocess process) throws InterruptedException {
    int waited = 0;
    int unneeded = 0;
    while (!failed.get()) {
      if (process.endsWithin(TICK_MILLIS)) {
        return true;
      }
      boolean mute = repliesEnded.getCount() == 0;
      if ((clientGone || mute) && !isRelaying()) {
        unneeded += mute || !session.frames.awaitsReply() ? 1 : 0;
        if (unneeded > SECONDS_TO_EXIT * TICKS_PER_SECOND
            || ++waited > SECONDS_TO_ANSWER * TICKS_PER_SECOND) {
          notes.accept("the server did not exit when the connection ended, and is being stopped");
          return false;
        }
      }
    }
    return false;
  }

  /** A slow client is waited for. A process that merely holds the pipe open is not. */
  private void awaitLastReplies() throws InterruptedException {
    int idle = 0;
    while (idle < SECONDS_TO_DRAIN * TICKS_PER_SECOND
        && !repliesEnded.await(TICK_MILLIS, TimeUnit.MILLISECONDS)) {
      idle = isRelaying() ? 0 : idle + 1;
    }
  }

  private boolean isRelaying() {
    return !failed.get() && (passingLongReply || !replies.isEmpty());
  }

  private void pumpRequests(OutputStream toServer) {
    LineSplitter lines = new LineSplitter(fromClient);
    try (toServer) {
      while (lines.hasNext()) {
        byte[] line = lines.next();
        if (line == null) {
          refuseLongRequest(lines);
        } else {
          byte[] frame = LineSplitter.withoutEnding(line);
          requests.submit(line.length, Frames.subjects(frame), () -> admit(frame, line, toServer));
        }
      }
      requests.drain();
    } catch (IOException ignored) {
      // A broken input ends like any other, and so does a server that has closed its own.
    } catch (RuntimeException | Error e) {
      fail(e);
    } finally {
      clientGone = true;
    }
  }

  private Runnable admit(byte[] frame, byte[] line, OutputStream toServer) {
    Admission admission = session.frames.fromClient(frame);
    if (!admission.isForwarded()) {
      return () -> admission.reply().ifPresent(this::sendRefusal);
    }
    return () -> {
      try {
        toServer.write(line);
        toServer.flush();
      } catch (IOException ignored) {
        // The server is ending. Its calls are recorded as unknown when its last reply has passed.
      }
    };
  }

  private void refuseLongRequest(LineSplitter lines) throws IOException {
    notes.accept("refused a request of more than " + (FRAME_BYTES >> 20) + " MiB");
    try (InputStream line = lines.longLine()) {
      Frames.refuseTooLarge(line).reply().ifPresent(this::sendRefusal);
    }
  }

  private void pumpReplies(InputStream fromServer) {
    LineSplitter lines = new LineSplitter(fromServer);
    try {
      while (lines.hasNext()) {
        byte[] line = lines.next();
        if (line == null) {
          passLongReply(lines);
        } else {
          byte[] frame = LineSplitter.withoutEnding(line);
          replies.submit(line.length, Frames.subjects(frame), () -> observe(frame, line));
        }
      }
    } catch (IOException ignored) {
      // Java closes the pipe of a process that has ended.
    } catch (RuntimeException | Error e) {
      fail(e);
    } finally {
      replies.drain();
      repliesEnded.countDown();
    }
  }

  private Runnable observe(byte[] frame, byte[] line) {
    session.frames.fromServer(frame);
    return () -> send(line);
  }

  private void passLongReply(LineSplitter lines) throws IOException {
    notes.accept("passed on a reply of more than " + (FRAME_BYTES >> 20) + " MiB, unread");
    passingLongReply = true;
    replies.drain();
    synchronized (writingToClient) {
      try (InputStream line = lines.longLine()) {
        byte[] piece;
        do {
          piece = line.readNBytes(1 << 16);
          send(piece);
        } while (piece.length > 0);
      } finally {
        passingLongReply = false;
      }
    }
  }

  private void sendRefusal(byte[] reply) {
    byte[] line = Arrays.copyOf(reply, reply.length + 1);
    line[reply.length] = '\n';
    send(line);
  }

  private void send(byte[] bytes) {
    synchronized (writingToClient) {
      try {
        // From then on calls are recorded as unknown, so the client must not learn more of them.
        if (!finished) {
          toClient.write(bytes);
          toClient.flush();
        }
      } catch (IOException e) {
        clientGone = true; // The replies that still come are recorded all the same.
      }
    }
  }

  private void fail(Throwable fault) {
    if (failed.compareAndSet(false, true)) {
      notes.accept("the gateway cannot go on: " + fault.getClass().getSimpleName());
    }
  }
}
