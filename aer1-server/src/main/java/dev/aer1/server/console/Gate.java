package dev.aer1.server.console;

import dev.aer1.server.http.Exchange;
import java.io.IOException;
import java.util.Optional;

/** Decides who sees the console, and whose jobs they see. */
interface Gate {
  /** Returns the pattern under which the views lie. Its last segment is {@code {key}}. */
  String pattern();

  /** Returns the visit, or nothing once it has answered the request with a refusal. */
  Optional<Visit> admit(Exchange exchange) throws IOException;
}
