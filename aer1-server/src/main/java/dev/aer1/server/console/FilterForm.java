package dev.aer1.server.console;

import dev.aer1.server.html.RecordedHtml;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The controls above a list, and the filters in use, which a print names too. */
final class FilterForm {
  private static final Map<String, String> LABELS =
      Map.of(
          Filter.WORDS, "Search",
          Filter.TOOL, "Tool",
          Filter.OUTCOME, "Outcome",
          Filter.BADGE, "How it is known",
          Filter.STATE, "State",
          Filter.LABEL, "Label",
          Filter.FROM, "From",
          Filter.TO, "To");

  private static final Map<String, List<String>> CHOICES =
      Map.of(
          Filter.OUTCOME, List.of("succeeded", "failed", "refused", "cancelled", "unknown"),
          Filter.BADGE, List.of("executed", "observed", "logged"),
          Filter.STATE, List.of("open"));

  private FilterForm() {}

  static Model of(Filter filter, List<String> names, Function<Filter, String> url) {
    Stream<String> inUse = names.stream().filter(name -> !filter.get(name).isEmpty());
    return new Model()
        .with("action", url.apply(Filter.NONE))
        .with("kept", filter.hiddenFields(Filter.WORDS::equals))
        .with(
            "controls",
            names.stream()
                .filter(name -> !name.equals(Filter.WORDS))
                .map(name -> control(name, filter.get(name)))
                .toList())
        .with(
            "chips",
            inUse
                .map(
                    name ->
                        new Model()
                            .with("label", LABELS.getOrDefault(name, name))
                            .with("text", RecordedHtml.of(filter.get(name)))
                            .with("url", url.apply(filter.with(name, ""))))
                .toList());
  }

  private static Model control(String name, String value) {
    Model control = new Model().with("name", name).with("label", LABELS.getOrDefault(name, name));
    List<String> choices = CHOICES.get(name);
    if (choices != null) {
      return control.with("options", choices.stream().map(each -> option(each, value)).toList());
    }
    boolean date = name.equals(Filter.FROM) || name.equals(Filter.TO);
    return control
        .with("value", value)
        .with("type", !date ? "text" : value.contains("T") ? "datetime-local" : "date")
        .with("hint", name.equals(Filter.LABEL) ? "name=value" : "Any");
  }

  private static Model option(String word, String chosen) {
    return new Model()
        .with("value", word)
        .with("text", PageText.capitalized(word))
        .with("chosen", word.equals(chosen));
  }
}
