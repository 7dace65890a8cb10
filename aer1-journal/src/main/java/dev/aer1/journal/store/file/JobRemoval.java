package dev.aer1.journal.store.file;

import static java.nio.file.StandardOpenOption.READ;

import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.format.StoredLines;
import dev.aer1.verify.io.LineReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.BitSet;

/** Takes away a job's file or some of its payloads, under the job's lock. */
final class JobRemoval {
  private JobRemoval() {}

  /** Deletes a job, and tells whether it was there. The caller syncs the folder. */
  static boolean delete(Path file) throws IOException {
    try {
      deleteLeftovers(file);
    } catch (NoSuchFileException e) {
      return false;
    }
    Files.delete(file);
    UnsyncedMark.of(file).delete();
    return true;
  }

  /** Replaces the file by one in which some lines are withheld, so its readers keep the old one. */
  static void withhold(String jobId, Path file, BitSet positions) throws IOException {
    JobLines job = JobFile.forReading(file);
    try (job) {
      StoredLines.requireWithholdable(jobId, job, positions);
      deleteLeftovers(file);
      AtomicFile.replace(
          file,
          draftOf(file),
          out -> {
            copy(new LineReader(job.from(1)), positions, out);
            job.close(); // Windows replaces no file that is open.
            copyAccess(file, draftOf(file));
          });
    }
  }

  private static void copy(LineReader lines, BitSet withheld, OutputStream out) throws IOException {
    int position = 1;
    for (LineReader.Line line = lines.next(); line != null; line = lines.next(), position++) {
      if (withheld.get(position)) {
        out.write(StoredLines.withheld(line.bytes()));
      } else {
        out.write(line.bytes());
        out.write('\n');
      }
    }
  }

  /** Keeps a job readable for those who could read it, also when root erases from it. */
  private static void copyAccess(Path from, Path to) throws IOException {
    PosixFileAttributeView draft = Files.getFileAttributeView(to, PosixFileAttributeView.class);
    if (draft != null) {
      PosixFileAttributes old = Files.readAttributes(from, PosixFileAttributes.class);
      try {
        draft.setGroup(old.group());
        draft.setPermissions(old.permissions());
        draft.setOwner(old.owner());
      } catch (FileSystemException notPermitted) {
        // The file then stays this user's, and no group gains access that it did not have.
      }
    }
  }

  /** Deletes the fragments that were set aside from a job, and the draft of a crashed erasure. */
  private static void deleteLeftovers(Path file) throws IOException {
    Files.deleteIfExists(draftOf(file));
    // A fragment lies where a line begins. Trying those places spares a search of the whole folder.
    try (FileChannel channel = FileChannel.open(file, READ)) {
      InputStream in = new TextFile(channel, channel.size()).stream(0);
      long offset = 0;
      for (int b = '\n'; b >= 0; b = in.read(), offset++) {
        if (b == '\n') {
          Files.deleteIfExists(JobFile.aside(file, offset));
        }
      }
    }
  }

  private static Path draftOf(Path file) {
    return file.resolveSibling(file.getFileName() + AtomicFile.DRAFT);
  }
}
