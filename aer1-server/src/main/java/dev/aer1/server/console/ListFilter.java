package dev.aer1.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;

import dev.aer1.journal.store.FileNames;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.model.Outcome;
import dev.aer1.search.CallQuery;
import dev.aer1.server.http.Exchange;
import java.net.URLEncoder;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a list is narrowed to, as its URL's query says. A method that reads a bad value throws
 * {@link IllegalArgumentException} with a message for the reader. Immutable.
 */
final class ListFilter {
  static final String WORDS = "q";
  static final String TOOL = "tool";
  static final String OUTCOME = "outcome";
  static final String BADGE = "badge";
  static final String STATE = "state";
  static final String LABEL = "label";
  static final String FROM = "from";
  static final String TO = "to";
  static final String AFTER = "after";

  static final List<String> OF_CALLS = List.of(WORDS, TOOL, OUTCOME, BADGE, LABEL, FROM, TO);
  static final List<String> OF_JOBS = List.of(STATE, LABEL, FROM, TO);

  static final ListFilter NONE = new ListFilter(Map.of());
  static final ListFilter UNKNOWN = NONE.with(OUTCOME, Outcome.UNKNOWN.word());

  /** Any other word that begins with a slash is more likely a file's path. */
  private static final Pattern COMPARISON =
      Pattern.compile(
          "(?<!\\S)(/(?:inputs|outputs|error|attributes)[^\\s=<>!]*+)"
              + " *+(!=|[<>]=?+|=) *+(\"[^\"]*+\"|\\S++)");

  private final Map<String, String> values;

  private ListFilter(Map<String, String> values) {
    this.values = values;
  }

  static ListFilter of(Exchange exchange, List<String> names) {
    ListFilter filter = NONE;
    for (String name : names) {
      filter = filter.with(name, exchange.query(name).orElse("").strip());
    }
    return filter;
  }

  String get(String name) {
    return values.getOrDefault(name, "");
  }

  boolean isEmpty() {
    return values.isEmpty();
  }

  /** Returns a copy with another value, or with no text a copy without one. */
  ListFilter with(String name, String value) {
    Map<String, String> changed = new LinkedHashMap<>(values);
    changed.compute(name, (same, before) -> value.isEmpty() ? null : value);
    return new ListFilter(changed);
  }

  /** Returns a copy for as much of a period as lies in its own. */
  ListFilter within(LocalDateTime start, LocalDateTime end) {
    boolean days =
        start.toLocalTime().equals(LocalTime.MIN) && end.toLocalTime().equals(LocalTime.MIN);
    String first = days ? start.toLocalDate().toString() : start.toString();
    String last = days ? end.toLocalDate().minusDays(1).toString() : end.toString();
    return with(FROM, start.toInstant(UTC).isAfter(since()) ? first : get(FROM))
        .with(TO, end.toInstant(UTC).isBefore(until()) ? last : get(TO));
  }

  String query() {
    return values.entrySet().stream()
        .map(value -> value.getKey() + "=" + URLEncoder.encode(value.getValue(), UTF_8))
        .collect(joining("&", isEmpty() ? "" : "?", ""));
  }

  List<Model> hiddenFields(Predicate<String> wanted) {
    return values.keySet().stream()
        .filter(wanted)
        .map(name -> new Model().with("name", name).with("value", get(name)))
        .toList();
  }

  Instant since() {
    return get(FROM).isEmpty() ? Instant.MIN : time(get(FROM), 0);
  }

  /** A reader who asks for calls up to a day means that day too. */
  Instant until() {
    return get(TO).isEmpty() ? Instant.MAX : time(get(TO), 1);
  }

  /** Returns what was typed into the search box, less its comparisons. */
  String words() {
    return COMPARISON.matcher(get(WORDS)).replaceAll("").strip();
  }

  CallQuery calls() {
    requirePeriod();
    CallQuery query = CallQuery.ALL.text(words());
    for (Matcher each = COMPARISON.matcher(get(WORDS)); each.find(); ) {
      query = query.where(each.group(1) + each.group(2) + each.group(3));
    }
    for (Map.Entry<String, String> filter : values.entrySet()) {
      String value = filter.getValue();
      query =
          switch (filter.getKey()) {
            case TOOL -> query.tool(value);
            case OUTCOME -> query.outcome(outcome(value));
            case BADGE -> query.badge(value);
            case LABEL -> query.label(label().getKey(), label().getValue());
            case FROM -> query.since(since());
            case TO -> query.until(until());
            case AFTER -> query.after(value);
            default -> query;
          };
    }
    return query;
  }

  JobQuery jobs(int limit) {
    requirePeriod();
    JobQuery query = JobQuery.newest(limit).active(since(), until());
    for (Map.Entry<String, String> filter : values.entrySet()) {
      String value = filter.getValue();
      query =
          switch (filter.getKey()) {
            case STATE -> open(query, value);
            case LABEL -> query.labelled(Map.ofEntries(label()));
            case AFTER -> query.after(place(value));
            default -> query;
          };
    }
    return query;
  }

  /** Returns the value of {@link #AFTER} for the jobs that follow one. */
  static String placeOf(JobQuery.Key job) {
    return job.startedAt() + "~" + job.name();
  }

  private static JobQuery.Key place(String text) {
    String[] parts = text.split("~", 2);
    if (!text.matches("-?[0-9]{1,15}~.+") || FileNames.decode(parts[1]).isEmpty()) {
      throw new IllegalArgumentException("this is not a place where a list of jobs stopped");
    }
    return new JobQuery.Key(Long.parseLong(parts[0]), parts[1]);
  }

  private static JobQuery open(JobQuery query, String state) {
    if (!state.equals("open")) {
      throw new IllegalArgumentException("the only state to filter by is open");
    }
    return query.open();
  }

  private static Outcome outcome(String word) {
    return Outcome.of(word)
        .orElseThrow(() -> new IllegalArgumentException("there is no outcome '" + word + "'"));
  }

  /** Takes a label as the lists show it, too. */
  private Map.Entry<String, String> label() {
    String[] parts = get(LABEL).split(get(LABEL).contains("=") ? "=" : ": ?", 2);
    if (parts.length < 2) {
      throw new IllegalArgumentException("a label needs a name and a value, such as team=support");
    }
    return Map.entry(parts[0], parts[1]);
  }

  private void requirePeriod() {
    if (!since().isBefore(until())) {
      throw new IllegalArgumentException("the period ends before it begins");
    }
  }

  private static Instant time(String text, int daysLater) {
    try {
      if (text.matches("[0-9]{4}-.*")) {
        return (text.contains("T")
                ? LocalDateTime.parse(text)
                : LocalDate.parse(text).plusDays(daysLater).atStartOfDay())
            .toInstant(UTC);
      }
    } catch (DateTimeException noDate) {
      // It is refused below, like any other text.
    }
    throw new IllegalArgumentException("'" + text + "' is not a date such as 2027-01-31");
  }
}
