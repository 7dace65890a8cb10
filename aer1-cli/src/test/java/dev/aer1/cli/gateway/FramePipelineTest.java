package dev.aer1.cli.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FramePipelineTest {
  private final List<Object> seen = new CopyOnWriteArrayList<>();
  private final FramePipeline pipeline = new FramePipeline(seen::add);

  @Test
  void recordsFramesSideBySideAndPassesThemOnInOrder() {
    Phaser together = new Phaser(16);
    List<Integer> ids = IntStream.range(0, 16).boxed().toList();
    for (int id : ids) {
      pipeline.submit(
          1,
          Set.of(id),
          () -> {
            together.arriveAndAwaitAdvance();
            return () -> seen.add(id);
          });
    }
    pipeline.drain();
    assertThat(seen).isEqualTo(ids);
  }

  @Test
  void recordsFramesAboutOneRequestInOrder() {
    List<Integer> ids = IntStream.range(0, 2_000).boxed().toList();
    for (int id : ids) {
      pipeline.submit(
          1,
          Set.of("same"),
          () -> {
            seen.add(id);
            return () -> {};
          });
    }
    pipeline.drain();
    assertThat(seen).isEqualTo(ids);
  }

  @Test
  void passesNothingOnAfterAFault() {
    RuntimeException fault = new IllegalStateException();
    pipeline.submit(
        1,
        Set.of(),
        () -> {
          throw fault;
        });
    pipeline.submit(1, Set.of(), () -> () -> seen.add("passed on"));
    pipeline.drain();
    assertThat(seen).containsOnly(fault);
  }
}
