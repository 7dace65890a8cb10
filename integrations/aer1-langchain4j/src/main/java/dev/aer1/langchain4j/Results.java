package dev.aer1.langchain4j;

import dev.aer1.journal.Ending;
import dev.aer1.journal.Judge;
import dev.aer1.journal.Wire;
import dev.aer1.journal.Withheld;
import dev.aer1.model.Outcome;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.exception.ToolExecutionException;
import dev.langchain4j.service.tool.ToolExecutionResult;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns what an executor returns into what a receipt holds: what the model will be shown. */
final class Results {
  private Results() {}

  static <T> Judge<T> judge(Function<T, Ending> reader) {
    return new Judge<>() {
      @Override
      public Ending returned(T result) {
        return reader.apply(result);
      }

      @Override
      public Ending threw(Throwable thrown) {
        Throwable cause = thrown instanceof ToolExecutionException ? thrown.getCause() : null;
        return Ending.threw(cause == null ? thrown : cause);
      }
    };
  }

  static Ending ofText(@Nullable String text, @Nullable McpServer server) {
    return withText(Ending.returned(text), text, server);
  }

  static Ending of(@Nullable ToolExecutionResult result, @Nullable McpServer server) {
    if (result == null) {
      return Ending.succeeded(null);
    }
    Ending ending = result.isError() ? Ending.of(Outcome.FAILED) : Ending.returned(result.result());
    List<Content> contents;
    try {
      contents = result.resultContents();
    } catch (RuntimeException unserializable) {
      // The text is computed on demand, so the framework meets the same exception by itself.
      return ending.withOutputs(result.result());
    }
    if (contents.size() == 1 && contents.get(0) instanceof TextContent only) {
      return result.isError()
          ? ending.withOutputs(Wire.of(only.text()))
          : withText(ending, only.text(), server);
    }
    return ending.withOutputs(contents.stream().map(Results::part).toList());
  }

  private static Ending withText(Ending ending, @Nullable String text, @Nullable McpServer server) {
    boolean timedOut = server != null && text != null && server.timeoutTexts().contains(text);
    return (timedOut ? Ending.of(Outcome.UNKNOWN) : ending)
        .withOutputs(text == null ? null : Wire.of(text));
  }

  private static Map<String, Object> part(Content content) {
    Map<String, Object> part = new HashMap<>();
    part.put("type", content.type().name().toLowerCase(Locale.ROOT));
    Media media = Media.of(content);
    if (content instanceof TextContent text) {
      part.put("text", Wire.of(text.text()));
    } else if (media == null) {
      part.put("content", Withheld.of(content));
    } else {
      Optional.ofNullable(media.mimeType()).ifPresent(type -> part.put("mime_type", type));
      Optional.ofNullable(media.url()).ifPresent(url -> part.put("url", url.toString()));
      Optional.ofNullable(media.data()).ifPresent(data -> part.put("data", Withheld.of(data)));
    }
    return part;
  }
}
