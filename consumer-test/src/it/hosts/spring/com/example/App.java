package com.example;

import static com.example.Auditor.QUESTION;
import static com.example.Auditor.expect;

import dev.aer1.journal.Approval;
import dev.aer1.journal.Approver;
import dev.aer1.journal.Conversations;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.Journal;
import dev.aer1.journal.RequestMetadata;
import dev.aer1.springai.SpringAiReceipts;
import dev.aer1.verify.Identity;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.Calls;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.management.ObjectName;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;

/** One application for both lines of Spring AI. What differs is in {@link Line}. */
@SpringBootApplication
public class App {
  private static final Identity IDENTITY = Identity.generate();
  private static final Shop SHOP = new Shop();

  static final class Shop {
    final AtomicInteger runs = new AtomicInteger();

    @Tool
    String lookup(long order) {
      runs.incrementAndGet();
      return "lost";
    }

    @Tool
    String refund(long order) {
      runs.incrementAndGet();
      return "paid";
    }
  }

  /** Built by hand, and so with a manager that is no bean. */
  @Bean(defaultCandidate = false)
  ChatModel ownModel(@Value("${spring.ai.openai.base-url}") String url) {
    return Line.model(url);
  }

  @Bean
  Approver approver() {
    return call ->
        call.tool().equals("lookup")
            ? Approval.NOT_NEEDED
            : call.attributes().containsKey("frozen")
                ? call.deny("bo", "frozen accounts")
                : call.approve("bo", "refunds");
  }

  public static void main(String[] args) throws Exception {
    try (OpenAiServer server = new OpenAiServer();
        ConfigurableApplicationContext app = start(server, args[0])) {
      Auditor auditor = new Auditor(app.getBean(Journal.class).store(), IDENTITY, server);
      SpringAiReceipts receipts = app.getBean(SpringAiReceipts.class);
      ChatModel own = app.getBean("ownModel", ChatModel.class);

      useClients(app, auditor, receipts.builder(own), receipts.builder(Line.model(server.url())));
      for (ChatModel model : List.of(app.getBean("openAiChatModel", OpenAiChatModel.class), own)) {
        useModel(model, auditor);
        useOwnLoop(model, receipts, auditor);
      }
      for (var request : Line.requests(app.getBean(ChatClient.Builder.class).build(), SHOP)) {
        auditor.checkRequest("a request of this line", ask(request, false));
      }
      useDenial(app.getBean(ChatClient.Builder.class).build(), auditor);
      app.getBean(Conversations.class).job("anna").close();
      auditor.checkJobs("T-0");
      checkActuator();
      checkMonitoring(app);
    }
    System.exit(0);
  }

  private static ConfigurableApplicationContext start(OpenAiServer server, String folder) {
    return SpringApplication.run(
        App.class,
        "--spring.main.web-application-type=none",
        "--logging.level.root=warn",
        "--spring.ai.openai.base-url=" + server.url(),
        "--spring.ai.openai.api-key=none",
        "--spring.ai.openai.chat.options.model=gpt-test",
        Line.STREAM_USAGE,
        "--spring.jmx.enabled=true",
        "--management.endpoints.jmx.exposure.include=env,configprops,health",
        "--management.endpoint.health.show-details=always",
        "--management.endpoint.env.show-values=always",
        "--management.endpoint.configprops.show-values=always",
        "--from.vault=" + IDENTITY.secret().toSecretHex(),
        "--aer1.dir=" + folder + System.nanoTime(),
        "--aer1.key=" + IDENTITY.key().toSecretPem(),
        "--aer1.secret=${from.vault}",
        "--aer1.issuer=Acme",
        "--aer1.tools.lookup.read-only=true");
  }

  /** One conversation, whose history grows, and whose later tickets come after its job began. */
  private static void useClients(
      ConfigurableApplicationContext app, Auditor auditor, ChatClient.Builder... more)
      throws Exception {
    int count = 0;
    for (ChatClient.Builder builder :
        List.of(app.getBean(ChatClient.Builder.class), more[0], more[1])) {
      ChatClient client =
          builder
              .defaultSystem("Be kind")
              .defaultTools(SHOP)
              .defaultAdvisors(
                  MessageChatMemoryAdvisor.builder(app.getBean(ChatMemory.class)).build())
              .build();
      for (boolean stream : List.of(false, true)) {
        String ticket = "T-" + count++;
        RequestMetadata metadata =
            RequestMetadata.NONE.caller("anna").label("ticket", ticket).attribute("channel", "web");
        ChatClient.ChatClientRequestSpec request =
            client
                .prompt(QUESTION)
                .advisors(
                    a ->
                        a.param(ChatMemory.CONVERSATION_ID, "anna")
                            .param(RequestMetadata.KEY, metadata));
        auditor.checkRequest("client " + ticket, ask(request, stream), ticket);
      }
    }
  }

