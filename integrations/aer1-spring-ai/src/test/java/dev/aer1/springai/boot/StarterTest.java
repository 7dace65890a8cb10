package dev.aer1.springai.boot;

import static dev.aer1.springai.Shop.REFUND;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.net.httpserver.HttpServer;
import dev.aer1.adapter.Books;
import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.AnchorLog;
import dev.aer1.journal.Approver;
import dev.aer1.journal.Conversations;
import dev.aer1.journal.DeclaredTool;
import dev.aer1.journal.Job;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.Redaction;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import dev.aer1.springai.ConversationIds;
import dev.aer1.springai.Mode;
import dev.aer1.springai.Script;
import dev.aer1.springai.Shop;
import dev.aer1.springai.SpringAiReceipts;
import dev.aer1.testing.OpensslAuthority;
import dev.aer1.testing.Project;
import dev.aer1.testing.VaultServer;
import dev.aer1.verify.Identity;
import dev.aer1.verify.Signer;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.NoteKey;
import dev.aer1.verify.tlog.Policy;
import dev.aer1.verify.tlog.protocol.WitnessRequest;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.api.AdvisorChain;
import org.springframework.ai.chat.client.advisor.api.BaseAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;

class StarterTest {
  @TempDir Path folder;

  @Test
  void recordsToolsByEveryRouteAsThePropertiesDeclareThem() throws Exception {
    try (var app =
        start(
            Map.of(),
            "aer1.issuer=Acme",
            "spring.ai.tools.resolution.fallback.enabled=true",
            "aer1.tools.refund.version=2.0",
            "aer1.tools.refund.side-effects=payment,email",
            "aer1.tools.refund.keep=/inputs/order,/outputs/status",
            "aer1.tools.opening_Hours.read-only=true",
            "aer1.tools.opening_Hours.keep=nothing",
            "aer1.tools.fail.server=billing")) {
      ChatClient client = app.getBean(ChatClient.Builder.class).build();
      Advisor ownLoop = ToolCallingAdvisor.builder().build();
      for (var request :
          List.of(
              client.prompt(REFUND).tools(new Shop()),
              client.prompt(REFUND),
              client.prompt(REFUND).tools(new Shop()).advisors(ownLoop),
              client.prompt("opening_Hours\nfail"))) {
        request.advisors(a -> a.param(ChatMemory.CONVERSATION_ID, "anna")).call().content();
      }
      app.getBean(Conversations.class).job("anna").close();
    }

    List<Call> calls = Books.calls(store());
    assertThat(calls)
        .map(
            call ->
                Books.tell(call)
                    + " "
                    + call.provenance().badge()
                    + " "
                    + call.tool().version()
                    + " "
                    + Books.text(call.outputs()))
        .containsExactly(
            "refund succeeded EXECUTED BY ACME 2.0 {\"status\":\"paid\"}",
            "refund succeeded EXECUTED BY ACME 2.0 {\"status\":\"paid\"}",
            "refund succeeded EXECUTED BY ACME 2.0 {\"status\":\"paid\"}",
            "opening_Hours succeeded EXECUTED BY ACME undeclared null",
            "fail failed OBSERVED VIA GATEWAY undeclared null");
    assertThat(JsonForm.RFC_8785.text(calls.get(0).payload().object("side_effects")))
        .contains("payment", "email");
    assertThat(calls.get(3).receipts()).hasSize(1);
    assertThat(Books.jobs(store())).hasSize(1);
    Books.assertAllVerified(store(), VerifyingKey.read(folder.resolve("app.pub")));
  }

  @Test
  void asksAnApproverBeanAlsoWhereTheRecorderIsTheApplications() {
    Shop shop = new Shop();
    Approver never = call -> call.deny("anna", "frozen");
    try (var app = start(Map.of("approver", never))) {
      Mode.CALL.ask(app.getBean(ChatClient.Builder.class).build().prompt(REFUND).tools(shop));
    }
    try (Books own = new Books();
        var app = start(Map.of("approver", never, "own", SpringAiReceipts.of(own.conversations)))) {
      Mode.CALL.ask(app.getBean(ChatClient.Builder.class).build().prompt(REFUND).tools(shop));
      assertThat(own.story()).containsExactly("refund refused");
    }

    assertThat(Books.calls(store())).map(Books::tell).containsExactly("refund refused");
    assertThat(shop.done).isEmpty();
  }

