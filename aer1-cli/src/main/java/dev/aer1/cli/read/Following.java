package dev.aer1.cli.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.shell.Text;
import dev.aer1.search.CallFeed;
import dev.aer1.search.CallQuery;
import dev.aer1.search.FoundCall;
import dev.aer1.search.Search;
import dev.aer1.verify.io.PrivateFiles;
import dev.aer1.verify.io.Utf8Input;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prints a store's calls as they end, and keeps its place in a file once they are written. */
record Following(Shell shell, @Nullable Path cursorFile) {
  private static final long PAUSE_MILLIS = 250;

  /** Returns only when its thread is interrupted. */
  int run(Search search, CallQuery query) throws IOException {
    String saved = cursorFile == null || Files.notExists(cursorFile) ? "" : read(cursorFile);
    CallFeed feed;
    try {
      feed = search.follow(query, saved);
    } catch (IllegalArgumentException e) {
      throw new Failure(
          cursorFile + ": " + e.getMessage() + ". Without the file, every call is printed again.",
          e);
    }
    saved = save(feed, saved); // A file that cannot be written shows before any call is printed.
    Set<String> named = new HashSet<>();
    long unsearchable = 0;
    try {
      while (true) {
        boolean more = feed.poll(this::print);
        shell.out().flush();
        saved = save(feed, saved);
        feed.damaged()
            .forEach(
                (id, fault) -> {
                  if (named.add(id)) {
                    FindCommand.noteDamage(shell, id, fault);
                  }
                });
        if (!more && feed.unsearchable() > 2 * unsearchable) { // Ever less often, as it never ends.
          unsearchable = feed.unsearchable();
          FindCommand.noteUnsearchable(shell, unsearchable);
        }
        Thread.sleep(more ? 0 : PAUSE_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return 0;
    }
  }

  private static String read(Path file) throws IOException {
    try (InputStream in = new Utf8Input(Files.newInputStream(file))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /** In one write, so that a follower that is killed leaves no half line for the next to add to. */
  private void print(FoundCall call) throws IOException {
    shell.out().write((Text.json(call.toJson()) + "\n").getBytes(UTF_8));
  }

  private String save(CallFeed feed, String saved) throws IOException {
    if (cursorFile == null || feed.cursor().equals(saved)) {
      return saved;
    }
    Path draft = cursorFile.resolveSibling(cursorFile.getFileName() + ".tmp");
    try (FileChannel file =
        PrivateFiles.open(
            draft,
            StandardOpenOption.CREATE,
            StandardOpenOption.TRUNCATE_EXISTING,
            StandardOpenOption.WRITE)) {
      Channels.newOutputStream(file).write(feed.cursor().getBytes(UTF_8));
      file.force(false);
    }
    Files.move(draft, cursorFile, StandardCopyOption.ATOMIC_MOVE);
    return feed.cursor();
  }
}
