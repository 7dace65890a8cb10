package dev.aer1.journal.audit;

import java.io.IOException;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;

class AuditPropertiesTest {
  @Property(seed = "13", tries = 60)
  void anHonestStoreAuditsCleanAndATamperedOneNeverDoes(
      @ForAll @Size(min = 5, max = 25) List<History.Step> steps,
      @ForAll History.Attack attack,
      @ForAll long seed)
      throws IOException {
    History.check(AuditedStore.inMemory(), steps, attack, seed);
  }
}
