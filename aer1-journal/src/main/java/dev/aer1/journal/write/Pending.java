package dev.aer1.journal.write;

import dev.aer1.journal.chain.Request;
import dev.aer1.journal.chain.Result;
import dev.aer1.journal.draft.Gap;
import dev.aer1.model.Receipt;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A request on its way.
 *
 * @param onReceipt hears of the receipt if that is written after the caller has gone
 * @param ifMissed the gap that takes the request's place if the store fails
 * @param reply is done already if no caller waits
 */
record Pending(
    Request request,
    Consumer<Receipt> onReceipt,
    @Nullable Gap ifMissed,
    CompletableFuture<Result> reply) {
  static final Consumer<Receipt> NOBODY = receipt -> {};

  private static final CompletableFuture<Result> UNATTENDED =
      CompletableFuture.completedFuture(new Result.Done());

  static Pending unattended(Request request, Consumer<Receipt> onReceipt, @Nullable Gap ifMissed) {
    return new Pending(request, onReceipt, ifMissed, UNATTENDED);
  }

  boolean isUnattended() {
    return reply == UNATTENDED;
  }
}
