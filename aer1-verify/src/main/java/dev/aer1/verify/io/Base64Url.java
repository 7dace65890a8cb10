package dev.aer1.verify.io;

import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Unpadded base64url, in which a value has one spelling. */
public final class Base64Url {
  private static final Base64.Encoder ENCODER = Base64.getUrlEncoder().withoutPadding();

  private Base64Url() {}

  /** Returns the one spelling of some bytes. */
  public static String encode(byte[] bytes) {
    return ENCODER.encodeToString(bytes);
  }

  /** Returns the bytes, or null unless the text is the one spelling of that many. */
  public static byte @Nullable [] decode(String text, int length) {
    try {
      byte[] bytes = Base64.getUrlDecoder().decode(text);
      return bytes.length == length && encode(bytes).equals(text) ? bytes : null;
    } catch (IllegalArgumentException notBase64) {
      return null;
    }
  }
}
