package dev.aer1.server;

import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.KeyedState;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/** Counts the reads of a real store, and lets a test hold up or fail its use. */
final class WatchedStore {
  private static final Set<String> WRITES = Set.of("append", "delete", "compareAndSet");
  private static final Set<String> READS = Set.of("open", "get");

  interface Hook {
    /** Takes the name of the area or table. */
    void beforeWriting(String name) throws IOException;
  }

  final AtomicLong bytesRead = new AtomicLong();
  final AtomicReference<Hook> hook = new AtomicReference<>(name -> {});
  final AtomicBoolean down = new AtomicBoolean();
  final JournalStore store;

  WatchedStore(JournalStore real) {
    store = watched(JournalStore.class, real, "");
  }

  private <T> T watched(Class<T> type, T real, String name) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) ->
                wrapped(call(real, name, method, arguments), name, arguments)));
  }

  private Object call(Object real, String name, Method method, Object[] arguments)
      throws Throwable {
    if (WRITES.contains(method.getName())) {
      hook.get().beforeWriting(name);
    } else if (READS.contains(method.getName()) && down.get()) {
      throw new IOException("the disk is gone");
    }
    try {
      return method.invoke(real, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private Object wrapped(Object result, String name, Object[] arguments) {
    if (result instanceof JournalStore area) {
      return watched(JournalStore.class, area, (String) arguments[0]);
    } else if (result instanceof KeyedState table) {
      return watched(KeyedState.class, table, (String) arguments[0]);
    } else if (result instanceof JobLines lines) {
      return watched(JobLines.class, lines, name);
    } else if (result instanceof byte[] line) {
      bytesRead.addAndGet(line.length);
    }
    return result instanceof InputStream stream ? counted(stream) : result;
  }

  private InputStream counted(InputStream stream) {
    return new FilterInputStream(stream) {
      @Override
      public int read(byte[] buffer, int start, int length) throws IOException {
        int count = super.read(buffer, start, length);
        bytesRead.addAndGet(Math.max(0, count));
        return count;
      }
    };
  }
}
