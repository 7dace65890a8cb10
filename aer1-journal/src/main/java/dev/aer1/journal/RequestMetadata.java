package dev.aer1.journal;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an application knows of one request to its agent, for the receipts of that request's calls.
 * It travels with the request under {@link #KEY}, as an advisor parameter of Spring AI or an
 * invocation parameter of LangChain4j, and so reaches tools on any thread.
 *
 * <pre>{@code
 * RequestMetadata metadata = RequestMetadata.NONE.caller("anna").label("ticket", "T-9");
 * }</pre>
 *
 * <p>Immutable. The methods that return this type return a copy.
 */
public final class RequestMetadata {
  /** The name of the parameter. */
  public static final String KEY = "aer1.request";

  /** Says nothing. */
  public static final RequestMetadata NONE = new RequestMetadata(null, Map.of(), Map.of());

  private final @Nullable String caller;
  private final Map<String, String> labels;
  private final Map<String, Object> attributes;

  private RequestMetadata(
      @Nullable String caller, Map<String, String> labels, Map<String, Object> attributes) {
    this.caller = caller;
    this.labels = labels;
    this.attributes = attributes;
  }

  /** Names who asks. Receipts hold only a pseudonym. */
  public RequestMetadata caller(String name) {
    return new RequestMetadata(requireNonNull(name, "name"), labels, attributes);
  }

  /** Returns who asks. */
  public Optional<String> caller() {
    return Optional.ofNullable(caller);
  }

  /**
   * Adds a label. Each call has it in its attribute {@code labels}, and so does the job's first
   * line if this request starts the job.
   */
  public RequestMetadata label(String name, String value) {
    return new RequestMetadata(caller, with(labels, name, value), attributes);
  }

  /**
   * Adds an attribute to each call, which receipts keep in redacted form.
   *
   * @throws IllegalArgumentException if the name is {@code labels}
   */
  public RequestMetadata attribute(String name, Object value) {
    if (name.equals(LateLabels.ATTRIBUTE)) {
      throw new IllegalArgumentException("the attribute labels is set by label(name, value)");
    }
    return new RequestMetadata(caller, labels, with(attributes, name, value));
  }

  /** Returns the labels. */
  public Map<String, String> labels() {
    return labels;
  }

  /** Returns the attributes of each call, among them {@code labels} if there are any. */
  public Map<String, Object> attributes() {
    return labels.isEmpty() ? attributes : with(attributes, LateLabels.ATTRIBUTE, labels);
  }

  /** Leaves all content out, since frameworks log their requests' parameters. */
  @Override
  public String toString() {
    return "RequestMetadata";
  }

  private static <V> Map<String, V> with(Map<String, V> map, String name, V value) {
    Map<String, V> more = new HashMap<>(map);
    more.put(requireNonNull(name, "name"), requireNonNull(value, name));
    return Map.copyOf(more);
  }
}
