package dev.aer1.journal.store.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.READ;
import static java.util.Objects.requireNonNull;

import dev.aer1.journal.store.JobQuery;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A file with a row for each job, in order, as they were at some place in the feed. It is replaced
 * whole, and needs no lock, since each version holds true for the place that it names.
 *
 * @param cursor that place
 * @param folderTime when the folder had last changed before its files were listed, or a dash
 * @param start where the rows begin
 * @param purges the size of the file {@code purges} before this one, or any job for it, was read
 */
record Listing(String cursor, String folderTime, @Nullable TextFile text, long start, long purges)
    implements Closeable {
  static final String UNKNOWN = "-";
  static final Listing EMPTY = new Listing(UNKNOWN, UNKNOWN, null, 0, -1);

  private static final String FORMAT = "aer1-catalog/1";
  private static final String PURGES = "purges";
  private static final int BLOCK = 1 << 16;

  /** Returns a listing with no rows for a file that is missing or of another format. */
  static Listing open(Path file) throws IOException {
    long purges = purgesOf(file);
    Listing none = new Listing(UNKNOWN, UNKNOWN, null, 0, purges);
    if (!Files.isReadable(file)) {
      return none;
    }
    FileChannel channel = FileChannel.open(file, READ);
    try {
      TextFile text = new TextFile(channel, channel.size());
      byte[] first = text.firstLine(0);
      String[] head = new String(first, UTF_8).strip().split(" ", -1);
      if (head.length == 3 && head[0].equals(FORMAT) && isWhole(text)) {
        return new Listing(head[1], head[2], text.upTo(text.size() - 1), first.length, purges);
      }
    } catch (IOException unreadable) {
      // It is made anew.
    }
    channel.close();
    return none;
  }

  /**
   * Keeps rows that were read until now from being written, since they may hold what is being
   * removed. A draft that was begun is deleted, and a later one finds that the count has changed.
   */
  static void stopDrafts(Path file) throws IOException {
    Notes.add(file.resolveSibling(PURGES), "");
    Folders.deleteIn(requireNonNull(file.getParent()), ".*" + AtomicFile.DRAFT);
  }

  private static long purgesOf(Path file) throws IOException {
    Path purges = file.resolveSibling(PURGES);
    return Files.exists(purges) ? Files.size(purges) : 0;
  }

  /** Writes the next version, and closes this one, as Windows replaces no file that is open. */
  void replace(Path file, String newCursor, String newFolderTime, Iterator<Row> rows)
      throws IOException {
    AtomicFile.replace(
        file,
        out -> {
          if (purgesOf(file) != purges) {
            throw new IOException("a job was erased or deleted while the listing was made");
          }
          out.write((FORMAT + " " + newCursor + " " + newFolderTime + "\n").getBytes(UTF_8));
          while (rows.hasNext()) {
            out.write(rows.next().line().getBytes(UTF_8));
          }
          out.write('\n');
          close();
        });
  }

  /** An empty line ends the file, so that a copy that was cut short is known as such. */
  private static boolean isWhole(TextFile text) throws IOException {
    return text.lineAt(text.size() - 1).length == 1 && !text.lacksLineFeed();
  }

  /** Returns the rows in a query's order, from about where its page begins. */
  Iterator<Row> rows(JobQuery query) throws IOException {
    if (text == null) {
      return Collections.emptyIterator();
    }
    JobQuery.Key after = query.after();
    long from =
        after != null
            ? text.bisect(start, after, line -> Optional.of(Row.parse(string(line)).key()))
            : query.newestFirst() ? text.size() : start;
    return new Rows(text, from, query.newestFirst());
  }

  @Override
  public void close() throws IOException {
    if (text != null) {
      text.channel().close();
    }
  }

  private static String string(byte[] bytes) {
    return new String(bytes, UTF_8);
  }

  /** Reads a block of lines at a time. */
  private final class Rows implements Iterator<Row> {
    private final TextFile file;
    private final boolean backwards;
    private final Deque<String> block = new ArrayDeque<>();
    private long at;

    Rows(TextFile file, long at, boolean backwards) {
      this.file = file;
      this.at = at;
      this.backwards = backwards;
    }

    @Override
    public boolean hasNext() {
      return !block.isEmpty() || (backwards ? at > start : at < file.size());
    }

    @Override
    public Row next() {
      try {
        if (block.isEmpty()) {
          long from = backwards ? file.startOfLine(Math.max(start, at - BLOCK)) : at;
          long to = backwards ? at : file.endOfLine(Math.min(at + BLOCK, file.size()) - 1);
          string(file.read(from, to)).lines().forEach(block::add);
          at = backwards ? from : to;
        }
        return Row.parse(backwards ? block.removeLast() : block.removeFirst());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
