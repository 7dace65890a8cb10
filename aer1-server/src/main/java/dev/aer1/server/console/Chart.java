package dev.aer1.server.console;

import static dev.aer1.model.display.Wording.digits;
import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Counts calls, and draws them over time as stacked bars. Used once. */
final class Chart {
  private static final int FEWEST_BARS = 24;
  private static final int MOST_BARS = 92;
  private static final int MOST_TICKS = 8;

  /** In percent of the height. One unknown outcome among thousands of calls must still show. */
  private static final double THINNEST = 1.5;

  private enum Unit {
    HOUR(ChronoUnit.HOURS, "EEE HH:mm", "d MMM uuuu, HH:mm"),
    DAY(ChronoUnit.DAYS, "d MMM", "EEE d MMM uuuu"),
    WEEK(ChronoUnit.WEEKS, "d MMM", "'Week of' d MMM uuuu"),
    MONTH(ChronoUnit.MONTHS, "MMM uuuu", "MMMM uuuu"),
    YEAR(ChronoUnit.YEARS, "uuuu", "uuuu");

    final ChronoUnit length;
    final DateTimeFormatter tick;
    final DateTimeFormatter period;

    Unit(ChronoUnit length, String tick, String period) {
      this.length = length;
      this.tick = PageText.format(tick);
      this.period = PageText.format(period);
    }

    LocalDateTime startOf(LocalDateTime hour) {
      LocalDateTime day = hour.truncatedTo(ChronoUnit.DAYS);
      return switch (this) {
        case HOUR -> hour;
        case DAY -> day;
        case WEEK -> day.with(DayOfWeek.MONDAY);
        case MONTH -> day.withDayOfMonth(1);
        case YEAR -> day.withDayOfYear(1);
      };
    }
  }

  private final NavigableMap<LocalDateTime, Map<ShownOutcome, Long>> hours = new TreeMap<>();
  private final Map<ShownOutcome, Long> totals = new EnumMap<>(ShownOutcome.class);

  void add(Instant time, ShownOutcome outcome, long calls) {
    if (calls == 0) {
      return;
    }
    LocalDateTime hour = LocalDateTime.ofInstant(time, UTC).truncatedTo(ChronoUnit.HOURS);
    hours
        .computeIfAbsent(hour, absent -> new EnumMap<>(ShownOutcome.class))
        .merge(outcome, calls, Long::sum);
    totals.merge(outcome, calls, Long::sum);
  }

  long total() {
    return sum(totals);
  }

  /** Each count and each bar leads to its calls, within the filter. There must be a call. */
  Model draw(Links links, ListFilter filter) {
    Unit unit = unit();
    NavigableMap<LocalDateTime, Map<ShownOutcome, Long>> periods = periods(unit, filter);
    long top = roundUp(periods.values().stream().mapToLong(Chart::sum).max().orElse(0));
    int apart = (periods.size() + MOST_TICKS - 1) / MOST_TICKS;
    int tickEvery = unit == Unit.DAY && apart > 3 ? (apart + 6) / 7 * 7 : apart;
    double span = 100.0 / periods.size();
    List<Model> bars = new ArrayList<>();
    periods.forEach(
        (start, counts) -> {
          int fromTick = bars.size() - tickEvery / 2;
          // A label at the very end would be cut off.
          boolean ticked = fromTick % tickEvery == 0 && (bars.size() + 0.5) * span < 95;
          bars.add(
              bar(counts, bars.size() * span, span, top)
                  .with("url", links.calls(filter.within(start, start.plus(1, unit.length))))
                  .with("period", unit.period.format(start))
                  .with("tick", ticked ? unit.tick.format(start) : "")
                  .with("minor", fromTick % (2 * tickEvery) != 0));
        });
    return new Model()
        .with("url", links.calls(filter))
        .with("total", digits(total()))
        .with("totalName", filter.isEmpty() ? "All calls" : "Matching calls")
        .with("totals", totals.keySet().stream().map(each -> total(each, links, filter)).toList())
        .with("unit", unit.name().toLowerCase(Locale.ROOT))
        .with("range", PageText.days(hours.firstKey(), hours.lastKey()))
        .with("grid", Stream.of(0L, top / 2, top).map(count -> gridLine(count, top)).toList())
        .with("bars", bars);
  }

