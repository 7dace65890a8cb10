package dev.aer1.cli.process;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.Collection;
import java.util.Map;

/**
 * A pipe to or from a process, on Linux. Java closes the pipes of a {@link Process} when that ends,
 * which breaks them for the background processes that share them. This one stays open.
 */
final class LastingPipe {
  private final Pipe pipe;
  private final String name;

  LastingPipe() throws IOException {
    Collection<String> before = ProcFs.descriptors(ProcFs.SELF).values();
    pipe = Pipe.open();
    name =
        ProcFs.descriptors(ProcFs.SELF).values().stream()
            .filter(target -> target.startsWith("pipe:") && !before.contains(target))
            .findFirst()
            .orElseThrow(() -> new IOException("a new pipe is not listed in /proc"));
  }

  String name() {
    return name;
  }

  /** Returns a path by which either end can be opened. */
  File file() throws IOException {
    for (Map.Entry<Integer, String> open : ProcFs.descriptors(ProcFs.SELF).entrySet()) {
      if (open.getValue().equals(name)) {
        return new File("/proc/self/fd/" + open.getKey());
      }
    }
    throw new IOException("the pipe is closed");
  }

  /** Keeps only the reading end. */
  InputStream reader() throws IOException {
    pipe.sink().close();
    return Channels.newInputStream(pipe.source());
  }

  /** Keeps only the writing end. */
  OutputStream writer() throws IOException {
    OutputStream writer = new FileOutputStream(file());
    pipe.sink().close();
    pipe.source().close();
    return writer;
  }

  /** Stops the thread that reads, and has {@code cat} copy the rest to descriptor 1 or 2. */
  void handOver(Thread reader, int descriptor) throws IOException, InterruptedException {
    InputStream keepsItOpen = new FileInputStream(file());
    try (keepsItOpen) {
      pipe.source().close();
      reader.join();
      Sh.deaf("PATH=$PATH:/usr/bin:/bin; exec cat >&" + descriptor)
          .redirectInput(file())
          .redirectOutput(descriptor == 1 ? Redirect.INHERIT : Redirect.DISCARD)
          .redirectError(descriptor == 2 ? Redirect.INHERIT : Redirect.DISCARD)
          .start();
    }
  }
}
