package dev.aer1.client.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.Sha256;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import okhttp3.Dispatcher;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Response;

/** The module's one OkHttp client, and its threads. */
public final class Http {
  /** Runs exchanges side by side. A thread ends with its exchange, which has a time-out. */
  public static final ExecutorService POOL =
      new ThreadPoolExecutor(
          0, Integer.MAX_VALUE, 0, TimeUnit.SECONDS, new SynchronousQueue<>(), CallingThread::new);

  private static final int LONGEST_MESSAGE = 200;
  private static final OkHttpClient SHARED =
      EnvironmentProxies.withCredentials(new OkHttpClient.Builder())
          .dispatcher(new Dispatcher(POOL))
          .followRedirects(false)
          .addInterceptor(CallingThread::watch)
          .addNetworkInterceptor(Http::withoutDelay)
          .build();

  private Http() {}

  /**
   * Turns Nagle's algorithm off. OkHttp writes a body in pieces of 8 KiB, and the last would wait
   * for an acknowledgement that the server delays by 40 ms.
   */
  public static Response withoutDelay(Interceptor.Chain chain) throws IOException {
    Objects.requireNonNull(chain.connection()).socket().setTcpNoDelay(true);
    return chain.proceed(chain.request());
  }

  /** Begins a client that follows no redirect, and has this long for a whole exchange. */
  public static OkHttpClient.Builder client(Duration timeout) {
    return SHARED
        .newBuilder()
        .callTimeout(timeout)
        .connectTimeout(timeout)
        .readTimeout(timeout)
        .writeTimeout(timeout);
  }

  /** Returns another party's text as one short line, fit for a file or a log. */
  public static String brief(String text) {
    StringBuilder line = new StringBuilder();
    text.codePoints().limit(LONGEST_MESSAGE).forEach(line::appendCodePoint);
    return line.toString().replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", " ");
  }

  /** Returns sixteen digits of a text's hash, for the name of a table of state. */
  public static String fingerprint(String text) {
    return Sha256.hex(text.getBytes(UTF_8)).substring(0, 16);
  }

  public static String brief(Throwable trouble) {
    return brief(Objects.requireNonNullElse(trouble.getMessage(), trouble.toString()));
  }

  /** Refuses less than a millisecond, which OkHttp would take for no limit. */
  public static Duration requirePositive(String name, Duration duration) {
    if (duration.toMillis() <= 0) {
      throw new IllegalArgumentException(name + " is not positive: " + duration);
    }
    return duration;
  }
}
