package dev.aer1.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.capture.Shop.Customer;
import dev.aer1.capture.Shop.Purchase;
import dev.aer1.journal.Keep;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.hibernate.Hibernate;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.boot.registry.BootstrapServiceRegistryBuilder;
import org.hibernate.bytecode.enhance.spi.DefaultEnhancementContext;
import org.hibernate.bytecode.enhance.spi.Enhancer;
import org.hibernate.bytecode.internal.BytecodeProviderInitiator;
import org.hibernate.cfg.Configuration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class HibernateTest {
  private static final List<String> STATEMENTS = new ArrayList<>();
  private static SessionFactory plain;

  @BeforeAll
  static void fill() throws Exception {
    plain = database(Shop.class.getClassLoader());
  }

  @AfterAll
  static void close() {
    plain.close();
  }

  private static SessionFactory database(ClassLoader loader) throws Exception {
    Configuration configuration =
        new Configuration(new BootstrapServiceRegistryBuilder().applyClassLoader(loader).build())
            .setProperty("hibernate.connection.url", "jdbc:h2:mem:" + UUID.randomUUID())
            .setProperty("hibernate.hbm2ddl.auto", "create");
    configuration.setStatementInspector(
        sql -> {
          STATEMENTS.add(sql);
          return sql;
        });
    for (Class<?> entity : List.of(Shop.class, Customer.class, Purchase.class)) {
      configuration.addAnnotatedClass(loader.loadClass(entity.getName()));
    }
    SessionFactory database = configuration.buildSessionFactory();
    database.inTransaction(
        session ->
            List.of(
                    "insert into Shop (id) values (1)",
                    "insert into Customer (id, email, shop_id) select x, 'c' || x || '@example.org', 1 from system_range(1, 200)",
                    "insert into Purchase (id, note, customer_id) values (7, 'gift', 3)")
                .forEach(sql -> session.createNativeMutationQuery(sql).executeUpdate()));
    return database;
  }

  /** Runs a tool unwrapped and wrapped, each in a session that stays open, and compares the SQL. */
  private static Recording recorded(SessionFactory database, Function<Session, Object> tool) {
    STATEMENTS.clear();
    database.inSession(session -> assertThat(tool.apply(session) != null).isTrue());
    List<String> unwrapped = List.copyOf(STATEMENTS);
    Recording recording = null;
    for (Keep keep : List.of(Keep.NOTHING, Keep.ALL)) {
      STATEMENTS.clear();
      recording = database.fromSession(session -> Recording.of(keep, () -> tool.apply(session)));
      assertThat(STATEMENTS).isEqualTo(unwrapped);
    }
    return recording;
  }

  @Test
  void whatIsNotLoadedIsMarkedAndStaysSo() {
    Recording purchase = recorded(plain, session -> session.find(Purchase.class, 7L));

    assertThat(STATEMENTS).hasSize(1);
    assertThat(purchase.outputs()).isEqualTo("{'customer':null,'id':7,'note':'gift'}");
    assertThat(purchase.marks()).containsExactly("/outputs/customer unloaded");
    assertThat(recorded(plain, session -> session.find(Customer.class, 3L)).marks())
        .containsExactly("/outputs/purchases unloaded", "/outputs/shop unloaded");
    assertThat(recorded(plain, session -> session.getReference(Shop.class, 1L)).marks())
        .containsExactly("/outputs unloaded");
    assertThat(recorded(plain, session -> session.find(Shop.class, 1L).getCustomers()).marks())
        .containsExactly("/outputs unloaded");
  }

  @Test
  void aLoadedProxyIsItsEntityUnderTheAnnotationsOfItsProperty() {
    Recording recording =
        recorded(
            plain,
            session -> {
              Purchase purchase = session.find(Purchase.class, 7L);
              Hibernate.initialize(purchase.getCustomer());
              return purchase;
            });

    assertThat(recording.outputs())
        .isEqualTo(
            "{'customer':{'email':'c3@example.org','id':3,'shop':null},'id':7,'note':'gift'}");
  }

  @Test
  void aLoadedCollectionIsItsContent() {
    Recording recording =
        recorded(
            plain,
            session ->
                session
                    .createQuery("from Shop s join fetch s.customers", Shop.class)
                    .getSingleResult());

    assertThat(recording.outputs().split("@example.org", -1)).hasSize(201);
    assertThat(recording.marks())
        .contains(
            "/outputs/customers/0/purchases unloaded", "/outputs/customers/0/shop unserializable");
  }

  @Test
  void anEnhancedEntityLoadsNeitherALazyAttributeNorItself() throws Exception {
    ClassLoader loader = new Enhancing();
    Class<?> purchase = loader.loadClass(Purchase.class.getName());
    Class<?> customer = loader.loadClass(Customer.class.getName());
    try (SessionFactory enhanced = database(loader)) {
      Recording recording =
          recorded(
              enhanced,
              session -> Map.of("a", session.find(purchase, 7L), "b", session.find(customer, 4L)));

      assertThat(recording.outputs())
          .isEqualTo(
              "{'a':{'customer':null,'id':7,'note':null},'b':{'email':'c4@example.org','id':4,'purchases':null,'shop':null}}");
      assertThat(recording.marks()).hasSize(4).allMatch(mark -> mark.endsWith(" unloaded"));
    }
  }

  /** Enhances the entities as Hibernate's build plugin does. */
  private static final class Enhancing extends ClassLoader {
    private final Enhancer enhancer =
        BytecodeProviderInitiator.buildDefaultBytecodeProvider()
            .getEnhancer(new DefaultEnhancementContext());

    Enhancing() {
      super(Shop.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null || !name.matches(".*\\.Shop(\\$Customer|\\$Purchase)?")) {
        return loaded != null ? loaded : super.loadClass(name, resolve);
      }
      try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
        byte[] bytes = enhancer.enhance(name, in.readAllBytes());
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
