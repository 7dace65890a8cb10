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
          ListFilter.WORDS, "Search",
          ListFilter.TOOL, "Tool",
          ListFilter.OUTCOME, "Outcome",
          ListFilter.BADGE, "How it is known",
          ListFilter.STATE, "State",
          ListFilter.LABEL, "Label",
          ListFilter.FROM, "From",
          ListFilter.TO, "To");

  private static final Map<String, List<String>> CHOICES =
      Map.of(
          ListFilter.OUTCOME, List.of("succeeded", "failed", "refused", "cancelled", "unknown"),
          ListFilter.BADGE, List.of("executed", "observed", "logged"),
          ListFilter.STATE, List.of("open"));

  private FilterForm() {}

  static Model of(ListFilter filter, List<String> names, Function<ListFilter, String> url) {
    Stream<String> inUse = names.stream().filter(name -> !filter.get(name).isEmpty());
    return new Model()
        .with("action", url.apply(ListFilter.NONE))
        .with("kept", filter.hiddenFields(ListFilter.WORDS::equals))
        .with(
            "controls",
            names.stream()
                .filter(name -> !name.equals(ListFilter.WORDS))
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
    boolean date = name.equals(ListFilter.FROM) || name.equals(ListFilter.TO);
    return control
        .with("value", value)
        .with("type", !date ? "text" : value.contains("T") ? "datetime-local" : "date")
        .with("hint", name.equals(ListFilter.LABEL) ? "name=value" : "Any");
  }

  private static Model option(String word, String chosen) {
    return new Model()
        .with("value", word)
        .with("text", PageText.capitalized(word))
        .with("chosen", word.equals(chosen));
  }
}