  static final class Clinic {
    @Tool
    @DeclaredTool(version = "7", readOnly = true, keep = "/inputs/ward")
    String look(String ward, String patient) {
      return "well";
    }
  }

  @Test
  void readsAMethodsDeclarationAndNarrowsTheOtherTools() {
    try (var app = start(Map.of(), "aer1.tools.look.scope=health", "aer1.others-keep=nothing")) {
      app.getBean(ChatClient.Builder.class)
          .build()
          .prompt("look {\"ward\":\"B\",\"patient\":\"Anna\"}\n" + REFUND)
          .tools(new Clinic(), new Shop())
          .call()
          .content();
    }

    List<Call> calls = Books.calls(store());
    assertThat(calls)
        .map(
            call ->
                call.tool().name()
                    + " "
                    + call.tool().version()
                    + " "
                    + call.tool().scope()
                    + " "
                    + Books.text(call.inputs()))
        .containsExactly("look 7 health {\"ward\":\"B\"}", "refund undeclared local null");
    assertThat(calls.get(0).receipts()).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource
  void refusesAClientMadeInAMethodBeforeAnyToolRuns(Mode mode) {
    Shop shop = new Shop();
    try (var app = start(Map.of())) {
      ChatModel model = app.getBean(ChatModel.class);

      assertThat(mode.ask(ChatClient.create(model).prompt(REFUND).tools(shop)))
          .contains("would run without a receipt", "receipts.builder(model)");
      assertThat(shop.done).isEmpty();
      ChatClient advised = app.getBean(SpringAiReceipts.class).builder(model).build();
      assertThat(mode.ask(advised.prompt(REFUND).tools(shop))).contains("paid");
    }

    assertThat(Books.calls(store())).map(Books::id).containsExactly("c1");
  }

  record Delegating(ChatModel model, Shop shop) {
    @Tool
    String delegate() {
      return Mode.CALL.ask(ChatClient.create(model).prompt(REFUND).tools(shop));
    }
  }

  @Test
  void refusesAClientMadeInsideARecordedTool() {
    Shop shop = new Shop();
    try (var app = start(Map.of())) {
      Delegating tool = new Delegating(app.getBean(ChatModel.class), shop);
      ChatClient client = app.getBean(ChatClient.Builder.class).build();

      assertThat(Mode.CALL.ask(client.prompt("delegate").tools(tool)))
          .contains("without a receipt");
    }
    assertThat(shop.done).isEmpty();
  }

  static class FinalModel {
    @Bean
    @Primary
    Script script() {
      return new Script();
    }
  }

  @Test
  @ExtendWith(OutputCaptureExtension.class)
  void warnsOfAModelThatItCanNeitherEnterNorProxy(CapturedOutput log) {
    try (var app = start(Map.of(), "spring.main.sources=" + FinalModel.class.getName())) {
      assertThat(app.getBean("script")).isInstanceOf(Script.class);
      assertThat(log).containsOnlyOnce("Declare the bean as a ChatModel");
    }
  }

  @Test
  void signsWithASignerBeanAndASecretFromAProperty() {
    Identity remote = Identity.generate();
    Signer kms =
        new Signer() {
          @Override
          public VerifyingKey publicKey() {
            return remote.key().publicKey();
          }

          @Override
          public byte[] sign(byte[] message) {
            return remote.key().sign(message);
          }
        };
    refundWith(Map.of("kms", kms), "aer1.secret=" + remote.secret().toSecretHex());

    Books.assertAllVerified(store(), kms.publicKey());
  }

  @Test
  @Tag("vault")
  void signsWithAKeyInVault(@TempDir Path home) throws Exception {
    try (VaultServer vault = VaultServer.start(home)) {
      refundWith(
          Map.of(),
          "aer1.vault.url=" + vault.address(),
          "aer1.vault.key=" + VaultServer.KEY,
          "aer1.vault.token=" + vault.newToken("1h"),
          "aer1.vault.ca-file=" + vault.certificate(),
          "aer1.secret=" + Identity.generate().secret().toSecretHex());

      Books.assertAllVerified(store(), VerifyingKey.ofBytes(vault.publicKey(1)));
    }
  }

  @Test
  void signsWithAKeyFromAPropertyWhoseLineBreaksBecameSpaces() {
    Identity identity = Identity.generate();
    refundWith(
        Map.of(),
        "aer1.key=" + identity.key().toSecretPem().replace('\n', ' '),
        "aer1.secret=" + identity.secret().toSecretHex());

    Books.assertAllVerified(store(), identity.key().publicKey());
  }

  private void refundWith(Map<String, Object> beans, String... keys) {
    String[] properties =
        Stream.concat(Stream.of("aer1.dir=" + folder.resolve("receipts")), Stream.of(keys))
            .toArray(String[]::new);
    try (var app = Application.start(false, beans, properties)) {
      app.getBean(Application.Chat.class).refund("anna", 2);
      app.getBean(Conversations.class).job("anna").close();
    }
  }

  @ParameterizedTest
  @ExtendWith(OutputCaptureExtension.class)
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          key=-----BEGIN PRIVATE KEY-----@                                          | Set aer1.secret
          key=-----BEGIN PRIVATE KEY-----@;secret=@@                                | aer1.key cannot be used
          key=MC4CAQAwBQYDK2VwBCIEI@                                                | neither a file nor
          key=app.key;secret=@                                                      | aer1.secret cannot be used
          key=app.key;secrt=@                                                       | no property aer1.secrt
          publish.token=@                                                           | needs a server and a token
          publish.url=http://127.0.0.1:1/?token=@;publish.token=@                   | aer1.publish cannot be used
          """)
  void quotesNoSecretWhenItRefusesToStart(String properties, String complaint, CapturedOutput log) {
    String secret = "5ec2e75ec2e75ec2e75ec2e75ec2e75e";
    String[] all =
        Stream.of(("dir=" + folder + ";" + properties.replace("@", secret)).split(";"))
            .map(one -> "aer1." + one)
            .toArray(String[]::new);

    Throwable failure = catchThrowable(() -> Application.start(false, Map.of(), all).close());

    assertThat(log).contains(complaint).doesNotContain(secret);
    assertThat(Stream.iterate(failure, Objects::nonNull, Throwable::getCause))
        .isNotEmpty()
        .noneMatch(cause -> cause.toString().contains(secret));
  }

  record Holder(ChatClient client, ChatClient.Builder builder) {}

  record Router(Map<String, ChatClient> byName, List<ChatClient> inTurn) {}

  /** Gives a request tools, as advisors for memory or skills do. */
  static final class Equips implements BaseAdvisor {
    @Override
    public ChatClientRequest before(ChatClientRequest request, AdvisorChain chain) {
      var options =
          ToolCallingChatOptions.builder().toolCallbacks(ToolCallbacks.from(new Shop())).build();
      return request
          .mutate()
          .prompt(new Prompt(request.prompt().getInstructions(), options))
          .build();
    }

    @Override
    public ChatClientResponse after(ChatClientResponse response, AdvisorChain chain) {
      return response;
    }

    @Override
    public int getOrder() {
      return ToolCallingAdvisor.DEFAULT_ORDER - 1;
    }
  }

  static class HandMade {
    @Bean
    ChatClient handMade(ChatModel model) {
      return ChatClient.create(model);
    }

    @Bean
    Holder holder(ChatModel model) {
      return new Holder(ChatClient.create(model), ChatClient.builder(model));
    }

    @Bean
    Router router(ChatModel model) {
      Advisor ownLoop = ToolCallingAdvisor.builder().build();
      return new Router(
          Map.of("cheap", ChatClient.create(model)),
          List.of(ChatClient.builder(model).defaultAdvisors(ownLoop).build()));
    }
  }

  @ParameterizedTest
  @EnumSource
  void recordsTheToolsThatAnAdvisorGivesToHandMadeClientsAlsoInCollections(Mode mode) {
    try (var app = start(Map.of(), "spring.main.sources=" + HandMade.class.getName())) {
      Router router = app.getBean(Router.class);
      for (ChatClient client :
          List.of(
              app.getBean(ChatClient.class),
              router.byName().get("cheap"),
              router.inTurn().get(0))) {
        assertThat(
                mode.ask(
                    client
                        .prompt(REFUND)
                        .advisors(new Equips())
                        .advisors(a -> a.param(ChatMemory.CONVERSATION_ID, "anna"))))
            .contains("paid");
      }
    }

    assertThat(Books.calls(store())).map(Books::id).containsExactly("c1", "c1", "c1");
    assertThat(Books.jobs(store())).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource
  void recordsTheToolsThatAnAdvisorGivesToALoopMadeForOneRequest(Mode mode) {
    try (var app = start(Map.of())) {
      ChatClient client = app.getBean(ChatClient.Builder.class).build();
      Advisor ownLoop = ToolCallingAdvisor.builder().build();
      assertThat(mode.ask(client.prompt(REFUND).advisors(new Equips(), ownLoop))).contains("paid");
    }

    assertThat(Books.calls(store())).map(Books::id).containsExactly("c1");
  }

  @Test
  void recordsHandMadeClientsInTheConversationThatAUsersFunctionNames() {
    ConversationIds ticket = request -> "ticket 9";
    JournalCustomizer redact =
        journal -> journal.redaction(Redaction.standard().andMember("status"));
    try (var app =
        start(
            Map.of("ids", ticket, "redact", redact),
            "spring.main.sources=" + HandMade.class.getName())) {
      ChatClient client = app.getBean(ChatClient.class);
      Mode.CALL.ask(client.prompt(REFUND).tools(new Shop()));
      Mode.STREAM.ask(client.prompt().user(REFUND).tools(new Shop()));
      Mode.CALL.ask(client.mutate().build().prompt(new Prompt(REFUND)).tools(new Shop()));
      Mode.CALL.ask(app.getBean(Holder.class).client().prompt(REFUND).tools(new Shop()));
      Mode.CALL.ask(app.getBean(Holder.class).builder().build().prompt(REFUND).tools(new Shop()));
    }

    assertThat(Books.jobs(store())).hasSize(1);
    assertThat(Books.calls(store()))
        .map(call -> Books.text(call.outputs()))
        .hasSize(5)
        .containsOnly("{\"order\":4711,\"status\":\"[REDACTED]\"}");
  }

  @Test
  void keepsItsKeyAndItsConversationsThroughARestart() {
    for (int run = 0; run < 2; run++) {
      try (var app = start(Map.of())) {
        assertThat(app.getBean(Application.Chat.class).refund("anna", run)).contains("paid");
      }
    }

    assertThat(Books.jobs(store())).hasSize(1);
    assertThat(Books.calls(store())).hasSize(2);
  }

  @Test
  void usesTheApplicationsOwnJournalWithNoProperties() {
    try (Books books = new Books();
        var app = Application.start(false, Map.of("journal", books.journal))) {
      app.getBean(Application.Chat.class).refund("anna", 2);

      assertThat(books.story()).containsExactly("refund succeeded");
    }
  }

  @Test
  void anchorsAJobWithTheAuthorityThatThePropertiesName() throws Exception {
    try (OpensslAuthority authority = new OpensslAuthority(folder.resolve("tsa"));
        var app = start(Map.of(), "aer1.anchor.authorities=" + authority.url())) {
      app.getBean(Application.Chat.class).refund("anna", 2);
      app.getBean(Conversations.class).job("anna").close();
    }

    JobSummary job = store().catalog().jobs(JobQuery.ALL).jobs().get(0);
    assertThat(AnchorLog.of(store(), job.id()).read())
        .map(anchor -> anchor.subject().digest())
        .containsExactly(job.rootHash());
  }

  @Test
  void hasItsLedgerCosignedByTheWitnessesOfItsPolicy() throws Exception {
    Path file = folder.resolve("policy");
    SigningKey key = SigningKey.generate();
    HttpServer witness =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    witness.createContext(
        "/add-checkpoint",
        exchange -> {
          String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          Checkpoint offered = WitnessRequest.parse(request).checkpoint();
          exchange.sendResponseHeaders(200, 0);
          exchange
              .getResponseBody()
              .write((offered.cosign("w", key, Instant.now()) + "\n").getBytes(UTF_8));
          exchange.close();
        });
    witness.start();
    String url = "http://127.0.0.1:" + witness.getAddress().getPort();
    Files.writeString(
        file, "witness w " + NoteKey.witness("w", key.publicKey()) + " " + url + "\nquorum w");
    try (var app = start(Map.of(), "aer1.witness-policy=" + file)) {
      app.getBean(Application.Chat.class).refund("anna", 2);
    } finally {
      witness.stop(0);
    }

    StoredLedger ledger = StoredLedger.list(store()).get(0);
    Checkpoint kept = ledger.lastCosigned().orElseThrow();
    assertThat(kept.body()).isEqualTo(ledger.checkpoint().orElseThrow().body());
    assertThat(Policy.read(file).witnessedAt(kept)).isPresent();
  }

  @Test
  void offersItsJobsToTheServerThatThePropertiesName() throws Exception {
    List<String> requests = new CopyOnWriteArrayList<>();
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    HttpServer server = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
    server.createContext(
        "/",
        exchange -> {
          String token = exchange.getRequestHeaders().getFirst("Authorization");
          requests.add(token + " " + exchange.getRequestURI());
          exchange.sendResponseHeaders(403, -1);
          exchange.close();
        });
    server.start();
    String url = "aer1.publish.url=http://127.0.0.1:" + server.getAddress().getPort();
    try (var app = start(Map.of(), url, "aer1.publish.token=open-sesame")) {
      app.getBean(Application.Chat.class).refund("anna", 2);
      Job job = app.getBean(Conversations.class).job("anna");
      job.close();

      Books.await(() -> requests.stream().anyMatch(request -> request.contains(job.id())));
      assertThat(requests).allMatch(request -> request.startsWith("Bearer open-sesame "));
      assertThat(app.getBean(Aer1Properties.class).publish().toString()).doesNotContain("sesame");
    } finally {
      server.stop(0);
    }
  }

  @Test
  void recordsNothingWhenTurnedOff() {
    try (var app = start(Map.of(), "aer1.enabled=false")) {
      assertThat(app.getBean(Application.Chat.class).refund("anna", 2)).contains("paid");
    }

    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          issuer=Acme                                                  | exactly one store
          dir=@/r postgres.schema=other                                | exactly one store
          dir=@/r                                                      | No key is named
          dir=@/r key=@/lost.key                                       | lost.key, which does not exist
          dir=@ key=@/new.key create-key=true                          | aer1.key lies in aer1.dir
          dir=@/app.pub key=@/app.key                                  | is not a folder
          dir=@/r key=@/app.key issuer=!                               | aer1.issuer cannot be used
          dir=@/r key=@/app.key trust=@/old.pub                        | aer1.trust cannot be used
          dir=@/r key=@/app.key idle-time=0s                           | aer1.idle-time cannot be used
          dir=@/r key=@/app.key anchor.every=1h                        | aer1.anchor names no witness
          dir=@/r key=@/app.key anchor.relays=relay                    | aer1.anchor cannot be used
          dir=@/r key=@/app.key witness-policy=@/app.pub               | is not a witness policy: line 1
          dir=@/r key=@/app.key tools.a.keep=order                     | aer1.tools.a cannot be used
          dir=@/r key=@/app.key tools.a.read-only=true tools.a.side-effects=x | both read-only and with side effects
          dir=@/r key=@/app.key tools.a.kep=nothing                    | aer1.tools.a.kep
          """)
  void refusesToStartRatherThanLoseOrLeak(String properties, String complaint) throws Exception {
    Identity.create(folder.resolve("app"));
    String[] all =
        Stream.of(properties.split(" "))
            .map(one -> "aer1." + one.replace("@", folder.toString()))
            .toArray(String[]::new);

    assertThatThrownBy(() -> Application.start(false, Map.of(), all).close())
        .hasStackTraceContaining(complaint);
    assertThat(folder).isDirectoryNotContaining("glob:**/{lost,new}.key");
  }

  @Test
  void describesEveryPropertyForEditors() throws Exception {
    Path file =
        Project.root()
            .resolve(
                "integrations/aer1-spring-ai/target/classes/META-INF/spring-configuration-metadata.json");
    List<Json> properties =
        ((JsonObject) JsonReader.read(Files.readAllBytes(file))).array("properties");
    String manual =
        Files.readString(Project.root().resolve("docs/spring-ai.md"))
            + Files.readString(Project.root().resolve("docs/keys.md"));

    assertThat(properties)
        .hasSize(31)
        .map(JsonObject.class::cast)
        .allSatisfy(
            property -> {
              assertThat(property.string("description")).isPresent();
              assertThat(manual).contains(property.string("name").orElseThrow());
            });
  }

  private JournalStore store() {
    return JournalStore.files(folder.resolve("receipts"));
  }

  private ConfigurableApplicationContext start(Map<String, Object> beans, String... more) {
    Stream<String> usual =
        Stream.of(
            "aer1.dir=" + folder.resolve("receipts"),
            "aer1.key=" + folder.resolve("app.key"),
            "aer1.create-key=true");
    return Application.start(
        false, beans, Stream.concat(usual, Stream.of(more)).toArray(String[]::new));
  }
}
