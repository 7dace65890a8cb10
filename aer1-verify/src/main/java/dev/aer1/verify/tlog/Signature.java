package dev.aer1.verify.tlog;

import dev.aer1.model.FormatException;
import dev.aer1.verify.tlog.protocol.Text;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * One signature line of a checkpoint, by its log or by a witness. Nothing in it is checked until a
 * {@link Checkpoint} is asked about its key.
 *
 * @param name the key's name
 * @param base64 the key's id and the signature
 */
public record Signature(String name, String base64) {
  private static final String DASH = "\u2014 ";

  /** Checks the syntax. */
  public Signature {
    NoteKey.requireName(name);
    if (Text.bytes(base64, "a signature").length <= Integer.BYTES) {
      throw Text.fault("a signature is cut short");
    }
  }

  static Signature of(NoteKey key, byte[] value) {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + value.length).putInt(key.id());
    return new Signature(key.name(), Text.base64(bytes.put(value).array()));
  }

  /**
   * Reads what {@link #toString} wrote.
   *
   * @throws FormatException if it is no signature line
   */
  public static Signature parse(String line) {
    int space = line.indexOf(' ', DASH.length());
    if (!line.startsWith(DASH) || space < 0) {
      throw Text.fault(
          "a signature line is not an em dash (U+2014), a name and base64;"
              + " saving it in another encoding than UTF-8 spoils the dash");
    }
    return new Signature(line.substring(DASH.length(), space), line.substring(space + 1));
  }

  /** Tells whether this line claims to be by a key. */
  public boolean names(NoteKey key) {
    return name.equals(key.name()) && keyId() == key.id();
  }

  int keyId() {
    return ByteBuffer.wrap(Text.bytes(base64, "a signature")).getInt();
  }

  byte[] value() {
    byte[] bytes = Text.bytes(base64, "a signature");
    return Arrays.copyOfRange(bytes, Integer.BYTES, bytes.length);
  }

  /** Returns the line, without its line feed. */
  @Override
  public String toString() {
    return DASH + name + " " + base64;
  }
}
