package dev.aer1.langchain4j;

import dev.aer1.adapter.internal.MessageJson;
import dev.aer1.adapter.internal.Prompts;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import java.util.List;

/** The framework's messages in the form that a receipt commits to. */
final class Messages {
  static final Prompts<ChatMessage> PROMPTS = new Prompts<>(Messages::formOf, ChatMessage::equals);

  private Messages() {}

  private static MessageJson formOf(ChatMessage message) {
    if (message instanceof SystemMessage system) {
      return new MessageJson("system").text(system.text());
    } else if (message instanceof UserMessage user) {
      return withContents(new MessageJson("user"), user.contents());
    } else if (message instanceof AiMessage ai) {
      MessageJson form = new MessageJson("assistant").text(ai.text());
      ai.toolExecutionRequests()
          .forEach(call -> form.toolCall(call.id(), call.name(), call.arguments()));
      return form;
    } else if (message instanceof ToolExecutionResultMessage result) {
      MessageJson form = new MessageJson("tool");
      return result.hasSingleText()
          ? form.toolResponse(result.id(), result.text())
          : withContents(form.toolResponse(result.id(), null), result.contents());
    }
    return new MessageJson("custom").text(message.toString());
  }

  private static MessageJson withContents(MessageJson form, List<Content> contents) {
    for (Content content : contents) {
      Media media = Media.of(content);
      if (media != null) {
        form.media(media.mimeType(), media.data() == null ? media.url() : media.data());
      } else {
        form.text(content instanceof TextContent text ? text.text() : content.toString());
      }
    }
    return form;
  }
}
