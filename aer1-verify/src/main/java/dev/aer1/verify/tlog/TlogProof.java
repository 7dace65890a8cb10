package dev.aer1.verify.tlog;

import dev.aer1.model.FormatException;
import dev.aer1.verify.tlog.protocol.Proofs;
import dev.aer1.verify.tlog.protocol.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * A {@code .tlog-proof} file (c2sp.org/tlog-proof): the path from one entry to a signed checkpoint.
 * Reading one checks only its syntax. Immutable.
 */
public final class TlogProof {
  /** How the file's name ends. */
  public static final String SUFFIX = ".tlog-proof";

  private static final String HEADER = "c2sp.org/tlog-proof@v1";
  private static final String EXTRA = "extra ";
  private static final String INDEX = "index ";

  private final byte[] extra;
  private final long index;
  private final List<Hash> path;
  private final Checkpoint checkpoint;

  /** Puts a proof together. An empty {@code extra} is left out of the file. */
  public TlogProof(byte[] extra, long index, List<Hash> path, Checkpoint checkpoint) {
    this.extra = extra.clone();
    this.index = index;
    this.path = List.copyOf(path);
    this.checkpoint = checkpoint;
  }

  /**
   * Reads a file, whatever its line endings and byte-order mark.
   *
   * @throws FormatException if it is no proof
   */
  public static TlogProof read(Path file) throws IOException {
    return Text.read(file, "tlog-proof file", text -> parse(text.stripLeading()));
  }

  /**
   * Reads exactly what {@link #toString} writes.
   *
   * @throws FormatException if it is no proof
   */
  public static TlogProof parse(String text) {
    int split = text.indexOf("\n\n");
    if (!text.startsWith(HEADER + "\n")) {
      throw Text.fault("its first line is not " + HEADER);
    } else if (split < 0) {
      throw Text.fault("it lacks an empty line with a checkpoint after it");
    }
    Deque<String> lines = new ArrayDeque<>(List.of(text.substring(0, split).split("\n")));
    lines.removeFirst();
    byte[] extra = {};
    if (!lines.isEmpty() && lines.getFirst().startsWith(EXTRA)) {
      extra = Text.bytes(lines.removeFirst().substring(EXTRA.length()), "its extra line");
    }
    if (lines.isEmpty() || !lines.getFirst().startsWith(INDEX)) {
      throw Text.fault("it lacks its index line");
    }
    long index = Text.number(lines.removeFirst().substring(INDEX.length()), "its index");
    List<Hash> path = lines.stream().map(Hash::parse).toList();
    return new TlogProof(extra, index, path, Checkpoint.parse(text.substring(split + 2)));
  }

  /** Returns the data that travels with the proof. No signature covers it. */
  public byte[] extra() {
    return extra.clone();
  }

  /** Returns the entry's place in the log, from 0. */
  public long index() {
    return index;
  }

  /** Returns the checkpoint that the path leads to. */
  public Checkpoint checkpoint() {
    return checkpoint;
  }

  /** Tells whether the path leads from this entry to the checkpoint, whoever signed that. */
  public boolean includes(byte[] entry) {
    return Proofs.includes(checkpoint.size(), checkpoint.root(), index, Hash.leaf(entry), path);
  }

  /** Returns the file's text. Save it as UTF-8. */
  @Override
  public String toString() {
    String extraLine = extra.length == 0 ? "" : EXTRA + Text.base64(extra) + "\n";
    return HEADER + "\n" + extraLine + INDEX + index + "\n" + Text.lines(path) + "\n" + checkpoint;
  }
}
