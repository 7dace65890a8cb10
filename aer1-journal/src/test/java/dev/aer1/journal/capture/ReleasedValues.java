package dev.aer1.journal.capture;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The values that version 0.1.0 committed to in {@code commitments-0.1.0.jsonl}, in order. */
final class ReleasedValues {
  private ReleasedValues() {}

  enum State {
    OPEN
  }

  record Line(String sku, int count, float weight, BigDecimal price, Optional<State> state) {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Annotated(
      @JsonProperty("order_id") String id,
      @JsonIgnore String note,
      @JsonFormat(pattern = "dd.MM.yyyy") LocalDate day,
      String absent) {}

  public static final class Bean {
    private final String url = "https://example.org/";
    private final boolean active = true;

    public String getURL() {
      return url;
    }

    public boolean isActive() {
      return active;
    }
  }

  public static final class Computing {
    public int getTotal() {
      return 6 * 7;
    }
  }

  /** Capture reads all but the last of these as the canonicalizer does. */
  static List<Object> all() {
    return List.of(
        "1234",
        Map.of("rows", List.of(1, 2.5, true), 7, 'c'),
        new Line("a", 2, 0.1f, new BigDecimal("19.90"), Optional.of(State.OPEN)),
        new Annotated("o1", "x", LocalDate.of(2020, 1, 2), null),
        new Bean(),
        List.of(
            Instant.ofEpochSecond(0, 1000),
            LocalDateTime.of(2020, 1, 2, 3, 4),
            ZonedDateTime.parse("2020-01-02T03:04:05+01:00[Europe/Paris]"),
            Duration.ofMinutes(90),
            new Timestamp(1234),
            new UUID(0, 1),
            URI.create("urn:a"),
            Path.of("a.txt"),
            Locale.UK,
            Currency.getInstance("EUR"),
            new int[] {1}),
        new IllegalStateException("no"),
        new Computing());
  }
}
