package dev.aer1.journal.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.verify.Signer;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.tlog.Checkpoint;
import java.util.function.Consumer;

/** Tells of each checkpoint that it is asked to sign, whatever then becomes of that. */
record RecordingSigner(Signer real, Consumer<Checkpoint> listener) implements Signer {
  @Override
  public VerifyingKey publicKey() {
    return real.publicKey();
  }

  @Override
  public byte[] sign(byte[] message) {
    String text = new String(message, UTF_8);
    if (text.startsWith("aer1/")) {
      listener.accept(unsigned(text));
    }
    return real.sign(message);
  }

  static Checkpoint unsigned(String body) {
    return Checkpoint.parse(body + "\n— nobody AAAAAAAA\n");
  }
}
