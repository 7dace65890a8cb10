package dev.aer1.langchain4j;

import dev.langchain4j.data.audio.Audio;
import dev.langchain4j.data.message.AudioContent;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.PdfFileContent;
import dev.langchain4j.data.message.VideoContent;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** An image, a sound, a video or a PDF, for which the framework has no common type. */
record Media(@Nullable String mimeType, @Nullable URI url, @Nullable Object data) {
  static @Nullable Media of(Content content) {
    if (content instanceof ImageContent it) {
      return new Media(it.image().mimeType(), it.image().url(), it.image().base64Data());
    } else if (content instanceof AudioContent it) {
      Audio audio = it.audio();
      Object data = audio.base64Data() == null ? audio.binaryData() : audio.base64Data();
      return new Media(audio.mimeType(), audio.url(), data);
    } else if (content instanceof VideoContent it) {
      return new Media(it.video().mimeType(), it.video().url(), it.video().base64Data());
    } else if (content instanceof PdfFileContent it) {
      return new Media(it.pdfFile().mimeType(), it.pdfFile().url(), it.pdfFile().base64Data());
    }
    return null;
  }
}
