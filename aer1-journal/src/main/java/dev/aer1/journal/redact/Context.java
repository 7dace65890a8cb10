package dev.aer1.journal.redact;

import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the JSON around a value says of it: its name, its parents, its siblings and its column. */
public final class Context {
  /** The context of a value that stands alone. */
  public static final Context NONE = of(Label.NONE);

  /** The context of a name or an id, which may look random. */
  public static final Context NAME = of(Label.ID);

  /** The context of a value that is known to be secret. */
  public static final Context SECRET = of(Label.DECLARED);

  /** An object with more members than this is no name and value pair. */
  private static final int LARGEST_PAIR = 24;

  private static final int LONGEST_NAME = 256;

  /** How the names of the members end that say what a sibling's value is. */
  private static final String[] NAMING =
      """
      name key header field label selector element type kind id path param loc property setting \
      variable locator target purpose question prompt placeholder title description var attribute \
      file command"""
          .split(" ", -1);

  /** What follows a caption's subject, as in "Password field on the login form". */
  private static final LazyPattern PLACE = new LazyPattern(" (?:(?:on|in|of) the|to) .*");

  private static final List<String> PROGRAMS = List.of("command", "cmd", "program", "executable");
  private static final Set<String> HEADINGS =
      Set.of("columns", "fields", "headers", "header", "cols", "columnmetadata");

  /** The label that the value stands under. */
  final Label label;

  /** The label that it only stands near. */
  final Label near;

  /** The labels of the cells, if the value is a table or a row. */
  private final List<Label> columns;

  /** An object's own name, or the program that an array may hold the arguments of. */
  final String owner;

  /** What the objects around the value are about. */
  final @Nullable Subject subject;

  private Context(
      Label label, Label near, List<Label> columns, String owner, @Nullable Subject subject) {
    this.label = label;
    this.near = near;
    this.columns = columns;
    this.owner = owner;
    this.subject = subject;
  }

  /** Tells whether the value is secret however it looks. */
  public boolean isSecret() {
    return label.isCertain();
  }

  /** Tells whether the value is a name. That may look random, but is not shown to be an id. */
  boolean isName() {
    return label == Label.ID && subject == null;
  }

  /** Tells whether the items of an array have labels already. */
  boolean labelsItems() {
    return label.isTelling() || label == Label.ID || near.isTelling() || !columns.isEmpty();
  }

  static Context of(Label label) {
    return new Context(label, Label.NONE, List.of(), "", null);
  }

  private Context with(Label own) {
    boolean isSame = own == label && near == Label.NONE && columns.isEmpty() && owner.isEmpty();
    return isSame ? this : with(own, Label.NONE, List.of());
  }

  private Context with(Label own, Label nearby, List<Label> headings) {
    return new Context(own, nearby, headings, "", subject);
  }

  /** Returns the context of each member of an object that has this context. */
  Context[] members(JsonObject object, Names names) {
    Context plain =
        new Context(Label.NONE, Label.NONE, List.of(), "", new Subject(object, subject));
    Context[] members = new Context[object.size()];
    boolean hasValue = false;
    boolean hasRows = false;
    boolean isWebKey = false;
    for (int i = 0; i < members.length; i++) {
      String name = object.name(i);
      Label own = object.value(i) instanceof JsonObject ? names.of(name) : labelOf(name, names);
      boolean describes = own == Label.ABOUT && object.value(i) instanceof JsonObject;
      Label inherited = describes ? own : label.inside(own);
      members[i] = plain.with(inherited);
      if (object.value(i) instanceof JsonObject) {
        members[i] = new Context(inherited, Label.NONE, List.of(), name, plain.subject);
      } else if (object.value(i) instanceof JsonArray array) {
        hasRows |= !array.items().isEmpty() && array.items().get(0) instanceof JsonArray;
        if (name.startsWith("arg") && !members[i].labelsItems()) {
          members[i] = new Context(own, Label.NONE, List.of(), program(object), plain.subject);
        }
      }
      isWebKey |= own == Label.NONE && name.equals("kty");
      hasValue |= own == Label.VALUE || own == Label.VARIANT || own == Label.CONTENT;
    }
    Label sibling =
        hasValue && members.length <= LARGEST_PAIR ? sibling(object, names) : Label.NONE;
    List<Label> headings = hasRows ? headings(object, names) : List.of();
    if (isWebKey || sibling.isTelling() || !headings.isEmpty()) {
      for (int i = 0; i < members.length; i++) {
        members[i] =
            isWebKey
                ? members[i].inWebKey(object.name(i))
                : members[i].beside(sibling, headings, object.name(i), object.value(i));
      }
    }
    return members;
  }

