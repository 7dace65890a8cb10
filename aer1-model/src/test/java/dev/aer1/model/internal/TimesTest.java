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
        long millis = random.nextLong(-1L << 45, 1L << 47);
        Instant time = Instant.ofEpochMilli(millis - millis % unit);

        assertThat(Times.print(time)).isEqualTo(time.toString());
        assertThat(Times.created(time.toString())).isEqualTo(time);
      }
    }
  }

  @Test
  void readsWhatAer1AllowsAndInstantRefuses() {
    assertThat(Times.created("2027-01-04T23:59:00.1234567891234+23:59"))
        .isEqualTo("2027-01-04T00:00:00.123456789Z");
    assertThat(Times.created("2027-01-04T00:00:00-19:30")).isEqualTo("2027-01-04T19:30:00Z");
  }
}
