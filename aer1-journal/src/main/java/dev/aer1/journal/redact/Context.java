package dev.aer1.journal.redact;

import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What the JSON around a value says of it: its name, its parents, its siblings and its column. */
public final class Context {
  /** The context of a value that stands alone. */
  public static final Context NONE = new Context(Label.NONE, Label.NONE, List.of());

  /** The context of a name or an id, which may look random. */
  public static final Context NAME = new Context(Label.ID, Label.NONE, List.of());

  /** The context of a value that is known to be secret. */
  public static final Context SECRET = new Context(Label.DECLARED, Label.NONE, List.of());

  /** An object with more members than this is no name and value pair. */
  private static final int LARGEST_PAIR = 24;

  private static final int LONGEST_NAME = 256;

  /** The members that say what a sibling's value is. */
  private static final List<String> NAMING =
      List.of(
          "name",
          "key",
          "header",
          "field",
          "label",
          "selector",
          "element",
          "type",
          "kind",
          "id",
          "path",
          "param",
          "loc",
          "property",
          "setting",
          "variable",
          "locator",
          "target",
          "purpose",
          "question",
          "prompt");

  private static final List<String> PROGRAMS = List.of("command", "cmd", "program", "executable");
  private static final Set<String> HEADINGS =
      Set.of("columns", "fields", "headers", "header", "cols", "columnmetadata");

  private static final Map<Label, Context> PLAIN = new EnumMap<>(Label.class);

  static {
    for (Label label : Label.values()) {
      PLAIN.put(label, new Context(label, Label.NONE, List.of()));
    }
  }

  /** The label that the value stands under. */
  final Label label;

  /** The label that it only stands near. */
  final Label near;

  /** The labels of the cells, if the value is a table or a row. */
  private final List<Label> columns;

  /** The program that the value may be the arguments of. */
  final String program;

  private Context(Label label, Label near, List<Label> columns) {
    this(label, near, columns, "");
  }

  private Context(Label label, Label near, List<Label> columns, String program) {
    this.label = label;
    this.near = near;
    this.columns = columns;
    this.program = program;
  }

  /** Tells whether the value is secret however it looks. */
  public boolean isSecret() {
    return label.isCertain();
  }

  /** Tells whether the items of an array have labels already. */
  boolean labelsItems() {
    return label.isTelling() || label == Label.ID || near.isTelling() || !columns.isEmpty();
  }

  static Context of(Label label) {
    return PLAIN.getOrDefault(label, NONE);
  }

  /** Returns the context of each member of an object that has this context. */
  Context[] members(JsonObject object, Names names) {
    Context[] members = new Context[object.size()];
    boolean hasValue = false;
    boolean hasRows = false;
    boolean isWebKey = false;
    for (int i = 0; i < members.length; i++) {
      Label own = names.of(object.name(i));
      boolean describes = own == Label.ABOUT && object.value(i) instanceof JsonObject;
      members[i] = of(describes ? own : label.inside(own));
      if (object.value(i) instanceof JsonArray
          && !members[i].labelsItems()
          && object.name(i).startsWith("arg")) {
        members[i] = new Context(own, Label.NONE, List.of(), program(object));
      }
      isWebKey |= own == Label.NONE && object.name(i).equals("kty");
      hasValue |= own == Label.VALUE;
      hasRows |=
          object.value(i) instanceof JsonArray rows
              && !rows.items().isEmpty()
              && rows.items().get(0) instanceof JsonArray;
    }
    Label sibling =
        hasValue && members.length <= LARGEST_PAIR ? sibling(object, names) : Label.NONE;
    List<Label> headings = hasRows ? headings(object, names) : List.of();

    for (int i = 0;
        (sibling.isTelling() || !headings.isEmpty() || isWebKey) && i < members.length;
        i++) {
      Label own = members[i].label;
      if (isWebKey) {
        members[i] =
            of(
                Formats.isPrivatePart(object.name(i))
                    ? Label.PASSWORD
                    : own.isTelling() ? own : Label.ID);
      } else if (own == Label.VALUE && sibling.isTelling() && isShort(object.value(i))) {
        members[i] = of(sibling);
      } else if (!own.isKnown()
          && !(object.value(i) instanceof JsonArray && isHeadings(object.name(i)))) {
        members[i] = new Context(own, sibling.nearby(), headings);
      } else if (!isHeadings(object.name(i))) {
        members[i] = new Context(own, Label.NONE, headings);
      }
    }
    return members;
  }

