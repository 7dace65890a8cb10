package dev.aer1.search.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/**
 * How far a series has been read: a job and those that continue it.
 *
 * @param jobs in the order in which they are read
 */
public record Progress(List<Bookmark> jobs, List<Waiting> waiting) {
  public static final Progress NONE = new Progress(List.of(), List.of());

  /**
   * Reads what {@link #text} wrote.
   *
   * @throws IllegalArgumentException if it is anything else
   */
  public static Progress parse(String text) {
    String[] halves = split(text, ";", 2);
    List<Bookmark> jobs = new ArrayList<>();
    List<Waiting> waiting = new ArrayList<>();
    for (String job : items(halves[0])) {
      jobs.add(Bookmark.parse(job));
    }
    for (String call : items(halves[1])) {
      waiting.add(Waiting.parse(call));
    }
    return new Progress(jobs, waiting);
  }

  /** Splits a text at each space. */
  public static List<String> items(String text) {
    return text.isEmpty() ? List.of() : Arrays.asList(text.split(" ", -1));
  }

  /** Splits a text that must have so many parts. */
  public static String[] split(String text, String separator, int count) {
    String[] parts = text.split(separator, -1);
    if (parts.length != count) {
      throw new IllegalArgumentException(
          "there are " + parts.length + " parts in place of " + count);
    }
    return parts;
  }

  /** Returns one line of ASCII. */
  public String text() {
    StringJoiner read = new StringJoiner(" ");
    StringJoiner calls = new StringJoiner(" ");
    jobs.forEach(job -> read.add(job.text()));
    waiting.forEach(call -> calls.add(call.text()));
    return read + ";" + calls;
  }

  public Set<String> jobNames() {
    Set<String> names = new TreeSet<>();
    jobs.forEach(job -> names.add(job.job()));
    return names;
  }

  /** Tells whether only a new job can bring news. */
  public boolean isSettled() {
    return jobs.stream().allMatch(Bookmark::isSettled);
  }

  /** Adds the damaged jobs, by id, each with the reason. */
  public void addDamageTo(Map<String, String> damaged) {
    for (Bookmark job : jobs) {
      if (job.damage() > 0) {
        damaged.putIfAbsent(
            LineRef.idOf(job.job()),
            "line " + job.damage() + " is missing or is no receipt of this job");
      }
    }
  }
}
