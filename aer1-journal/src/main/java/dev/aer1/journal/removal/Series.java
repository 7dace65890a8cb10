package dev.aer1.journal.removal;

import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.format.JobIds;
import dev.aer1.model.FormatException;
import dev.aer1.model.Receipt;
import dev.aer1.verify.chain.ChainEnd;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.Calls;
import dev.aer1.verify.read.JournalReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Jobs that continue one another, so that a call may begin in one and end in a later one. */
public final class Series {
  private final JournalStore store;
  private final Iterator<String> rest;
  private final Consumer<String> unreadable;
  private String jobId = "";
  private Stream<Receipt> job = Stream.empty();
  private Iterator<Receipt> lines = Collections.emptyIterator();

  private Series(JournalStore store, List<String> jobIds, Consumer<String> unreadable) {
    this.store = store;
    this.rest = jobIds.iterator();
    this.unreadable = unreadable;
  }

  /** Returns the jobs of a job's series that the store still has, in order. */
  public static List<String> jobsWith(JournalStore store, String jobId) throws IOException {
    String first = JobIds.first(jobId);
    Map<String, String> following = new HashMap<>();
    for (ChainEnd end : store.catalog().closed(first)) {
      following.put(end.jobId(), JobIds.after(end));
    }
    // The store may never have heard of some job, and then has several chains.
    Set<String> heads = new TreeSet<>(following.keySet());
    heads.addAll(List.of(first, jobId));
    following.values().forEach(heads::remove);
    List<String> jobIds = new ArrayList<>();
    for (String head : heads) {
      for (String id = head; id != null; id = following.remove(id)) {
        try (JobLines job = store.open(id)) {
          if (!job.isEmpty()) {
            jobIds.add(id);
          }
        }
      }
    }
    return jobIds;
  }

  /** Reads some jobs as one. The rest of a damaged job is passed over, and its id told. */
  static Stream<Call> calls(JournalStore store, List<String> jobIds, Consumer<String> unreadable) {
    Series series = new Series(store, jobIds, unreadable);
    return Calls.of(Stream.generate(series::next).takeWhile(Objects::nonNull))
        .onClose(() -> series.job.close());
  }

  private @Nullable Receipt next() {
    while (true) {
      try {
        if (lines.hasNext()) {
          Receipt line = lines.next();
          if (line.link().filter(link -> link.jobId().equals(jobId)).isEmpty()) {
            throw new FormatException("job_id", "the line is of another job");
          }
          return line;
        } else if (!rest.hasNext()) {
          return null;
        }
        job.close();
        jobId = rest.next();
        job = JournalReader.read(store.read(jobId));
        lines = job.iterator();
      } catch (FormatException damaged) {
        unreadable.accept(jobId);
        lines = Collections.emptyIterator();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
