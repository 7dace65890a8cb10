package dev.aer1.client.internal;

import java.io.IOException;
import okhttp3.Call;
import okhttp3.Interceptor;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** A daemon thread whose interrupt also ends its HTTP call, which a socket would wait out. */
final class CallingThread extends Thread {
  private volatile @Nullable Call call;

  CallingThread(Runnable task) {
    super(null, task, "aer1-client", 0, /* inheritThreadLocals= */ false);
    setDaemon(true);
  }

  static Response watch(Interceptor.Chain chain) throws IOException {
    if (currentThread() instanceof CallingThread thread) {
      thread.call = chain.call();
      if (thread.isInterrupted()) {
        chain.call().cancel();
      }
    }
    return chain.proceed(chain.request());
  }

  @Override
  public void interrupt() {
    super.interrupt();
    Call latest = call;
    if (latest != null) {
      latest.cancel();
    }
  }
}
