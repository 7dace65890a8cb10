package dev.aer1.model;

import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A digest that was left with someone else, well formed but not verified. It holds no content and
 * no job id.
 */
public record Anchor(Subject subject, Proof proof) {
  /** The version of the format of an anchor's line. */
  public static final String SCHEMA_VERSION = "aer1-anchor/1";

  /** What is anchored. */
  public sealed interface Subject {
    /** Returns the SHA-256 digest that stands for it, in bare hex. */
    String digest();

    /** Says what it is, for people: {@code lines 1 to 14}, or {@code receipt} and an id. */
    String describe();
  }

  /**
   * A job's lines from 1 on.
   *
   * @param entries the count of those lines
   * @param digest the section 7 digest of the last of them
   */
  public record Prefix(long entries, String digest) implements Subject {
    /** Checks the syntax. */
    public Prefix {
      Syntax.requireDigest("final_entry_digest", digest);
      if (entries < 1) {
        throw new FormatException("entry_count", "entry_count is not an integer from 1");
      }
    }

    @Override
    public String describe() {
      return entries == 1 ? "line 1" : "lines 1 to " + entries;
    }

    /** Reads {@code entry_count} and {@code final_entry_digest}. */
    public static Prefix of(JsonObject json) {
      return new Prefix(
          json.integer("entry_count").orElse(0), json.requiredText("final_entry_digest"));
    }
  }

  /**
   * One receipt.
   *
   * @param digest its output hash
   */
  public record Fingerprint(String receiptId, String digest) implements Subject {
    /** Checks the syntax, and drops a leading {@code sha256:}. */
    public Fingerprint {
      Syntax.requireUuid("receipt_id", receiptId);
      digest = Syntax.bareDigest("output_hash", digest);
    }

    @Override
    public String describe() {
      return "receipt " + receiptId;
    }

    /** Returns a receipt's. */
    public static Fingerprint of(Receipt receipt) {
      return new Fingerprint(receipt.id(), receipt.outputHash());
    }
  }

  /** How the digest was left. */
  public enum Method {
    /** As an event on Nostr relays. */
    NOSTR,
    /** With an RFC 3161 timestamp authority. */
    RFC3161;

    /** Returns the word that stands in a file or a report. */
    public String word() {
      return lowerCase(this);
    }
  }

  /** What the other party was given, or gave back. */
  public sealed interface Proof {
    /** Returns its kind. */
    Method method();
  }

  /**
   * An RFC 3161 token.
   *
   * @param authority where it came from, on the word of whoever wrote the anchor
   * @param token its DER, in base64
   */
  public record Timestamp(String authority, String token) implements Proof {
    /** Checks the syntax. */
    public Timestamp {
      Syntax.base64("token", Syntax.requireText("token", token));
    }

    @Override
    public Method method() {
      return Method.RFC3161;
    }
  }

  /**
   * A signed NIP-01 event.
   *
   * @param answers what each relay said to it, on the word of whoever wrote the anchor
   */
  public record Nostr(JsonObject event, List<Answer> answers) implements Proof {
    /** Copies the answers. */
    public Nostr {
      Syntax.requireDigest("id", event.requiredText("id"));
      answers = List.copyOf(answers);
    }

    @Override
    public Method method() {
      return Method.NOSTR;
    }

    /** Returns the event's id. */
    public String eventId() {
      return event.requiredText("id");
    }

    /** Returns how far the publication got. */
    public Status status() {
      long accepted = answers.stream().filter(answer -> answer.reply() == Reply.ACCEPTED).count();
      if (accepted == 0) {
        return Status.PENDING;
      }
      return accepted < answers.size() ? Status.PARTIAL : Status.PUBLISHED;
    }
  }

  /**
   * What one relay said to an event.
   *
   * @param message the relay's own text, or why there is none
   */
  public record Answer(String relay, Reply reply, String message) {}

  /** How a relay replied, from worst to best. */
  public enum Reply {
    /** It has not been asked yet, could not be reached, or did not speak of the event. */
    NONE,
    /** It turned the event down. */
    REFUSED,
    /** It took the event, or had it already. */
    ACCEPTED
  }

  /** How many of an event's relays took it. */
  public enum Status {
    /** None. */
    PENDING,
    /** Some. */
    PARTIAL,
    /** All. */
    PUBLISHED;

    /** Returns the word that stands in a file. */
    public String word() {
      return lowerCase(this);
    }
  }

  /**
   * Reads a line of an anchor file, and ignores members that it does not know.
   *
   * @throws FormatException if it is not an anchor of this version
   */
  public static Anchor of(JsonObject json) {
    if (!json.string("schema_version").equals(Optional.of(SCHEMA_VERSION))) {
      throw new FormatException(
          "schema_version", "this is not an anchor: schema_version is not " + SCHEMA_VERSION);
    }
    Subject subject =
        json.has("receipt_id")
            ? new Fingerprint(json.requiredText("receipt_id"), json.requiredText("output_hash"))
            : Prefix.of(json);
    Proof proof =
        switch (word(json, "method", Method.values())) {
          case NOSTR ->
              new Nostr(
                  json.object("event"),
                  json.array("relays").stream().map(Anchor::answerOf).toList());
          case RFC3161 ->
              new Timestamp(json.string("authority").orElse(""), json.requiredText("token"));
        };
    return new Anchor(subject, proof);
  }

  /** Returns its line of an anchor file. */
  public JsonObject toJson() {
    JsonObject.Builder json =
        JsonObject.builder()
            .put("schema_version", SCHEMA_VERSION)
            .put("method", proof.method().word());
    if (subject instanceof Prefix prefix) {
      json.put("entry_count", prefix.entries()).put("final_entry_digest", prefix.digest());
    } else if (subject instanceof Fingerprint receipt) {
      json.put("receipt_id", receipt.receiptId()).put("output_hash", "sha256:" + receipt.digest());
    }
    if (proof instanceof Nostr nostr) {
      json.put("event", nostr.event())
          .put("relays", new JsonArray(nostr.answers().stream().map(Anchor::jsonOf).toList()))
          .put("status", nostr.status().word());
    } else if (proof instanceof Timestamp timestamp) {
      json.put("authority", timestamp.authority()).put("token", timestamp.token());
    }
    return json.build();
  }

  private static Answer answerOf(Json item) {
    JsonObject json = Syntax.object("relays", item);
    return new Answer(
        json.requiredText("url"),
        word(json, "reply", Reply.values()),
        json.string("message").orElse(""));
  }

  private static Json jsonOf(Answer answer) {
    return JsonObject.builder()
        .put("url", answer.relay())
        .put("reply", lowerCase(answer.reply()))
        .put("message", answer.message())
        .build();
  }

  private static <E extends Enum<E>> E word(JsonObject json, String name, E[] known) {
    String word = json.requiredText(name);
    return Arrays.stream(known)
        .filter(value -> lowerCase(value).equals(word))
        .findFirst()
        .orElseThrow(
            () -> new FormatException(name, name + " is not a word that this version knows"));
  }

  private static String lowerCase(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
