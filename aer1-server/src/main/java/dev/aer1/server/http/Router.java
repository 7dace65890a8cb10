package dev.aer1.server.http;

import dev.aer1.journal.RecordingException;
import dev.aer1.server.html.Notice;
import dev.aer1.server.http.ApiException.Code;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Finds a request's route, and turns whatever that throws into an answer. */
public final class Router {
  /** Answers a request. */
  public interface Action {
    void answer(Exchange exchange) throws IOException;
  }

  /** Hears of each request, by its route's method and pattern and never by its path. */
  public interface Observer {
    Observer NONE = (route, status, nanos) -> {};

    void answered(String route, int status, long nanos);
  }

  private record Route(String method, String pattern, List<String> parts, Action action) {
    Optional<Map<String, String>> match(List<String> segments) {
      if (segments.size() != parts.size()) {
        return Optional.empty();
      }
      Map<String, String> values = new HashMap<>();
      for (int i = 0; i < parts.size(); i++) {
        String part = parts.get(i);
        if (part.startsWith("{")) {
          values.put(part.substring(1, part.length() - 1), segments.get(i));
        } else if (!part.equals(segments.get(i))) {
          return Optional.empty();
        }
      }
      return Optional.of(values);
    }
  }

  private final List<Route> routes = new ArrayList<>();
  private final BiConsumer<String, Throwable> failures;
  private final Observer observer;

  public Router(BiConsumer<String, Throwable> failures) {
    this(failures, Observer.NONE);
  }

  public Router(BiConsumer<String, Throwable> failures, Observer observer) {
    this.observer = observer;
    this.failures = failures;
  }

  public void add(String method, String pattern, Action action) {
    routes.add(
        new Route(method, pattern, Arrays.stream(pattern.split("/")).skip(1).toList(), action));
  }

  boolean handle(Request request, Response response, Callback callback, Transfers transfers) {
    // A slow store is not an idle client.
    request.addIdleTimeoutListener(timeout -> false);
    Exchange exchange = new Exchange(request, response);
    // Jetty logs any other failure with its URL, which may be a share link.
    Consumer<Throwable> abort = cause -> callback.failed(new Request.Handler.AbortException(cause));
    long began = System.nanoTime();
    String name = "none";
    try {
      Route route = find(exchange);
      name = route.method + " " + route.pattern;
      run(route, exchange);
      observer.answered(name, response.getStatus(), System.nanoTime() - began);
      transfers.send(exchange, Callback.from(callback::succeeded, abort));
    } catch (ApiException refusal) {
      refuse(exchange, refusal);
      observer.answered(name, response.getStatus(), System.nanoTime() - began);
      transfers.send(exchange, Callback.from(() -> exchange.endAfterBody(callback), abort));
    } catch (Exchange.ClientGone gone) {
      abort.accept(gone);
    }
    return true;
  }

  /** Answers what Jetty itself refuses, without repeating any of the request. */
  static boolean handleError(Request request, Response response, Callback callback)
      throws IOException {
    int status = response.getStatus();
    ApiException refusal =
        status == Code.UNAVAILABLE.status
            ? ApiException.unavailable()
            : (status < 500 ? Code.BAD_REQUEST : Code.INTERNAL_ERROR)
                .because("the request could not be read (HTTP " + status + ")");
    Exchange exchange = new Exchange(request, response);
    refuse(exchange, refusal);
    exchange.write(true, exchange.answer().content().readAllBytes(), callback);
    return true;
  }

  private Route find(Exchange exchange) {
    String method = exchange.method().equals("HEAD") ? "GET" : exchange.method();
    List<String> segments = exchange.segments();
    List<String> allowed = new ArrayList<>();
    for (Route route : routes) {
      Optional<Map<String, String>> values = route.match(segments);
      if (values.isPresent() && route.method.equals(method)) {
        exchange.matched(values.get());
        return route;
      }
      values.ifPresent(matched -> allowed.add(route.method));
    }
    if (allowed.isEmpty()) {
      throw ApiException.notFound();
    }
    exchange.set("Allow", String.join(", ", allowed));
    throw Code.METHOD_NOT_ALLOWED.because("this takes " + String.join(" or ", allowed));
  }

  private void run(Route route, Exchange exchange) throws Exchange.ClientGone {
    try {
      route.action.answer(exchange);
    } catch (ApiException | Exchange.ClientGone e) {
      throw e;
    } catch (IOException | RuntimeException | Error e) {
      // The route's pattern stands in for the path, which may be a share link.
      failures.accept(route.method + " " + route.pattern + " failed", e);
      throw refusalFor(e);
    }
  }

  public static ApiException refusalFor(Throwable failure) {
    if (failure instanceof RecordingException e
        && e.reason() != RecordingException.Reason.STORE_FAILED
        && e.reason() != RecordingException.Reason.SIGNER_FAILED) {
      return Code.JOB_UNWRITABLE.because("the server cannot extend this job; see its log");
    }
    boolean mayPass =
        failure instanceof IOException
            || failure instanceof UncheckedIOException
            || failure instanceof RecordingException;
    return mayPass
        ? ApiException.unavailable()
        : Code.INTERNAL_ERROR.because("the server failed; see its log");
  }

  private static void refuse(Exchange exchange, ApiException refusal) {
    if (refusal.code() == Code.UNAVAILABLE) {
      exchange.set("Retry-After", "1");
    }
    int status = refusal.code().status;
    if (exchange.wantsPage()) {
      exchange.notice(status, Notice.ofStatus(status));
    } else {
      exchange.json(status, refusal.toJson());
    }
  }
}
