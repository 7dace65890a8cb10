package dev.aer1.benchmarks;

import dev.aer1.benchmarks.harness.Lab;
import dev.aer1.benchmarks.harness.Row;
import dev.aer1.benchmarks.harness.Target;
import dev.aer1.benchmarks.harness.Timing;
import dev.aer1.benchmarks.plain.Plain;
import dev.aer1.canonical.Canonicalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** RFC 8785 bytes from JSON text, from Java objects and from Jackson trees. */
final class CanonicalRows {
  private CanonicalRows() {}

  private record Size(String label, int bytes, int documents) {
    String id() {
      return label.replace(" ", "").toLowerCase(Locale.ROOT);
    }
  }

  private static final Size ONE_SHAPE = new Size("4 KB", 4 << 10, 100);
  private static final List<Size> SIZES =
      List.of(
          new Size("300 B", 300, 500),
          new Size("64 KB", 64 << 10, 20),
          new Size("1 MB", 1 << 20, 5));

  private enum Form {
    TEXT("JSON text", "erdtman", 2),
    OBJECT("an object", "Jackson, then erdtman", 2),
    TREE("a Jackson tree", "Jackson, then erdtman", 2);

    final String words;
    final String against;
    final double target;

    Form(String words, String against, double target) {
      this.words = words;
      this.against = against;
      this.target = target;
    }
  }

  static List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    for (Form form : Form.values()) {
      for (Size size : SIZES) {
        rows.add(row(form, size, size.id(), "all shapes", Shape.values()));
      }
      for (Shape shape : form == Form.TREE ? new Shape[0] : Shape.values()) {
        String name = shape.name().toLowerCase(Locale.ROOT);
        rows.add(row(form, ONE_SHAPE, name, name, shape));
      }
    }
    return rows;
  }

  private static Row row(Form form, Size size, String id, String label, Shape... shapes) {
    return new Row(
        "canonical/" + form.name().toLowerCase(Locale.ROOT) + "-" + id,
        "Canonicalize %s, %s, %s".formatted(form.words, size.label(), label),
        form.against,
        Target.faster(form.target),
        lab -> race(lab, form, Shape.documents(size.documents(), size.bytes(), shapes)));
  }

  private static Timing race(Lab lab, Form form, List<Shape.Document> documents) throws Exception {
    return switch (form) {
      case TEXT ->
          race(
              lab,
              documents.stream().map(Plain::text).toList(),
              Canonicalizer::ofText,
              Plain::canonicalText);
      case OBJECT -> race(lab, documents, Canonicalizer::ofValue, Plain::canonical);
      case TREE ->
          race(
              lab,
              documents.stream().map(Plain::tree).toList(),
              Canonicalizer::ofValue,
              Plain::canonical);
    };
  }

  private static <T> Timing race(
      Lab lab, List<T> inputs, Lab.Operation<T> ours, Lab.Operation<T> theirs) throws Exception {
    for (T input : inputs) {
      if (!Objects.deepEquals(ours.run(input), theirs.run(input))) {
        throw new IllegalStateException("the two sides give different bytes");
      }
    }
    return lab.race(lab.loop(inputs, ours), lab.loop(inputs, theirs));
  }
}
