package dev.aer1.benchmarks.harness;

import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a row measures with: clocks, races, folders and programs. */
public final class Lab {
  /** The length of a looping contender's turn. */
  public static final Duration TURN = Duration.ofMillis(50);

  private static final int ROUNDS = 21;
  private static final int QUIET_ROUNDS = 5;
  private static final long QUIET_COMPILER_MILLIS = 5;

  @SuppressWarnings("UnusedVariable") // Results escape here, so that the JIT cannot drop the work.
  private static volatile @Nullable Object sink;

  private final Path root;
  private final @Nullable Path publicData;
  private final LongSupplier clock;
  private final Duration longestWarmUp;

  /** With {@code cpu}, loops count their thread's CPU time, which a busy machine disturbs less. */
  public Lab(Path root, @Nullable Path publicData, boolean cpu) {
    this.root = root;
    this.publicData = publicData;
    this.clock =
        cpu ? ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime : System::nanoTime;
    this.longestWarmUp = Duration.ofSeconds(cpu ? 90 : 15);
  }

  /** Work on one input. */
  @FunctionalInterface
  public interface Operation<T> {
    @Nullable Object run(T input) throws Exception;
  }

  static void consume(@Nullable Object result) {
    sink = result;
  }

  /** Returns a contender that goes through all the inputs, again and again until its turn is up. */
  public <T> Contender loop(List<T> inputs, Operation<T> operation) {
    return () -> {
      long start = clock.getAsLong();
      long count = 0;
      long elapsed;
      do {
        for (T input : inputs) {
          consume(operation.run(input));
        }
        count += inputs.size();
        elapsed = clock.getAsLong() - start;
      } while (elapsed < TURN.toNanos());
      return (double) elapsed / count;
    };
  }

  /** Races ours, and a baseline if one is given, in short turns, once the JIT has gone quiet. */
  public Timing race(Contender ours, Contender... baseline) throws Exception {
    return race(longestWarmUp, ours, baseline);
  }

  /** As the other, with another limit on the wait for the JIT. */
  public Timing race(Duration warmUp, Contender ours, Contender... baseline) throws Exception {
    CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
    long deadline = System.nanoTime() + warmUp.toNanos();
    for (int quiet = 0; quiet < QUIET_ROUNDS && deadline - System.nanoTime() > 0; ) {
      long before = jit.getTotalCompilationTime();
      rounds(1, ours, baseline);
      quiet = jit.getTotalCompilationTime() - before <= QUIET_COMPILER_MILLIS ? quiet + 1 : 0;
    }
    return rounds(ROUNDS, ours, baseline);
  }

  /**
   * Races with no warm-up, for long turns and whole processes. The sides take turns to go first.
   */
  public Timing rounds(int count, Contender ours, Contender... baseline) throws Exception {
    List<Double> our = new ArrayList<>();
    List<Double> their = new ArrayList<>();
    for (int round = 0; round < count; round++) {
      if (round % 2 == 0) {
        our.add(ours.turn());
      }
      for (Contender other : baseline) {
        their.add(other.turn());
      }
      if (round % 2 == 1) {
        our.add(ours.turn());
      }
    }
    return new Timing(our, their);
  }

  /** Returns the project's folder. */
  public Path root() {
    return root;
  }

  /** Returns a folder under {@code benchmarks/target} that lasts until {@code mvn clean}. */
  public Path folder(String name) throws IOException {
    return Files.createDirectories(root.resolve("benchmarks/target/lab").resolve(name));
  }

  /** Returns a new, empty folder, which the next run removes. */
  public Path scratch() throws IOException {
    return Files.createTempDirectory(folder("scratch"), "");
  }

  /** Removes what earlier runs left in their scratch folders. */
  public void clearScratch() throws IOException {
    try (Stream<Path> paths = Files.walk(folder("scratch"))) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }

  /** Returns a file of the public data. Without that folder, the row is not run. */
  public Path publicData(String name) {
    if (publicData == null) {
      throw new Unavailable("needs --public-data");
    }
    return publicData.resolve(name);
  }

  /** Returns the {@code aer1} command, through the launcher that users run. */
  public Program aer1(Object... arguments) {
    return Program.of(root.resolve("aer1")).with(arguments);
  }
}