  private Unit unit() {
    return Stream.of(Unit.values())
        .filter(
            unit ->
                unit.length.between(unit.startOf(hours.firstKey()), hours.lastKey()) < MOST_BARS)
        .findFirst()
        .orElse(Unit.YEAR);
  }

  /** Quiet periods get their place too, but none from before the filter's start. */
  private NavigableMap<LocalDateTime, Map<ShownOutcome, Long>> periods(
      Unit unit, ListFilter filter) {
    NavigableMap<LocalDateTime, Map<ShownOutcome, Long>> periods = new TreeMap<>();
    LocalDateTime first = unit.startOf(hours.firstKey());
    for (LocalDateTime start = unit.startOf(hours.lastKey());
        !start.isBefore(first)
            || (unit == Unit.HOUR
                && periods.size() < FEWEST_BARS
                && !start.toInstant(UTC).isBefore(filter.since()));
        start = start.minus(1, unit.length)) {
      Map<ShownOutcome, Long> counts = new EnumMap<>(ShownOutcome.class);
      for (Map<ShownOutcome, Long> hour :
          hours.subMap(start, start.plus(1, unit.length)).values()) {
        hour.forEach((outcome, calls) -> counts.merge(outcome, calls, Long::sum));
      }
      periods.put(start, counts);
    }
    return periods;
  }

  /** What went wrong lies on the axis, where one bar can be compared with the next. */
  private Model bar(Map<ShownOutcome, Long> counts, double left, double span, long top) {
    double width = Math.min(span * 0.72, 4);
    List<ShownOutcome> order = new ArrayList<>(counts.keySet());
    if (order.remove(ShownOutcome.SUCCEEDED)) {
      order.add(ShownOutcome.SUCCEEDED);
    }
    List<Model> stack = new ArrayList<>();
    double reached = 0;
    long calls = 0;
    for (ShownOutcome outcome : order) {
      calls += counts.getOrDefault(outcome, 0L);
      double height = Math.max(THINNEST, 100.0 * calls / top - reached);
      reached += height;
      stack.add(
          new Model()
              .with("ending", outcome.word())
              .with("x", percent(left + (span - width) / 2))
              .with("y", percent(100 - reached))
              .with("width", percent(width))
              .with("height", percent(height)));
    }
    String summary =
        counts.entrySet().stream()
            .map(count -> count.getKey().counted(count.getValue()))
            .collect(joining(", "));
    return new Model()
        .with("left", percent(left))
        .with("span", percent(span))
        .with("middle", percent(left + span / 2))
        .with("stack", stack)
        .with("summary", summary.isEmpty() ? "no calls" : summary)
        .with(
            "counts",
            totals.keySet().stream().map(each -> digits(counts.getOrDefault(each, 0L))).toList());
  }

  private Model total(ShownOutcome outcome, Links links, ListFilter filter) {
    boolean findable = outcome != ShownOutcome.ABSENT;
    return new Model()
        .with("ending", outcome.word())
        .with("name", PageText.capitalized(outcome.label()))
        .with("count", digits(totals.getOrDefault(outcome, 0L)))
        .with("url", findable ? links.calls(filter.with(ListFilter.OUTCOME, outcome.word())) : "");
  }

  private static Model gridLine(long count, long top) {
    return new Model().with("y", percent(100 - 100.0 * count / top)).with("count", digits(count));
  }

  /** Returns a round number whose half is one too. */
  private static long roundUp(long count) {
    for (long scale = 1; ; scale *= 10) {
      for (long step : new long[] {2, 4, 6, 8, 10, 12, 16, 20, 24, 30, 40, 50}) {
        if (step * scale >= count) {
          return step * scale;
        }
      }
    }
  }

  private static long sum(Map<ShownOutcome, Long> counts) {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }

  private static String percent(double share) {
    return Math.round(share * 100) / 100.0 + "%";
  }
}
