package dev.aer1.server.console;

import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.format.AreaNames;
import dev.aer1.verify.Trust;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Every job of a store, also those that a server keeps in areas of it. */
final class WholeStore extends Records {
  private final LocalConsole.Settings settings;

  WholeStore(LocalConsole.Settings settings) {
    this.settings = settings;
  }

  @Override
  String name() {
    return settings.name();
  }

  @Override
  List<Source> sources() throws IOException {
    JournalStore store = settings.store();
    Optional<Trust> keys = keys();
    List<Source> sources = new ArrayList<>(List.of(source("", store, keys)));
    for (String area : store.areaNames()) {
      if (AreaNames.holdsJobs(area)) {
        sources.add(source(area, store.area(area), keys));
      }
    }
    return sources;
  }

  private Optional<Trust> keys() throws IOException {
    Optional<Path> file = settings.keyFile().filter(Files::exists);
    if (file.isEmpty()) {
      return settings.keys();
    }
    Trust own = Trust.read(file.get());
    return Optional.of(settings.keys().map(own::plus).orElse(own));
  }

  @Override
  List<BackgroundAudit.Scope> scopes() {
    return List.of(new BackgroundAudit.Scope("", settings.audit(), settings.store(), List.of()));
  }

  @Override
  List<Model> firstSteps() {
    String where = settings.storeOptions();
    return List.of(
        step(
            "Record a command",
            "In another terminal, run any command through aer1, and then close its job.",
            "aer1 exec %s --job first -- echo hello\naer1 close %s --job first"
                .formatted(where, where)),
        step(
            "Or record your agent",
            "In Java, give a Journal this store, and wrap the agent's tools. For a coding agent there is aer1 hook, and for an MCP server aer1 gateway.",
            """
            Job job = journal.start("Refund order 4711");
            var refund = ReceiptingToolWrapper.of(job).wrap(Tool.of("refund"), payments::refund);\
            """));
  }
}
