package dev.aer1.verify.tlog.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.aer1.verify.io.PrivateFiles;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Frontier;
import dev.aer1.verify.tlog.Hash;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/**
 * Writes a log into a folder that any web server can serve (c2sp.org/tlog-tiles). Give it every
 * entry from the first, and then the checkpoint. A file that is right already is left alone, and
 * any other appears whole or not at all. Not thread-safe.
 */
public final class Tiles {
  /** The name of the checkpoint's file. */
  public static final String CHECKPOINT = "checkpoint";

  private static final int WIDTH = 256;
  private static final int MAX_ENTRY_BYTES = 0xffff;

  /** The tile that is being filled at one level, or the bundle of entries. */
  private final class Row {
    final String name;
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Frontier hashes = new Frontier();
    long count;

    Row(String name) {
      this.name = name;
    }

    boolean fills(byte[] item) throws IOException {
      bytes.writeBytes(item);
      if (++count % WIDTH == 0) {
        write(path(name, count / WIDTH - 1, WIDTH), bytes.toByteArray());
        bytes.reset();
      }
      return count % WIDTH == 0;
    }

    void writePartial() throws IOException {
      if (count % WIDTH != 0) {
        write(path(name, count / WIDTH, (int) (count % WIDTH)), bytes.toByteArray());
      }
    }
  }

  private final Path folder;
  private final Row entries = new Row("entries");
  private final List<Row> levels = new ArrayList<>();
  private final Frontier tree = new Frontier();

  /** Writes nothing yet. */
  public Tiles(Path folder) {
    this.folder = folder;
  }

  /** Returns where a tile lies, such as {@code tile/0/x001/234.p/7}. */
  public static String path(String level, long index, int width) {
    String name = String.format(Locale.ROOT, "%03d", index % 1000);
    for (long rest = index / 1000; rest > 0; rest /= 1000) {
      name = String.format(Locale.ROOT, "x%03d/%s", rest % 1000, name);
    }
    return "tile/" + level + "/" + name + (width == WIDTH ? "" : ".p/" + width);
  }

  /** Adds the next entry, of at most 65,535 bytes. */
  public void add(byte[] entry) throws IOException {
    if (entry.length > MAX_ENTRY_BYTES) {
      throw new IOException("entry " + tree.size() + " is too long for a tiled log");
    }
    entries.bytes.write(entry.length >> 8);
    entries.bytes.write(entry.length);
    entries.fills(entry);
    Hash leaf = Hash.leaf(entry);
    tree.add(leaf);
    add(0, leaf);
  }

  private void add(int level, Hash hash) throws IOException {
    if (level == levels.size()) {
      levels.add(new Row(Integer.toString(level)));
    }
    Row row = levels.get(level);
    row.hashes.add(hash);
    if (row.fills(hash.toBytes())) {
      add(level + 1, row.hashes.root());
      row.hashes = new Frontier();
    }
  }

  /** Writes the partial tiles, and last the checkpoint, which must be that of the entries. */
  public void finish(Checkpoint checkpoint) throws IOException {
    if (!checkpoint.matches(tree)) {
      throw new IOException("the entries are not those that the checkpoint signs");
    }
    entries.writePartial();
    for (Row row : levels) {
      row.writePartial();
    }
    write(CHECKPOINT, checkpoint.toString().getBytes(UTF_8));
  }

  private void write(String name, byte[] content) throws IOException {
    Path file = folder.resolve(name).toAbsolutePath();
    if (Files.isRegularFile(file)
        && Files.size(file) == content.length
        && Arrays.equals(Files.readAllBytes(file), content)) {
      return;
    }
    Path parent = requireNonNull(file.getParent());
    if (!Files.isDirectory(parent)) {
      Files.createDirectories(parent);
    }
    Path draft = parent.resolve("." + UUID.randomUUID() + ".part");
    try {
      Files.write(draft, content, CREATE_NEW, WRITE, DSYNC);
      Files.move(draft, file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
    PrivateFiles.syncDirectory(parent);
  }
}
