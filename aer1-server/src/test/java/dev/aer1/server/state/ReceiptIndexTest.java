package dev.aer1.server.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.store.JournalStore;
import dev.aer1.server.state.ReceiptIndex.Entry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReceiptIndexTest {
  private final JournalStore store = JournalStore.memory();
  private final ReceiptIndex index = new ReceiptIndex(store);

  private static Entry entry(String owner, int number) {
    return Entry.of("id-" + number, owner, "a job", number, "sha256:" + number);
  }

  private void add(String owner, int from, int to) {
    try {
      index.add(IntStream.range(from, to).mapToObj(i -> entry(owner, i)).toList(), Entry::orMoved);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void overlappingWritersLoseNothingAndAnIdStaysItsFirstOwners() throws IOException {
    IntStream.range(0, 19).parallel().forEach(i -> add("first", i * 100, i * 100 + 200));
    add("second", 0, 2_000);
    for (int i = 0; i < 2_000; i++) {
      assertThat(index.find(null, "id-" + i)).contains(entry("first", i));
      assertThat(index.find("second", "id-" + i)).contains(entry("second", i));
    }
    assertThat(index.find(null, "id-2000")).isEmpty();
    assertThat(index.find("third", "id-7")).isEmpty();
  }

  @Test
  void anIdThatIsUsedOverAndOverTakesOneEntryAndKeepsWhatItFirstSaid() throws IOException {
    List<Entry> sameId =
        IntStream.range(0, 1_000)
            .mapToObj(i -> Entry.of("id", "o", "j", i, "sha256:" + i))
            .toList();
    index.add(sameId, Entry::orMoved);
    assertThat(index.find(null, "id")).contains(sameId.get(0));
    assertThat(store.state("server-receipt-index").keys()).hasSize(1);
  }
}
