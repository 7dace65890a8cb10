package dev.aer1.journal.write;

import dev.aer1.journal.Journal;
import dev.aer1.journal.JournalListener;
import dev.aer1.journal.RecordingException;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.model.payload.EntryKind;
import dev.aer1.verify.read.Call;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Tells every listener, and keeps their faults away from the calls. */
public final class Listeners {
  private final List<JournalListener> listeners;

  public Listeners(List<JournalListener> listeners) {
    this.listeners = List.copyOf(listeners);
  }

  public void written(Receipt receipt, Consumer<Receipt> caller) {
    // The listeners share one call, so its payload is parsed once at most.
    Call ended = !listeners.isEmpty() && isResult(receipt) ? Call.of(receipt) : null;
    for (JournalListener listener : listeners) {
      guarded(() -> listener.onReceipt(receipt));
      if (ended != null) {
        guarded(() -> listener.onResult(ended));
      }
    }
    guarded(() -> caller.accept(receipt));
  }

  public void waited(Duration time) {
    for (JournalListener listener : listeners) {
      guarded(() -> listener.onWriteTime(time));
    }
  }

  public void refused(RecordingException refusal) {
    for (JournalListener listener : listeners) {
      guarded(() -> listener.onRefusal(refusal));
    }
  }

  public void anchored(String jobId) {
    for (JournalListener listener : listeners) {
      guarded(() -> listener.onAnchored(jobId));
    }
  }

  public void failed(String jobId, RecordingException failure) {
    for (JournalListener listener : listeners) {
      guarded(() -> listener.onWriteFailure(jobId, failure));
    }
  }

  public void ledgerFailed(IOException failure) {
    for (JournalListener listener : listeners) {
      guarded(() -> listener.onLedgerFailure(failure));
    }
    warn("The ledger is behind; receipts are still written", failure);
  }

  /** Tells of a result that was not written, and throws if the call's caller is to hear of it. */
  public void resultFailed(String jobId, RecordingException failure, boolean thrown) {
    failed(jobId, failure);
    warn("The result of a call could not be written", failure);
    if (thrown) {
      throw failure;
    }
  }

  /** Logs a failure that no caller is shown. The logger is looked up late, as that is slow. */
  public static void warn(String message, Throwable cause) {
    LoggerFactory.getLogger(Journal.class).warn(message, cause);
  }

  /** As the other, for a failure with no exception. */
  public static void warn(String message) {
    LoggerFactory.getLogger(Journal.class).warn(message);
  }

  private static boolean isResult(Receipt receipt) {
    Optional<String> kind = receipt.toJson().object(Members.ENTRY).string(Members.KIND);
    return kind.equals(Optional.of(EntryKind.RESULT.word()));
  }

  private static void guarded(Runnable telling) {
    try {
      telling.run();
    } catch (RuntimeException | Error e) {
      warn("A listener of the journal threw", e);
    }
  }
}
