package dev.aer1.benchmarks;

import dev.aer1.benchmarks.harness.Lab;
import dev.aer1.benchmarks.harness.Row;
import dev.aer1.benchmarks.harness.Target;
import dev.aer1.benchmarks.harness.Timing;
import dev.aer1.journal.Journal;
import dev.aer1.journal.events.CallEvents;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.springai.SpringAiReceipts;
import dev.aer1.springai.internal.CallMeters;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.logs.SdkLoggerProvider;
import io.opentelemetry.sdk.logs.export.BatchLogRecordProcessor;
import io.opentelemetry.sdk.logs.export.LogRecordExporter;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.metadata.ChatResponseMetadata;
import org.springframework.ai.chat.metadata.DefaultUsage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.ToolCallback;

/**
 * What the model, the token counts and the prompt's commitment add to a call. Each prompt is a
 * window of messages of 1 KB, which has moved on by two since the call before.
 */
final class PromptRows {
  private static final ChatResponse RESPONSE =
      new ChatResponse(
          List.of(
              new Generation(
                  AssistantMessage.builder()
                      .toolCalls(
                          List.of(new AssistantMessage.ToolCall("1", "function", "search", "{}")))
                      .build())),
          ChatResponseMetadata.builder()
              .id("chatcmpl-1")
              .model("gpt-test")
              .usage(new DefaultUsage(1000, 10))
              .build());

  private PromptRows() {}

  static List<Row> rows() {
    return List.of(
        row("prompt/20", "20 messages", 20, 1),
        row("prompt/1000", "1,000 messages", 1000, 1),
        row("prompt/200-reloaded", "200 messages, loaded anew for each call", 200, 2),
        monitored("monitored/20", "20 messages", 20),
        monitored("monitored/1000", "1,000 messages", 1000));
  }

  private static Row row(String id, String prompt, int window, int copies) {
    return new Row(
        id,
        "A Spring AI call that commits to " + prompt,
        "the same call, recorded without its model and prompt",
        Target.adds(Duration.ofNanos(100_000)),
        lab -> race(lab, window, copies));
  }

  private static Timing race(Lab lab, int window, int copies) throws Exception {
    try (Journal journal = new Issuer(lab).journal(JournalStore.memory())) {
      SpringAiReceipts receipts = SpringAiReceipts.of(journal.start("Search"));
      List<Prompt> prompts =
          prompts(window, copies, receipts.callback(new AdapterRows.Search("{}")));
      ToolCallingManager plain = ToolCallingManager.builder().build();
      ToolCallingManager committing = receipts.manager(plain);
      return lab.race(
          lab.loop(prompts, prompt -> committing.executeToolCalls(prompt, RESPONSE)),
          lab.loop(prompts, prompt -> plain.executeToolCalls(prompt, RESPONSE)));
    }
  }

  private static Row monitored(String id, String prompt, int window) {
    return new Row(
        id,
        "A durable Spring AI call with meters, an event and a commitment to " + prompt,
        "the same durable call, with none of them",
        Target.within(1.1),
        lab -> raceDurably(lab, window));
  }

  private static Timing raceDurably(Lab lab, int window) throws Exception {
    CallMeters meters = new CallMeters(List.of());
    meters.bindTo(new SimpleMeterRegistry());
    // The records are queued and batched as for any exporter, and this one sends them nowhere.
    var batches = BatchLogRecordProcessor.builder(LogRecordExporter.composite()).build();
    var logs = SdkLoggerProvider.builder().addLogRecordProcessor(batches).build();
    Issuer issuer = new Issuer(lab);
    try (OpenTelemetrySdk sdk = OpenTelemetrySdk.builder().setLoggerProvider(logs).build();
        Journal watched =
            issuer
                .builder(JournalStore.files(lab.scratch()))
                .listener(meters)
                .listener(CallEvents.to(sdk))
                .build();
        Journal bare = issuer.journal(JournalStore.files(lab.scratch()))) {
      ToolCallback search = new AdapterRows.Search("{}");
      SpringAiReceipts receipts = SpringAiReceipts.of(watched.start("Search"));
      ToolCallingManager plain = ToolCallingManager.builder().build();
      ToolCallingManager committing = receipts.manager(plain);
      return lab.race(
          lab.loop(
              prompts(window, 1, receipts.callback(search)),
              prompt -> committing.executeToolCalls(prompt, RESPONSE)),
          lab.loop(
              prompts(window, 1, SpringAiReceipts.of(bare.start("Search")).callback(search)),
              prompt -> plain.executeToolCalls(prompt, RESPONSE)));
    }
  }

  /** The history is a ring, so the last prompt leads on to the first. */
  private static List<Prompt> prompts(int window, int copies, ToolCallback tool) {
    int ring = window + 200;
    List<List<Message>> histories =
        IntStream.range(0, copies)
            .mapToObj(copy -> IntStream.range(0, ring).mapToObj(PromptRows::message).toList())
            .toList();
    var options = ToolCallingChatOptions.builder().model("gpt-test").toolCallbacks(tool).build();
    return IntStream.range(0, ring / 2)
        .mapToObj(
            call ->
                IntStream.range(2 * call, 2 * call + window)
                    .mapToObj(i -> histories.get(call % copies).get(i % ring))
                    .toList())
        .map(messages -> new Prompt(messages, options))
        .toList();
  }

  private static Message message(int number) {
    String text = number + " " + "Where is my parcel? ".repeat(50);
    return number % 2 == 0 ? new UserMessage(text) : new AssistantMessage(text);
  }
}
