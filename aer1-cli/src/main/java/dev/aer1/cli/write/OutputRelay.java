package dev.aer1.cli.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.Sha256;
import dev.aer1.cli.process.Subprocess;
import dev.aer1.journal.Withheld;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.charset.CharacterCodingException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Passes one output of a process on as it comes, and remembers it in bounded memory. */
public final class OutputRelay {
  /** The most bytes of one output that a receipt holds. */
  public static final int KEPT_BYTES = 256 << 10;

  private static final int TICK_MILLIS = 100;
  private static final int IDLE_TICKS = 10;

  /** More than a pipe can hold, so what comes later is not from a process that has ended. */
  private static final int LATE_BYTES = 2 << 20;

  private final InputStream from;
  private final OutputStream to;
  private final Thread thread = new Thread(this::pump, "aer1-relay");
  private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
  private final MessageDigest digest = Sha256.newDigest();
  private long size;
  private volatile boolean reading;
  private volatile boolean complete;
  private volatile @Nullable IOException fault;

  private OutputRelay(InputStream from, OutputStream to) {
    this.from = from;
    this.to = to;
  }

  static OutputRelay start(InputStream from, OutputStream to) {
    OutputRelay relay = new OutputRelay(from, to);
    relay.thread.setDaemon(true);
    relay.thread.start();
    return relay;
  }

  /**
   * Waits for the rest, once the process has ended. A slow reader is waited for without bound. A
   * background process that holds the pipe is not, and what it writes later goes unrecorded.
   */
  void finish(Subprocess process, int descriptor) throws InterruptedException {
    long limit = size() + LATE_BYTES;
    for (int idle = 0; thread.isAlive() && idle < IDLE_TICKS && size() < limit; ) {
      thread.join(TICK_MILLIS);
      idle += reading ? 1 : 0;
    }
    try {
      if (thread.isAlive()) {
        process.handOver(descriptor, thread);
      }
    } catch (IOException ignored) {
      // The pipe has just ended, or there is no shell. The command's own output has passed.
    }
  }

  /** Tells whether the output was passed on to its end. */
  boolean isComplete() {
    return complete;
  }

  Optional<IOException> fault() {
    return Optional.ofNullable(fault);
  }

  /**
   * Returns what to record. A long output keeps no beginning, because a secret that is cut in two
   * escapes redaction, and its hash is withheld, because a bare hash lets anyone test a guess.
   */
  synchronized Object recorded() {
    if (size > KEPT_BYTES) {
      return Map.of("size", size, "sha256", Withheld.of(HexFormat.of().formatHex(digest.digest())));
    }
    byte[] bytes = kept.toByteArray();
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException binary) {
      return bytes;
    }
  }

  // Closing the pipe after a failed write lets the process see what it would have without us.
  private void pump() {
    byte[] buffer = new byte[1 << 16];
    try (from) {
      for (int count = read(buffer); count >= 0; count = read(buffer)) {
        remember(buffer, count);
        to.write(buffer, 0, count);
      }
      complete = true;
    } catch (ClosedChannelException ignored) {
      // The pipe was handed over.
    } catch (IOException e) {
      fault = e;
    }
  }

  private int read(byte[] buffer) throws IOException {
    reading = true;
    int count = from.read(buffer);
    reading = false;
    return count;
  }

  private synchronized void remember(byte[] buffer, int count) {
    digest.update(buffer, 0, count);
    size += count;
    if (size <= KEPT_BYTES) {
      kept.write(buffer, 0, count);
    }
  }

  private synchronized long size() {
    return size;
  }
}
