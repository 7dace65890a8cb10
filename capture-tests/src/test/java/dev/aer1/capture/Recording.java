package dev.aer1.capture;

import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.Journal;
import dev.aer1.journal.Keep;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Identity;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.read.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** What a receipt holds of a tool's result: its JSON with single quotes, and its marks. */
record Recording(String outputs, List<String> marks) {
  static Recording of(Object result) {
    return of(Keep.ALL, () -> result);
  }

  static Recording of(Keep keep, Supplier<Object> tool) {
    List<Receipt> receipts = new ArrayList<>();
    Identity identity = new Identity(SigningKey.generate(), IssuerSecret.generate());
    try (Journal journal =
        Journal.builder().store(JournalStore.memory()).identity(identity).issuer("acme").build()) {
      ReceiptingToolWrapper.withoutJob(journal, receipts::add)
          .call(Tool.of("look").readOnly().keep(keep), Map.of(), tool::get);
    }
    Call call = Call.of(receipts.get(0));
    return new Recording(
        JsonForm.RFC_8785.text(call.payload().get("outputs")).replace('"', '\''),
        call.marks().stream().map(it -> it.pointer() + " " + String.join(" ", it.as())).toList());
  }
}
