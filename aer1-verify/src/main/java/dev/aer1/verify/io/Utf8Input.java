package dev.aer1.verify.io;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/**
 * A user's text as UTF-8. Windows PowerShell saves what a command prints as UTF-16 with a
 * byte-order mark, so text with that mark is converted. All other bytes pass as they are. Damaged
 * UTF-16 gives a {@link CharConversionException}.
 */
public final class Utf8Input extends InputStream {
  private final PushbackInputStream in;
  private boolean started;
  private @Nullable Reader wide;
  private InputStream converted = nullInputStream();

  /** Reads nothing yet. Closing this closes the stream. */
  public Utf8Input(InputStream in) {
    this.in = new PushbackInputStream(in, 2);
  }

  @Override
  public int read() throws IOException {
    return source().read();
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    return length == 0 ? 0 : source().read(target, offset, length);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private InputStream source() throws IOException {
    if (!started) {
      started = true;
      byte[] mark = in.readNBytes(2);
      in.unread(mark);
      if (mark.length == 2 && isMark(ByteBuffer.wrap(mark).getChar())) {
        // A decoder of its own makes the reader refuse bad text, not put a substitute in its place.
        wide = new InputStreamReader(in, UTF_16.newDecoder());
      }
    }
    return wide == null ? in : convert(wide);
  }

  private static boolean isMark(char unit) {
    return unit == 0xfeff || unit == 0xfffe;
  }

  private InputStream convert(Reader text) throws IOException {
    if (converted.available() > 0) {
      return converted;
    }
    char[] chars = new char[8192];
    try {
      int count = Math.max(0, text.read(chars, 0, chars.length - 1));
      if (count > 0 && Character.isHighSurrogate(chars[count - 1])) {
        chars[count++] = (char) text.read();
      }
      converted = new ByteArrayInputStream(new String(chars, 0, count).getBytes(UTF_8));
      return converted;
    } catch (CharacterCodingException e) {
      throw new CharConversionException("the text begins as UTF-16, but is damaged or cut short");
    }
  }
}