  private static void useDenial(ChatClient client, Auditor auditor) throws Exception {
    RequestMetadata frozen = RequestMetadata.NONE.attribute("frozen", true);
    for (boolean stream : List.of(false, true)) {
      int before = SHOP.runs.get();
      ChatClient.ChatClientRequestSpec request =
          client.prompt(QUESTION).tools(SHOP).advisors(a -> a.param(RequestMetadata.KEY, frozen));
      Auditor.expect("the answer after a denial", "Done", ask(request, stream));
      Auditor.expect("tools that ran", before + 1, SHOP.runs.get());
      Auditor.expect(
          "approved", false, auditor.newCalls().get(1).approval().orElseThrow().approved());
    }
  }

  private static void useModel(ChatModel model, Auditor auditor) throws Exception {
    Prompt prompt = new Prompt(QUESTION, Line.options(List.of(ToolCallbacks.from(SHOP)), true));
    List<Callable<String>> ways =
        List.of(
            () -> ask(ChatClient.create(model).prompt(QUESTION).tools(SHOP), false),
            () -> ask(ChatClient.builder(model).defaultTools(SHOP).build().prompt(QUESTION), true),
            () -> textOf(model.call(prompt)),
            () -> model.stream(prompt).map(App::textOf).collect(Collectors.joining()).block());
    for (Callable<String> way : ways) {
      if (Line.MODEL_RUNS_TOOLS) {
        auditor.checkRequest("model " + ways.indexOf(way), way.call());
      } else {
        expectRefusal(way, auditor);
      }
    }
  }

  private static void useOwnLoop(ChatModel model, SpringAiReceipts receipts, Auditor auditor)
      throws Exception {
    List<ToolCallback> tools = List.of(ToolCallbacks.from(SHOP));
    ToolCallingManager manager = ToolCallingManager.builder().build();
    expectRefusal(() -> loop(model, manager, tools), auditor);

    List<ToolCallback> wrapped = tools.stream().map(receipts::callback).toList();
    auditor.checkRequest("own loop", loop(model, receipts.manager(manager), wrapped));
  }

  private static String loop(
      ChatModel model, ToolCallingManager manager, List<ToolCallback> tools) {
    Prompt prompt = new Prompt(QUESTION, Line.options(tools, false));
    ChatResponse response = model.call(prompt);
    while (response.hasToolCalls()) {
      prompt =
          new Prompt(
              manager.executeToolCalls(prompt, response).conversationHistory(),
              prompt.getOptions());
      response = model.call(prompt);
    }
    return textOf(response);
  }

  private static void expectRefusal(Callable<String> request, Auditor auditor) throws Exception {
    int runs = SHOP.runs.get();
    String outcome;
    try {
      outcome = request.call();
    } catch (IllegalStateException e) {
      outcome = e.getMessage();
    }
    expect(outcome, true, outcome.contains("receipts.builder(model)"));
    expect("tools that ran", runs, SHOP.runs.get());
    expect("calls", List.of(), auditor.newCalls());
  }

  private static void checkActuator() throws Exception {
    String key = IDENTITY.key().toSecretPem().lines().toList().get(1);
    String secret = IDENTITY.secret().toSecretHex().strip();
    for (String shown :
        List.of(
            endpoint("Env", "environment", (Object) null),
            endpoint("Configprops", "configurationProperties"))) {
      expect("Actuator shows values", true, shown.contains("Acme"));
      expect("Actuator shows a secret", false, shown.contains(key) || shown.contains(secret));
    }
  }

  private static void checkMonitoring(ConfigurableApplicationContext app) throws Exception {
    MeterRegistry meters = app.getBean(MeterRegistry.class);
    double calls = meters.get("aer1.calls").counters().stream().mapToDouble(Counter::count).sum();
    Journal journal = app.getBean(Journal.class);
    long recorded = 0;
    for (JobSummary job : journal.jobs()) {
      try (Stream<Call> all = Calls.read(journal.read(job.id()))) {
        recorded += all.filter(call -> !call.isJournalEntry()).count();
      }
    }
    expect("calls counted", recorded, (long) calls);
    String up = endpoint("Health", "health");
    expect(up, true, up.contains("resultsWaiting=0") && !up.contains("DOWN"));
    journal.close();
    String down = endpoint("Health", "health");
    expect(down, true, down.contains("problem=JOB_CLOSED") && down.contains("DOWN"));
  }

  private static String endpoint(String name, String operation, Object... arguments)
      throws Exception {
    ObjectName bean = new ObjectName("org.springframework.boot:type=Endpoint,name=" + name);
    return ManagementFactory.getPlatformMBeanServer()
        .invoke(bean, operation, arguments, null)
        .toString();
  }

  private static String ask(ChatClient.ChatClientRequestSpec request, boolean stream) {
    return stream
        ? request.stream().content().collect(Collectors.joining()).block()
        : request.call().content();
  }

  private static String textOf(ChatResponse response) {
    return response.getResult() == null || response.getResult().getOutput().getText() == null
        ? ""
        : response.getResult().getOutput().getText();
  }
}
