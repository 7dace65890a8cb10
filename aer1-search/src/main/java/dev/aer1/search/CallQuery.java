package dev.aer1.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.journal.store.format.JobIds;
import dev.aer1.model.Outcome;
import dev.aer1.search.match.Comparison;
import dev.aer1.search.match.Facet;
import dev.aer1.search.match.Filter;
import dev.aer1.search.match.Word;
import dev.aer1.search.read.CallRef;
import dev.aer1.verify.IssuerSecret;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which calls to find. Each method returns a copy with one more condition, and all must hold. One
 * that is given bad text throws {@link IllegalArgumentException} with a message for the user.
 * Immutable.
 */
public final class CallQuery {
  /** Every call. */
  public static final CallQuery ALL = new CallQuery(Filter.ALL, CallRef.FIRST, Long.MAX_VALUE);

  private static final int MOST_TOKENS = 1000;

  final Filter filter;
  final CallRef after;
  final long limit;

  private CallQuery(Filter filter, CallRef after, long limit) {
    this.filter = filter;
    this.after = after;
    this.limit = limit;
  }

  /**
   * Wants a word or phrase in the call's tool name, inputs, outputs, error or attributes, or in its
   * job's goal or labels. Case, accents and punctuation are ignored, and only whole words count:
   * {@code 4711} finds {@code ORD-4711}, but neither {@code 47110} nor a part of a UUID. In a
   * script that has no spaces, any run of characters counts. An e-mail address finds only itself.
   */
  public CallQuery word(String word) {
    if (word.isBlank()) {
      throw new IllegalArgumentException("a word to search for is empty");
    }
    Filter more = filter.with(Word.of(word));
    if (more.words().stream().mapToInt(each -> each.tokens().size() + 1).sum() > 2 * MOST_TOKENS) {
      throw new IllegalArgumentException("a search takes at most " + MOST_TOKENS + " words");
    }
    return with(more);
  }

  /** Wants each {@link #word} that was typed into a search box. Double quotes make a phrase. */
  public CallQuery text(String typed) {
    CallQuery query = this;
    for (Matcher next = Pattern.compile("(?U)\"([^\"]+)\"|\\S+").matcher(typed); next.find(); ) {
      String word = next.group(1) == null ? next.group() : next.group(1);
      query = word.isBlank() ? query : query.word(word);
    }
    return query;
  }

  /** Wants a tool, by its exact name. */
  public CallQuery tool(String name) {
    return with(filter.withFacet(Facet.TOOL.is(name)));
  }

  /** Wants an outcome. That of a start without a result is {@link Outcome#UNKNOWN}. */
  public CallQuery outcome(Outcome outcome) {
    return with(filter.withFacet(Facet.OUTCOME.is(outcome.word())));
  }

  /** Wants {@code executed}, {@code observed} or {@code logged}, or a whole badge, in any case. */
  public CallQuery badge(String badge) {
    String upper = badge.toUpperCase(Locale.ROOT);
    if (!upper.matches("EXECUTED( BY .+)?|OBSERVED( VIA GATEWAY)?|LOGGED( BY AGENT)?")) {
      throw new IllegalArgumentException(
          "the badge '" + badge + "' is none of executed, observed and logged");
    }
    return with(filter.withFacet(Facet.BADGE.is(upper)));
  }

  /** Wants the call or its job to have a label with exactly this value. */
  public CallQuery label(String name, String value) {
    return with(filter.withFacet(Facet.label(name, value)));
  }

  /** Wants calls that began at or after a time. */
  public CallQuery since(Instant time) {
    return with(filter.between(Math.max(filter.since(), CallRef.micros(time)), filter.until()));
  }

  /** Wants calls that began before a time. */
  public CallQuery until(Instant time) {
    return with(filter.between(filter.since(), Math.min(filter.until(), CallRef.micros(time))));
  }

  /** Wants calls that have a line in one job. */
  public CallQuery job(String jobId) {
    return with(filter.withFacet(Facet.JOB.is(jobId)));
  }

  /** Wants the calls of a job, of those that it continues, and of those that continue it. */
  public CallQuery conversation(String jobId) {
    return with(filter.withFacet(Facet.CONVERSATION.is(JobIds.first(jobId))));
  }

  /** Wants the calls of a conversation, by the id that the application has for it. */
  public CallQuery conversation(String conversationId, IssuerSecret secret) {
    return conversation(JobIds.ofConversation(conversationId, secret));
  }

  /** Wants the call that has this id, or a receipt with this id. */
  public CallQuery receipt(String id) {
    return with(filter.withFacet(Facet.RECEIPT.is(id.toLowerCase(Locale.ROOT))));
  }

  /**
   * Wants a comparison to hold, such as {@code /inputs/amount>500}: a JSON Pointer into the
   * payload, one of {@code = != < <= > >=}, and a number or a text. Numbers are compared with all
   * their digits, also those that are stored as text. An operand in single quotes, or a JSON string
   * in double ones, is never a number. A value that is missing or not kept passes no comparison.
   */
  public CallQuery where(String comparison) {
    return with(filter.with(Comparison.of(comparison)));
  }

  /** Wants only the newest so many. */
  public CallQuery limit(long calls) {
    if (calls < 1) {
      throw new IllegalArgumentException("the limit is not positive: " + calls);
    }
    return new CallQuery(filter, after, calls);
  }

  /** Goes on where an earlier search stopped, as its {@link SearchReport#next} says. */
  public CallQuery after(String next) {
    try {
      return new CallQuery(
          filter, CallRef.parse(new String(Base64.getUrlDecoder().decode(next), UTF_8)), limit);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("this is not a place where a search stopped", e);
    }
  }

  static String placeOf(CallRef last) {
    String text = new CallRef(last.time(), List.of(last.first())).text();
    return Base64.getUrlEncoder().withoutPadding().encodeToString(text.getBytes(UTF_8));
  }

  CallQuery with(Filter more) {
    return new CallQuery(more, after, limit);
  }
}
