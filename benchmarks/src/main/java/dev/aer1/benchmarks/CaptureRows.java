package dev.aer1.benchmarks;

import com.google.protobuf.Field;
import com.google.protobuf.Type;
import dev.aer1.benchmarks.harness.Contender;
import dev.aer1.benchmarks.harness.Lab;
import dev.aer1.benchmarks.harness.Row;
import dev.aer1.benchmarks.harness.Target;
import dev.aer1.benchmarks.harness.Timing;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.store.JournalStore;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.jspecify.annotations.Nullable;

/** A call that returns a framework's object, against one that returns the same data in a record. */
final class CaptureRows {
  private static final int COUNT = 100;

  private CaptureRows() {}

  static List<Row> rows() {
    String against = "a record with the same data";
    return List.of(
        new Row(
            "capture/entity",
            "Wrap a call that returns a Hibernate entity",
            against,
            Target.within(3),
            CaptureRows::entities),
        new Row(
            "capture/protobuf",
            "Wrap a call that returns a protobuf message",
            against,
            Target.within(3),
            CaptureRows::messages));
  }

  /** An entity with a lazy relation of each kind. */
  @Entity(name = "Part")
  public static class Part {
    @Id public long id;
    public @Nullable String name;

    @ManyToOne(fetch = FetchType.LAZY)
    public @Nullable Part whole;

    @OneToMany(mappedBy = "whole")
    public List<Part> parts = new ArrayList<>();
  }

  private record PartData(
      long id, @Nullable String name, @Nullable PartData whole, @Nullable List<PartData> parts) {}

  private record TypeData(String name, List<FieldData> fields) {}

  private record FieldData(String kind, int number, String name) {}

  private static Timing entities(Lab lab) throws Exception {
    Configuration configuration =
        new Configuration()
            .addAnnotatedClass(Part.class)
            .setProperty("hibernate.connection.url", "jdbc:h2:mem:parts")
            .setProperty("hibernate.hbm2ddl.auto", "create");
    try (SessionFactory database = configuration.buildSessionFactory();
        Session session = database.openSession()) {
      String fill =
          "insert into Part (id, name, whole_id) select x, repeat('ab', x), 0 from system_range(0, "
              + COUNT
              + ")";
      database.inTransaction(writer -> writer.createNativeMutationQuery(fill).executeUpdate());
      List<Part> parts = session.createQuery("from Part where id > 0", Part.class).getResultList();
      return race(
          lab, parts, parts.stream().map(it -> new PartData(it.id, it.name, null, null)).toList());
    }
  }

  private static Timing messages(Lab lab) throws Exception {
    Random random = new Random(COUNT);
    List<Type> messages = new ArrayList<>();
    List<TypeData> records = new ArrayList<>();
    for (int i = 0; i < COUNT; i++) {
      List<FieldData> fields =
          IntStream.rangeClosed(1, 1 + i % 20)
              .mapToObj(n -> new FieldData("TYPE_STRING", n, Shape.words(20, random)))
              .toList();
      Type.Builder message = Type.newBuilder().setName(Shape.words(40, random));
      for (FieldData field : fields) {
        message
            .addFieldsBuilder()
            .setKind(Field.Kind.valueOf(field.kind()))
            .setNumber(field.number())
            .setName(field.name());
      }
      messages.add(message.build());
      records.add(new TypeData(message.getName(), fields));
    }
    return race(lab, messages, records);
  }

  private static Timing race(Lab lab, List<?> objects, List<?> records) throws Exception {
    Issuer issuer = new Issuer(lab);
    return lab.race(returning(objects, lab, issuer), returning(records, lab, issuer));
  }

  private static Contender returning(List<?> results, Lab lab, Issuer issuer) {
    return () -> {
      try (Journal journal = issuer.journal(JournalStore.memory(), issuer.key())) {
        ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(journal.start("Look up"));
        return lab.loop(results, result -> tools.call(Call.SEARCH, Map.of(), () -> result)).turn();
      }
    };
  }
}
