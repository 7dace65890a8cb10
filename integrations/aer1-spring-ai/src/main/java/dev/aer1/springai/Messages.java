package dev.aer1.springai;

import dev.aer1.adapter.internal.MessageJson;
import dev.aer1.adapter.internal.Prompts;
import java.util.List;
import java.util.Objects;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.content.Media;

/** The framework's messages in the form that a receipt commits to. */
final class Messages {
  static final Prompts<Message> PROMPTS = new Prompts<>(Messages::formOf, Messages::same);

  private Messages() {}

  private static MessageJson formOf(Message message) {
    MessageJson form = new MessageJson(message.getMessageType().getValue()).text(message.getText());
    mediaOf(message).forEach(media -> form.media(media.getMimeType().toString(), media.getData()));
    callsOf(message).forEach(call -> form.toolCall(call.id(), call.name(), call.arguments()));
    responsesOf(message).forEach(told -> form.toolResponse(told.id(), told.responseData()));
    return form;
  }

  /** The framework's own {@code equals} overlooks a user's media, and compares metadata. */
  private static boolean same(Message one, Message other) {
    return one.getMessageType() == other.getMessageType()
        && Objects.equals(one.getText(), other.getText())
        && equal(mediaOf(one), mediaOf(other))
        && equal(callsOf(one), callsOf(other))
        && equal(responsesOf(one), responsesOf(other));
  }

  /** Spares the iterators for lists that are nearly always empty. */
  private static boolean equal(List<?> one, List<?> other) {
    return one.isEmpty() ? other.isEmpty() : one.equals(other);
  }

  private static List<Media> mediaOf(Message message) {
    if (message instanceof AssistantMessage assistant) {
      return assistant.getMedia();
    }
    return message instanceof UserMessage user ? user.getMedia() : List.of();
  }

  private static List<AssistantMessage.ToolCall> callsOf(Message message) {
    return message instanceof AssistantMessage assistant ? assistant.getToolCalls() : List.of();
  }

  private static List<ToolResponseMessage.ToolResponse> responsesOf(Message message) {
    return message instanceof ToolResponseMessage tool ? tool.getResponses() : List.of();
  }
}
