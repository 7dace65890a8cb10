package dev.aer1.springai.boot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.adapter.Books;
import dev.aer1.journal.Conversations;
import dev.aer1.journal.Journal;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.json.JsonObject;
import dev.aer1.testing.PostgresServer;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.read.Call;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.ConfigurableApplicationContext;

/** Serves conversations over HTTP, half of the requests by streaming. */
@Tag("soak")
class ServerIT {
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final ExecutorService customers = Executors.newFixedThreadPool(16);
  private volatile Duration ahead = Duration.ZERO;
  private final InstantSource time = () -> Instant.now().plus(ahead);
  private final JournalCustomizer withClock =
      journal -> journal.clock(time.withZone(ZoneOffset.UTC));
  @TempDir Path folder;

  @AfterEach
  void stop() {
    customers.shutdownNow();
  }

  @Test
  void endsAThousandInterleavedConversationsAsAThousandClosedJobs() throws Exception {
    Path receipts = folder.resolve("receipts");
    Map<String, Integer> conversationOfJob = new HashMap<>();
    try (var app = start("aer1.dir=" + receipts)) {
      // Every conversation is begun before the first is taken up again.
      List<Callable<String>> requests =
          IntStream.range(0, 2000)
              .<Callable<String>>mapToObj(order -> () -> get(addressOf(app), order % 1000, order))
              .toList();
      for (Future<String> answer : customers.invokeAll(requests)) {
        assertThat(answer.get()).contains("paid");
      }
      IntStream.range(0, 1000)
          .forEach(
              n -> conversationOfJob.put(app.getBean(Conversations.class).job("chat" + n).id(), n));
      closeIdleJobs(app);
    }

    JournalStore store = JournalStore.files(receipts);
    assertThat(Books.jobs(store))
        .hasSize(1000)
        .allSatisfy(
            job -> {
              long n = conversationOfJob.get(job.id());
              assertThat(Books.calls(store, job.id()))
                  .map(ServerIT::orderOf)
                  .containsExactlyInAnyOrder(n, n + 1000);
            });
    Books.assertAllVerified(store, VerifyingKey.read(folder.resolve("app.pub")));
  }

  @Test
  void losesNoCallWhenTwoInstancesOnPostgresRestartInTurn() throws Exception {
    try (PostgresServer postgres = PostgresServer.start()) {
      String database = "aer1.postgres.url=" + postgres.newDatabase();
      List<Instance> started = new ArrayList<>();
      List<Instance> serving = new CopyOnWriteArrayList<>();
      List<Long> ran = new ArrayList<>();
      AtomicBoolean busy = new AtomicBoolean(true);
      AtomicLong orders = new AtomicLong();
      Set<Long> paid = ConcurrentHashMap.newKeySet();
      try {
        List<Future<?>> load =
            Stream.<Future<?>>generate(
                    () -> customers.submit(() -> keepOrdering(serving, busy, orders, paid)))
                .limit(4)
                .toList();
        while (started.size() < 4) {
          if (serving.size() == 2) {
            ran.addAll(serving.remove(0).stop());
          }
          Instance next = new Instance(folder, properties(database));
          started.add(next);
          serving.add(next);
          Books.await(() -> next.served.get() >= 40 || load.stream().anyMatch(Future::isDone));
        }
        busy.set(false);
        for (Future<?> customer : load) {
          customer.get();
        }
        for (Instance last : serving) {
          ran.addAll(last.stop());
        }
      } finally {
        busy.set(false);
        started.forEach(Instance::kill);
      }

      try (var app = start(database)) {
        closeIdleJobs(app);
        Journal journal = app.getBean(Journal.class);
        List<Call> calls = Books.calls(journal.store());
        assertThat(calls)
            .map(ServerIT::orderOf)
            .containsExactlyInAnyOrderElementsOf(ran)
            .containsAll(paid)
            .hasSizeGreaterThanOrEqualTo(160);
        assertThat(calls).map(Books::tell).containsOnly("refund succeeded");
        assertThat(journal.jobs()).hasSize(7);
        Books.assertAllVerified(journal.store(), journal.publicKey());
      }
    }
  }

  /** Spreads seven conversations over whichever instances serve, as a load balancer would. */
  private Void keepOrdering(
      List<Instance> serving, AtomicBoolean busy, AtomicLong orders, Set<Long> paid)
      throws Exception {
    Books.await(() -> !serving.isEmpty());
    while (busy.get()) {
      long order = orders.getAndIncrement();
      List<Instance> now = List.copyOf(serving);
      Instance instance = now.get((int) (order / 2 % now.size()));
      try {
        assertThat(get(instance.address, order % 7, order)).contains("paid");
        paid.add(order);
        instance.served.incrementAndGet();
      } catch (IOException e) {
        assertThat(serving).as("instances that dropped a request").doesNotContain(instance);
      }
      TimeUnit.MILLISECONDS.sleep(20);
    }
    return null;
  }

  private ConfigurableApplicationContext start(String store) {
    return Application.start(true, Map.of("clock", withClock), properties(store));
  }

  private String[] properties(String store) {
    return new String[] {store, "aer1.key=" + folder.resolve("app.key"), "aer1.create-key=true"};
  }

  private void closeIdleJobs(ConfigurableApplicationContext app) throws IOException {
    ahead = Duration.ofHours(2);
    app.getBean(Conversations.class).sweep();
  }

  private String get(URI instance, long conversation, long order)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(instance.resolve("/chat" + conversation + "/" + order)).build();
    HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() != 200) {
      throw new IOException("status " + response.statusCode());
    }
    return response.body();
  }

  private static URI addressOf(ConfigurableApplicationContext app) {
    return URI.create("http://127.0.0.1:" + app.getEnvironment().getProperty("local.server.port"));
  }

  private static long orderOf(Call call) {
    return ((JsonObject) call.inputs().orElseThrow()).integer("order").orElseThrow();
  }
}
