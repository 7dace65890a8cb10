package dev.aer1.langchain4j;

import dev.aer1.journal.Ending;
import dev.aer1.journal.Judge;
import dev.aer1.journal.Wire;
import dev.aer1.journal.Withheld;
import dev.aer1.model.Outcome;
import dev.langchain4j.data.audio.Audio;
import dev.langchain4j.data.message.AudioContent;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.PdfFileContent;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.VideoContent;
import dev.langchain4j.exception.ToolExecutionException;
import dev.langchain4j.service.tool.ToolExecutionResult;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
    if (content instanceof TextContent text) {
      part.put("text", Wire.of(text.text()));
    } else if (content instanceof ImageContent it) {
      media(part, it.image().mimeType(), it.image().url(), it.image().base64Data());
    } else if (content instanceof AudioContent it) {
      Audio audio = it.audio();
      media(
          part,
          audio.mimeType(),
          audio.url(),
          audio.base64Data() == null ? audio.binaryData() : audio.base64Data());
    } else if (content instanceof VideoContent it) {
      media(part, it.video().mimeType(), it.video().url(), it.video().base64Data());
    } else if (content instanceof PdfFileContent it) {
      media(part, it.pdfFile().mimeType(), it.pdfFile().url(), it.pdfFile().base64Data());
    } else {
      part.put("content", Withheld.of(content));
    }
    return part;
  }

  private static void media(
      Map<String, Object> part,
      @Nullable String mimeType,
      @Nullable URI url,
      @Nullable Object data) {
    if (mimeType != null) {
      part.put("mime_type", mimeType);
    }
    if (url != null) {
      part.put("url", url.toString());
    }
    if (data != null) {
      part.put("data", Withheld.of(data));
    }
  }
}