  /** Reads a vague name together with its object's, as in {@code "wifi": {"key": …}}. */
  private Label labelOf(String member, Names names) {
    Label own = names.of(member);
    if (owner.isEmpty()
        || (own != Label.VARIANT
            && own != Label.BARE_KEY
            && (own != Label.ID || names.of(owner) != Label.CARD))) {
      return own;
    }
    Label joined = names.of(owner).describes() ? own : names.of(String.join("_", owner, member));
    return joined.isTelling() && joined != Label.KEY ? joined : own;
  }

  private Context inWebKey(String name) {
    return with(
        Formats.isPrivatePart(name) ? Label.PASSWORD : label.isTelling() ? label : Label.ID);
  }

  /** Adds what a member's siblings say: a label, or the headings of a table. */
  private Context beside(Label sibling, List<Label> headings, String name, Json value) {
    if (sibling.isTelling() && label == Label.VALUE && isShort(value)) {
      return with(sibling);
    } else if (sibling.isTelling() && mayBeMeant(sibling, name, value)) {
      return with(sibling.isCertain() ? Label.LIKELY : sibling);
    }
    return isHeadings(name) && (label.isKnown() || value instanceof JsonArray)
        ? this
        : with(label, label.isKnown() ? Label.NONE : sibling.nearby(), headings);
  }

  /**
   * As {@code number} is beside {@code "type": "passport"}, and a file's content beside its name.
   */
  private boolean mayBeMeant(Label sibling, String name, Json value) {
    if (sibling.compareTo(Label.NUMBER) <= 0) {
      return label == Label.VARIANT;
    }
    return (label == Label.CONTENT || name.equals("old") || name.equals("new"))
        && value instanceof JsonString string
        && !Looks.hasAny(string.value().strip(), " \n{");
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
      return with(label, near, labels);
    } else if (index > 0
        && columns.isEmpty()
        && items.get(index - 1) instanceof JsonObject before) {
      // As in a chat, where one message asks for what the next one gives.
      return new Context(label, near, columns, "", new Subject(before, subject));
    }
    return index < columns.size()
        ? with(label.inside(columns.get(index)))
        : near == Label.NONE && !columns.isEmpty() ? with(label) : this;
  }

  /** Returns the context of the rows under an array's first, if that has telling headings. */
  Context belowFirst(JsonArray array, Names names) {
    if (columns.isEmpty() && array.items().get(0) instanceof JsonArray first) {
      List<Label> labels = labels(first, names);
      boolean isPair = labels.size() == 2 && labels.get(0).isTelling() && !labels.get(1).isKnown();
      boolean isTable = labels.size() > 2 || labels.stream().anyMatch(Label::isTelling);
      return !isTable || isPair ? this : with(label, near, labels);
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
    Json last =
        value instanceof JsonArray path && !path.items().isEmpty()
            ? path.items().get(path.items().size() - 1)
            : value;
    String text =
        last instanceof JsonString string
            ? string.value()
            : value == JsonLiteral.TRUE ? "true" : "";
    if (text.length() > LONGEST_NAME
        || (names.isPlain(member) && names.cues.next(text.toCharArray(), 0) == text.length())) {
      return Label.NONE;
    } else if (Cue.declaresSecret(member + ":" + text)) {
      return Label.DECLARED;
    }
    return !text.isEmpty() && isNaming(member)
        ? names.of(PLACE.matcher(text).replaceFirst(""))
        : Label.NONE;
  }

  private static boolean isNaming(String member) {
    String name = member.toLowerCase(Locale.ROOT);
    for (String ending : NAMING) {
      if (name.endsWith(ending)) {
        return true;
      }
    }
    return false;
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