  /** Returns the context of one item of an array that has this context. */
  Context item(JsonArray array, int index, Names names) {
    List<Json> items = array.items();
    if (items.get(index) instanceof JsonArray row) {
      List<Label> labels = columns;
      if (row.items().size() == 2
          && row.items().get(0) instanceof JsonString name
          && names.of(name.value()).isTelling()) {
        labels = List.of(Label.NONE, names.of(name.value()));
      }
      return new Context(label, near, labels);
    }
    return index < columns.size()
        ? of(label.inside(columns.get(index)))
        : near == Label.NONE ? of(label) : this;
  }

  /** Returns the context of the rows under an array's first, if that has telling headings. */
  Context belowFirst(JsonArray array, Names names) {
    if (columns.isEmpty() && array.items().get(0) instanceof JsonArray first) {
      List<Label> labels = labels(first, names);
      boolean isPair = labels.size() == 2 && labels.get(0).isTelling() && !labels.get(1).isKnown();
      boolean isTable = labels.size() > 2 || labels.stream().anyMatch(Label::isTelling);
      return !isTable || isPair ? this : new Context(label, near, labels);
    }
    return this;
  }

  /** Returns what the other members say of the one that is only called a value. */
  private static Label sibling(JsonObject object, Names names) {
    Label strongest = Label.NONE;
    for (int i = 0; i < object.size(); i++) {
      Label said = says(object.name(i), object.value(i), names);
      strongest = said.isTelling() && said.compareTo(strongest) > 0 ? said : strongest;
    }
    return strongest;
  }

  private static Label says(String member, Json value, Names names) {
    String text =
        value instanceof JsonString string
            ? string.value()
            : value == JsonLiteral.TRUE ? "true" : "";
    if (text.length() <= LONGEST_NAME && Cue.declaresSecret(member + ":" + text)) {
      return Label.DECLARED;
    }
    Json last =
        value instanceof JsonArray path && !path.items().isEmpty()
            ? path.items().get(path.items().size() - 1)
            : value;
    if (last instanceof JsonString name
        && NAMING.stream().anyMatch(member.toLowerCase(Locale.ROOT)::endsWith)) {
      return names.of(name.value());
    }
    return Label.NONE;
  }

  private static String program(JsonObject object) {
    for (String name : PROGRAMS) {
      if (object.get(name) instanceof JsonString program) {
        return program.value();
      }
    }
    return "";
  }

  private static boolean isShort(Json value) {
    return !(value instanceof JsonString string) || Nearby.isShort(string.value());
  }

  private static boolean isHeadings(String member) {
    return HEADINGS.contains(member.toLowerCase(Locale.ROOT));
  }

  private static List<Label> headings(JsonObject object, Names names) {
    for (int i = 0; i < object.size(); i++) {
      if (object.value(i) instanceof JsonArray headings && isHeadings(object.name(i))) {
        return labels(headings, names);
      }
    }
    return List.of();
  }

  /** Returns the label of each heading, or none unless all are names and one says something. */
  private static List<Label> labels(JsonArray headings, Names names) {
    List<Label> labels = new ArrayList<>();
    for (Json heading : headings.items()) {
      Json name = heading instanceof JsonObject column ? column.get("name") : heading;
      if (!(name instanceof JsonString string)) {
        return List.of();
      }
      labels.add(names.of(string.value()));
    }
    return labels.stream().anyMatch(Label::isKnown) ? labels : List.of();
  }
}
