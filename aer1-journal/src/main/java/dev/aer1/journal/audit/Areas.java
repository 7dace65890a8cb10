package dev.aer1.journal.audit;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.ledger.log.Removals;
import dev.aer1.journal.store.FileNames;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.format.AreaNames;
import dev.aer1.verify.audit.check.StoreCheck;
import dev.aer1.verify.chain.ChainEnd;
import dev.aer1.verify.ledger.RemovalReason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A store and the stores within it, as an audit sees them.
 *
 * @param audited by their paths; the store's own is empty
 * @param published those with the jobs that others signed and sent to a server
 */
record Areas(Map<String, JournalStore> audited, List<JournalStore> published)
    implements StoreCheck.Hints {
  static Areas of(JournalStore store) throws IOException {
    Areas areas = new Areas(new LinkedHashMap<>(), new ArrayList<>());
    areas.add("", store);
    return areas;
  }

  private void add(String path, JournalStore store) throws IOException {
    audited.put(path, store);
    for (String name : store.areaNames().stream().sorted().toList()) {
      if (name.startsWith(AreaNames.PUBLISHED)) {
        published.add(store.area(name));
      } else if (AreaNames.holdsJobs(name)) {
        add((path.isEmpty() ? "" : path + "/") + FileNames.encode(name), store.area(name));
      }
    }
  }

  long countPublished() throws IOException {
    long count = 0;
    for (JournalStore area : published) {
      count += area.jobIds().size();
    }
    return count;
  }

  @Override
  public Optional<String> reason(String area, String commitment) throws IOException {
    return Removals.reason(requireNonNull(audited.get(area)), commitment).map(RemovalReason::text);
  }

  @Override
  public void forEachClosed(String area, Consumer<ChainEnd> action) {
    try {
      requireNonNull(audited.get(area)).catalog().forEachKnownClosed(action);
    } catch (IOException | RuntimeException damagedCatalog) {
      // The missing jobs are told without their ids.
    }
  }
}
