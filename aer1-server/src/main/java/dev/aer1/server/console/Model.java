package dev.aer1.server.console;

import java.util.HashMap;

/**
 * What a template is filled with. A template escapes each value, except those in triple braces,
 * which must come from {@link dev.aer1.server.html.RecordedHtml}.
 */
final class Model extends HashMap<String, Object> {
  private static final long serialVersionUID = 1;

  Model with(String name, Object value) {
    put(name, value);
    return this;
  }
}
