package dev.aer1.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.cli.shell.Terminal.Style;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.TimeUnit;

/** Draws a bar on a terminal during long work. Nothing else may be printed until it is closed. */
public final class Progress implements AutoCloseable {
  private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(700);
  private static final long FRAME_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
  private static final long QUICK_BYTES = 16 << 20;
  private static final int CELLS = 30;
  private static final String WIPE = "\r\033[K";

  private final Shell shell;
  private final long size;
  private long nextFrame = System.nanoTime() + QUIET_NANOS;
  private long position;
  private boolean drawn;
  private boolean closed;

  public Progress(Shell shell, long size) {
    this.shell = shell;
    this.size = size;
  }

  /** Tells whether work on so many bytes could be worth a bar. */
  public static boolean isWanted(Shell shell, long size) {
    return size > QUICK_BYTES && shell.terminal().interactive();
  }

  /** Returns a stream whose reading moves the bar. */
  public InputStream watch(InputStream watched) {
    if (closed || !isWanted(shell, size)) {
      return watched;
    }
    return new FilterInputStream(watched) {
      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = in.read(bytes, offset, length);
        position += Math.max(count, 0);
        show(position, size);
        return count;
      }
    };
  }

  @Override
  public void close() {
    closed = true;
    if (drawn) {
      draw(WIPE);
    }
  }

  /** Moves the bar, for work that is not counted in bytes. With a total of 0, it only counts. */
  public void show(long done, long total) {
    long now = System.nanoTime();
    if (now - nextFrame >= 0 && !closed && shell.terminal().interactive()) {
      nextFrame = now + FRAME_NANOS;
      drawn = true;
      draw(WIPE + (total == 0 ? "verifying " + done : bar(Math.min(1, (double) done / total))));
    }
  }

  private String bar(double done) {
    int full = (int) (done * CELLS);
    return "verifying "
        + shell.terminal().paint(Style.GOOD, "━".repeat(full))
        + shell.terminal().paint(Style.DIM, "─".repeat(CELLS - full))
        + Text.padLeft((int) (done * 100) + "%", 5);
  }

  private void draw(String text) {
    try {
      shell.unbufferedOut().write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw Failure.ofOutput(e);
    }
  }
}
