package dev.aer1.canonical.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SurrogatesTest {
  @Test
  void onlyASurrogateWithoutItsOtherHalfIsLone() {
    assertThat(List.of("\ud83d", "a\ude00", "\ude00\ud83d", "\ud83d\ud83d\ude00"))
        .allMatch(Surrogates::hasLone);
    assertThat(List.of("", "a\ud83d\ude00\ud83d\ude00")).noneMatch(Surrogates::hasLone);
  }
}
