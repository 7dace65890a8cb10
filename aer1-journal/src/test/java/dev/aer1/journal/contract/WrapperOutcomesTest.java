package dev.aer1.journal.contract;

import dev.aer1.journal.DeclaredTool;
import dev.aer1.journal.Fixture;
import dev.aer1.journal.ReceiptingToolWrapper;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Nested;

class WrapperOutcomesTest {
  interface Payments {
    @DeclaredTool(name = "refund")
    Object refund();
  }

  @Nested
  class Plain extends JavaToolContract {
    @Override
    protected void call(Supplier<Object> tool) {
      ReceiptingToolWrapper.of(job).call(Fixture.WRITE, 1, tool::get);
    }
  }

  @Nested
  class Stage extends JavaToolContract {
    @Override
    protected void call(Supplier<Object> tool) {
      start(tool).join();
    }

    @Override
    public void cancel() throws Exception {
      cancel(this::start);
    }

    private CompletableFuture<Object> start(Supplier<Object> tool) {
      return ReceiptingToolWrapper.of(job).call(Fixture.WRITE, 1, () -> later(tool));
    }
  }

  @Nested
  class Proxy extends JavaToolContract {
    @Override
    protected void call(Supplier<Object> tool) {
      ReceiptingToolWrapper.of(job).proxy(Payments.class, tool::get).refund();
    }
  }
}
