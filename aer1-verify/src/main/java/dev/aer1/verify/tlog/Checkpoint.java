package dev.aer1.verify.tlog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.model.FormatException;
import dev.aer1.verify.Signer;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.tlog.protocol.Text;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A log's signed statement of its size and root (c2sp.org/tlog-checkpoint), with any witnesses'
 * cosignatures (c2sp.org/tlog-cosignature). Reading one checks only its syntax: ask {@link #signer}
 * or a {@link Policy} before you believe it. Immutable.
 */
public final class Checkpoint {
  private final Note note;
  private final String origin;
  private final long size;
  private final Hash root;

  private Checkpoint(Note note) {
    String[] lines = note.text().split("\n", 4);
    if (lines.length < 4 || lines[0].isEmpty() || note.text().contains("\n\n")) {
      throw Text.fault("it does not hold one origin, size and root hash, each on its line");
    }
    this.note = note;
    origin = lines[0];
    size = Text.number(lines[1], "its size");
    root = Hash.parse(lines[2]);
  }

  /** Signs a tree as it is now. The key's name is the origin. */
  public static Checkpoint sign(String origin, Frontier tree, Signer signer) {
    String text = origin + "\n" + tree.size() + "\n" + tree.root() + "\n";
    return new Checkpoint(Note.sign(text, origin, signer));
  }

  /**
   * Reads exactly what {@link #toString} writes.
   *
   * @throws FormatException if it is no checkpoint
   */
  public static Checkpoint parse(String note) {
    return new Checkpoint(Note.parse(note));
  }

  /**
   * Reads a file, whatever its line endings and byte-order mark.
   *
   * @throws FormatException if it is no checkpoint
   */
  public static Checkpoint read(Path file) throws IOException {
    return Text.read(file, "checkpoint", text -> parse(text.stripLeading()));
  }

  /** Returns the name of the log. */
  public String origin() {
    return origin;
  }

  /** Returns the number of entries. */
  public long size() {
    return size;
  }

  /** Returns the root of the tree of those entries. */
  public Hash root() {
    return root;
  }

  /** Returns the lines that are signed. They stay the same as signatures are added. */
  public String body() {
    return note.text();
  }

  /** Returns the signature lines of the log and of witnesses. */
  public List<Signature> signatures() {
    return note.signatures();
  }

  /** Tells whether this is a checkpoint of a tree as it is now. */
  public boolean matches(Frontier tree) {
    return size == tree.size() && root.equals(tree.root());
  }

  /**
   * Tells whether a log's key signed this.
   *
   * @throws FormatException with the rule {@code signature}, if a line names the key and is false
   */
  public boolean isSignedBy(NoteKey log) {
    return note.isSignedBy(log);
  }

  /**
   * Returns the first of these keys that signed this under the origin's name.
   *
   * @throws FormatException with the rule {@code signature}, if a line names a key and is false
   */
  public Optional<VerifyingKey> signer(Collection<VerifyingKey> keys) {
    VerifyingKey first = null;
    if (signatures().stream().anyMatch(line -> line.name().equals(origin))) {
      for (VerifyingKey key : keys) {
        if (isSignedBy(NoteKey.log(origin, key)) && first == null) {
          first = key;
        }
      }
    }
    return Optional.ofNullable(first);
  }

  /** Returns a witness's statement that this is the largest consistent tree it has seen by then. */
  public Signature cosign(String name, Signer witness, Instant time) {
    byte[] signature = witness.sign(cosigned(time.getEpochSecond()));
    ByteBuffer value = ByteBuffer.allocate(Long.BYTES + signature.length);
    value.putLong(time.getEpochSecond()).put(signature);
    return Signature.of(NoteKey.witness(name, witness.publicKey()), value.array());
  }

  /**
   * Returns the latest time at which a witness cosigned this, if it did.
   *
   * @throws FormatException with the rule {@code signature}, if a line names the key and is false
   */
  public Optional<Instant> cosignedAt(NoteKey witness) {
    long latest = -1;
    for (byte[] claim : note.claimsOf(witness)) {
      long time = claim.length < Long.BYTES ? -1 : ByteBuffer.wrap(claim).getLong();
      if (time < 0
          || time > Instant.MAX.getEpochSecond()
          || !witness
              .key()
              .verify(cosigned(time), Arrays.copyOfRange(claim, Long.BYTES, claim.length))) {
        throw Note.forged(witness);
      }
      latest = Math.max(latest, time);
    }
    return latest < 0 ? Optional.empty() : Optional.of(Instant.ofEpochSecond(latest));
  }

  private byte[] cosigned(long time) {
    return ("cosignature/v1\ntime " + time + "\n" + body()).getBytes(UTF_8);
  }

  /** Returns a copy with more signatures. Each takes the place of any other by its key. */
  public Checkpoint with(Collection<Signature> more) {
    List<Signature> all = new ArrayList<>(signatures());
    for (Signature line : more) {
      all.removeIf(old -> old.name().equals(line.name()) && old.keyId() == line.keyId());
      all.add(line);
    }
    return new Checkpoint(new Note(body(), all));
  }

  /**
   * Returns a copy with only some of the signatures.
   *
   * @throws FormatException if none is left
   */
  public Checkpoint retaining(Predicate<Signature> wanted) {
    return new Checkpoint(new Note(body(), signatures().stream().filter(wanted).toList()));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    // By its text, since a new JVM is slow to link a record's equals.
    return other instanceof Checkpoint that && toString().equals(that.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  /** Returns the signed note, which ends with a line feed. Save it as UTF-8. */
  @Override
  public String toString() {
    return note.toString();
  }
}
