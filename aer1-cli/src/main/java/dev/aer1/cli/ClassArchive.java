package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.aer1.canonical.Sha256;
import dev.aer1.journal.Journal;
import dev.aer1.verify.io.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A class-data archive of this jar, which about halves the time of a short command. The JVM passes
 * over an archive that is missing or stale, so no failure here is worth a message.
 */
public final class ClassArchive {
  /** Names the archive that this process is to keep fresh. The launcher and the hook set it. */
  private static final String PROPERTY = "aer1.archive";

  private static final int PATIENCE_SECONDS = 120;

  private final Path file;

  private ClassArchive(Path file) {
    this.file = file.toAbsolutePath();
  }

  /** Returns the archive for hooks. Each pair of a JVM and a jar has its own. */
  public static ClassArchive ofHooks() {
    String pair = Sha256.hex((java() + "\0" + jar()).getBytes(UTF_8)).substring(0, 16);
    return new ClassArchive(
        Journal.defaultKeyFile().resolveSibling("cache").resolve("hook-" + pair + ".jsa"));
  }

  /** Makes this process's archive afresh, if the JVM could not use it. */
  static void renewIfUnused() {
    String name = System.getProperty(PROPERTY, "");
    // A JVM that refuses the archive it was given shares no classes at all.
    boolean sharing = System.getProperty("java.vm.info", "").contains("sharing");
    if (!name.isEmpty() && !(sharing && new File(name).exists())) {
      new ClassArchive(Path.of(name)).make();
    }
  }

  static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  /** Returns the words that start this jar with the archive, up to the command's name. */
  public List<String> launch(String... options) {
    List<String> words = new ArrayList<>(List.of(java()));
    words.addAll(List.of(options));
    words.addAll(List.of("-XX:SharedArchiveFile=" + file, "-D" + PROPERTY + "=" + file));
    // With -jar, the JVM would index the whole jar only to find the main class.
    words.addAll(List.of("-cp", jar(), Main.class.getName()));
    return words;
  }

  /**
   * Makes the archive, unless another process is doing so or it was already tried with nothing
   * changed since. So a JVM that cannot write one costs a single attempt.
   */
  public void make() {
    try {
      Path folder = sibling(".d");
      PrivateFiles.createDirectories(folder);
      try (FileChannel tried = PrivateFiles.open(sibling(".tried"), CREATE, READ, WRITE)) {
        if (tried.tryLock() != null
            && !Arrays.equals(Channels.newInputStream(tried).readAllBytes(), circumstances())) {
          // A folder for each attempt, as the child of a killed one may still be writing.
          dump(Files.createTempDirectory(folder, ""));
          tried.truncate(0).write(ByteBuffer.wrap(circumstances()));
          empty(folder);
        }
      }
    } catch (IOException | UncheckedIOException ignored) {
      // Commands start more slowly, and that is all.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private byte[] circumstances() {
    StringBuilder text = new StringBuilder(System.getProperty("java.vm.version"));
    for (File part : List.of(new File(java()), new File(jar()), file.toFile())) {
      text.append("\n" + part.length() + " " + part.lastModified());
    }
    return text.toString().getBytes(UTF_8);
  }

  private void dump(Path folder) throws IOException, InterruptedException {
    if (runJava(folder, "-XX:DumpLoadedClassList=classes", TrainingRun.class.getName())
        && runJava(
            folder,
            "-Xshare:dump",
            "-XX:SharedClassListFile=classes",
            "-XX:SharedArchiveFile=draft")) {
      Path draft = folder.resolve("draft");
      draft.toFile().setWritable(true);
      try (FileChannel written = FileChannel.open(draft, WRITE)) {
        written.force(true); // The JVM does not check an archive's content.
      }
      Files.move(draft, file, ATOMIC_MOVE);
    }
  }

  private static boolean runJava(Path folder, String... arguments)
      throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(java(), "-XX:TieredStopAtLevel=1", "-cp", jar())
            .directory(folder.toFile())
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD);
    builder.command().addAll(List.of(arguments));
    builder.environment().keySet().removeIf(name -> name.matches("AER1_.*|.*JAVA.*_OPTIONS"));
    Process process = builder.start();
    try {
      return process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS) && process.exitValue() == 0;
    } finally {
      process.destroyForcibly();
    }
  }

  private static void empty(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      paths.skip(1).sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    }
  }

  private Path sibling(String suffix) {
    return Path.of(file + suffix);
  }

  private static String jar() {
    return new File(System.getProperty("java.class.path")).getAbsolutePath();
  }
}
