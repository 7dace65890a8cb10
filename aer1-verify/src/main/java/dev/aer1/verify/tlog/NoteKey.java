package dev.aer1.verify.tlog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.Sha256;
import dev.aer1.model.FormatException;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.tlog.protocol.Text;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * A named Ed25519 key that checks signed notes. Its text is a vkey, {@code NAME+ID+BASE64}.
 *
 * @param name a log's origin, or a witness's name
 * @param type what the key signs
 * @param key the public key
 */
public record NoteKey(String name, Type type, VerifyingKey key) {
  /** What a key signs. */
  public enum Type {
    /** A note's text: signature type 0x01. */
    LOG(0x01),
    /** A time and a checkpoint: {@code cosignature/v1}, signature type 0x04. */
    WITNESS(0x04);

    private final byte code;

    Type(int code) {
      this.code = (byte) code;
    }
  }

  /** Checks the name. */
  public NoteKey {
    requireName(name);
  }

  /** Returns the key of a log. */
  public static NoteKey log(String origin, VerifyingKey key) {
    return new NoteKey(origin, Type.LOG, key);
  }

  /** Returns the key of a witness. */
  public static NoteKey witness(String name, VerifyingKey key) {
    return new NoteKey(name, Type.WITNESS, key);
  }

  /**
   * Reads a vkey.
   *
   * @throws FormatException if it is damaged, or not an Ed25519 key of a log or a witness
   */
  public static NoteKey parse(String vkey) {
    String[] parts = vkey.split("\\+", 3);
    if (parts.length < 3) {
      throw Text.fault("a key is not in the form NAME+ID+BASE64");
    }
    byte[] bytes = Text.bytes(parts[2], "a key");
    for (Type type : Type.values()) {
      if (bytes.length > 0 && bytes[0] == type.code) {
        NoteKey key = new NoteKey(parts[0], type, publicKey(bytes));
        if (!HexFormat.of().toHexDigits(key.id()).equals(parts[1])) {
          throw Text.fault("a key's id does not match its name and bytes");
        }
        return key;
      }
    }
    throw Text.fault("a key's type is not supported: only Ed25519 is (types 0x01 and 0x04)");
  }

  private static VerifyingKey publicKey(byte[] typed) {
    try {
      return VerifyingKey.ofBytes(Arrays.copyOfRange(typed, 1, typed.length));
    } catch (FormatException e) {
      throw Text.fault("a key is a damaged or weak Ed25519 key");
    }
  }

  static void requireName(String name) {
    boolean sound = !name.isEmpty();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      sound &= c != '+' && !Character.isISOControl(c) && !Character.isSpaceChar(c);
    }
    if (!sound) {
      throw Text.fault("a key's name is empty, or holds a space, a control character or a +");
    }
  }

  /** Returns the four bytes by which a signature names this key. */
  int id() {
    return ByteBuffer.wrap(Sha256.of((name + "\n").getBytes(UTF_8), typed())).getInt();
  }

  private byte[] typed() {
    byte[] bytes = key.toBytes();
    return ByteBuffer.allocate(1 + bytes.length).put(type.code).put(bytes).array();
  }

  /** Returns the vkey. */
  @Override
  public String toString() {
    return name + "+" + HexFormat.of().toHexDigits(id()) + "+" + Text.base64(typed());
  }
}
