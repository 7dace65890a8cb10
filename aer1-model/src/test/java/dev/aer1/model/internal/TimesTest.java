package dev.aer1.model.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TimesTest {
  @Test
  void aTimeIsPrintedAndReadAsInstantDoes() {
    Random random = new Random(13);
    for (long unit : new long[] {1, 1000, 60_000}) {
      for (int i = 0; i < 1000; i++) {
        long millis = random.nextLong(-1L << 46, 1L << 48);
        Instant time = Instant.ofEpochMilli(millis - millis % unit);

        assertThat(Times.print(time)).isEqualTo(time.toString());
        assertThat(Times.parse(time.toString())).isEqualTo(time);
      }
    }
  }
}
