package dev.aer1.verify.tlog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.model.FormatException;
import dev.aer1.verify.Signer;
import dev.aer1.verify.tlog.protocol.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A signed note (c2sp.org/signed-note): a text, an empty line and signatures. */
record Note(String text, List<Signature> signatures) {
  private static final int MAX_SIGNATURES = 100;

  Note {
    signatures = List.copyOf(signatures);
    if (signatures.isEmpty() || signatures.size() > MAX_SIGNATURES) {
      throw Text.fault("it has no signature, or more than " + MAX_SIGNATURES);
    }
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' && c != '\n') {
        throw Text.fault("its text holds a control character");
      }
    }
  }

  static Note sign(String text, String name, Signer signer) {
    NoteKey key = NoteKey.log(name, signer.publicKey());
    return new Note(text, List.of(Signature.of(key, signer.sign(text.getBytes(UTF_8)))));
  }

  static Note parse(String note) {
    int split = note.lastIndexOf("\n\n");
    if (note.length() > Text.MAX_BYTES) {
      throw Text.fault("it is larger than 1 MiB");
    } else if (split < 0 || split + 2 == note.length()) {
      throw Text.fault("it lacks an empty line with signatures after it");
    } else if (!note.endsWith("\n")) {
      throw Text.fault("its last line has no line feed");
    }
    List<Signature> signatures =
        Stream.of(note.substring(split + 2).split("\n")).map(Signature::parse).toList();
    return new Note(note.substring(0, split + 1), signatures);
  }

  /** Returns what follows the key's id in each line that names this key. */
  List<byte[]> claimsOf(NoteKey key) {
    List<byte[]> claims = new ArrayList<>();
    for (Signature line : signatures) {
      if (line.names(key)) {
        claims.add(line.value());
      }
    }
    return claims;
  }

  boolean isSignedBy(NoteKey key) {
    List<byte[]> claims = key.type() == NoteKey.Type.LOG ? claimsOf(key) : List.of();
    for (byte[] claim : claims) {
      if (!key.key().verify(text.getBytes(UTF_8), claim)) {
        throw forged(key);
      }
    }
    return !claims.isEmpty();
  }

  static FormatException forged(NoteKey key) {
    return new FormatException(
        "signature", "the signature of " + key.name() + " does not match the checkpoint");
  }

  @Override
  public String toString() {
    return text + "\n" + Text.lines(signatures);
  }
}
