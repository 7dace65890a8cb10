package dev.aer1.verify.read;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.Sha256;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import java.security.MessageDigest;
import java.util.HexFormat;

/**
 * The text that stands for a prompt: a digest of its messages' digests, so that a conversation's
 * history need not be hashed again. A receipt holds only a salted commitment to it, in the
 * attribute {@link #ATTRIBUTE}, which {@link Disclosure#matches} checks against the messages.
 */
public final class PromptDigest {
  /** The name of the attribute. */
  public static final String ATTRIBUTE = "prompt_digest";

  private PromptDigest() {}

  /** Returns the digest of a prompt's messages. */
  public static String of(JsonArray messages) {
    MessageDigest all = Sha256.newDigest();
    messages.items().forEach(message -> all.update(ofMessage(message)));
    return text(all.digest());
  }

  /** Returns the 32 bytes that stand for one message. */
  public static byte[] ofMessage(Json message) {
    return Sha256.of(JsonForm.LOSSLESS.write(message));
  }

  /** Returns a prompt's digest, given the SHA-256 of its messages' digests in order. */
  public static String text(byte[] ofAllMessages) {
    return "aer1-prompt-v1:" + HexFormat.of().formatHex(ofAllMessages);
  }
}
