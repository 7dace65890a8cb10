package dev.aer1.cli.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** What Linux tells of processes. Elsewhere, and of a process that has gone, it tells nothing. */
final class ProcFs {
  static final long SELF = ProcessHandle.current().pid();
  static final boolean AVAILABLE = new File("/proc/" + SELF + "/fd/1").exists();

  private ProcFs() {}

  /** A process's state, its process group, and its start in clock ticks since the boot. */
  record Status(boolean zombie, long group, long started) {}

  static Optional<Status> status(long pid) {
    String line = read(pid, "stat");
    // The fields follow the program's name, which may hold anything.
    String[] fields = line.substring(line.lastIndexOf(')') + 1).strip().split(" ", -1);
    return fields.length < 20
        ? Optional.empty()
        : Optional.of(
            new Status(
                fields[0].equals("Z"), Long.parseLong(fields[2]), Long.parseLong(fields[19])));
  }

  /** Returns what each open descriptor stands for: a path, or a name such as {@code pipe:[7]}. */
  static Map<Integer, String> descriptors(long pid) {
    Map<Integer, String> targets = new TreeMap<>();
    File folder = new File("/proc/" + pid + "/fd");
    for (String number : Objects.requireNonNullElse(folder.list(), new String[0])) {
      try {
        Path target = Files.readSymbolicLink(folder.toPath().resolve(number));
        targets.put(Integer.valueOf(number), target.toString());
      } catch (IOException ignored) {
        // It was closed meanwhile.
      }
    }
    return targets;
  }

  /** Returns the processes, younger than this one, that have a pipe open. */
  static List<ProcessHandle> holders(String pipe) {
    long since = status(SELF).map(Status::started).orElse(Long.MAX_VALUE);
    return ProcessHandle.allProcesses()
        .filter(other -> other.pid() != SELF)
        .filter(other -> status(other.pid()).filter(it -> it.started() >= since).isPresent())
        .filter(other -> descriptors(other.pid()).containsValue(pipe))
        .toList();
  }

  /** Returns a file's bytes, each as one character. */
  static String read(long pid, String name) {
    try (InputStream in = new FileInputStream("/proc/" + pid + "/" + name)) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }
}
