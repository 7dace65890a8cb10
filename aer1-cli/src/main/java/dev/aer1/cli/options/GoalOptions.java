package dev.aer1.cli.options;

import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** What a command is told of a job that it may have to start. */
public final class GoalOptions {
  @Option(
      names = "--goal",
      paramLabel = "TEXT",
      description = "What the job is for, if it starts now.")
  public String text = "";

  @Option(
      names = "--label",
      paramLabel = "NAME=VALUE",
      description = "A label by which 'list' finds the job, if it starts now.")
  public Map<String, String> labels = new LinkedHashMap<>();
}
