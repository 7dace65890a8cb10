package com.example;

import static com.example.Auditor.QUESTION;

import dev.aer1.journal.Conversations;
import dev.aer1.journal.DeclaredTool;
import dev.aer1.journal.Journal;
import dev.aer1.journal.RequestMetadata;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.langchain4j.LangChain4jReceipts;
import dev.aer1.verify.Identity;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.SystemMessage;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** One conversation, whose history grows, and whose later tickets come after its job began. */
public class App {
  @SystemMessage("Be kind")
  public interface Assistant {
    String chat(@MemoryId String chat, @UserMessage String text, InvocationParameters parameters);

    CompletableFuture<String> chatLater(
        @MemoryId String chat, @UserMessage String text, InvocationParameters parameters);

    TokenStream stream(
        @MemoryId String chat, @UserMessage String text, InvocationParameters parameters);
  }

  public static final class Shop {
    @Tool
    @DeclaredTool(version = "1", readOnly = true)
    public String lookup(long order) {
      return "lost";
    }

    @Tool
    public String refund(long order) {
      return "paid";
    }
  }

  public static void main(String[] args) throws Exception {
    Identity identity = Identity.generate();
    JournalStore store = JournalStore.files(Path.of(args[0] + System.nanoTime()));
    try (OpenAiServer server = new OpenAiServer();
        Journal journal = Journal.builder().store(store).identity(identity).build()) {
      Auditor auditor = new Auditor(store, identity, server);
      Conversations conversations = Conversations.of(journal);
      String url = server.url();
      Assistant assistant =
          LangChain4jReceipts.of(conversations)
              .builder(Assistant.class)
              .chatModel(
                  OpenAiChatModel.builder()
                      .baseUrl(url)
                      .apiKey("none")
                      .modelName("gpt-test")
                      .build())
              .streamingChatModel(
                  OpenAiStreamingChatModel.builder()
                      .baseUrl(url)
                      .apiKey("none")
                      .modelName("gpt-test")
                      .build())
              .chatMemoryProvider(chat -> MessageWindowChatMemory.withMaxMessages(10))
              .tools(new Shop())
              .build();

      auditor.checkRequest("call", assistant.chat("anna", QUESTION, ticket("T-0")), "T-0");
      auditor.checkRequest(
          "future", assistant.chatLater("anna", QUESTION, ticket("T-1")).get(), "T-1");
      CompletableFuture<String> streamed = new CompletableFuture<>();
      assistant.stream("anna", QUESTION, ticket("T-2"))
          .onCompleteResponse(response -> streamed.complete(response.aiMessage().text()))
          .onError(streamed::completeExceptionally)
          .start();
      auditor.checkRequest("stream", streamed.get(), "T-2");
      conversations.job("anna").close();
      auditor.checkJobs("T-0");
    }
    System.exit(0);
  }

  private static InvocationParameters ticket(String id) {
    return InvocationParameters.from(
        RequestMetadata.KEY,
        RequestMetadata.NONE.caller("anna").label("ticket", id).attribute("channel", "web"));
  }
}
