package dev.aer1.server.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Template;
import java.util.Map;

/** A page that tells a person one thing. It has no script, and needs {@link #POLICY}. */
public record Notice(String title, String text) {
  public static final String POLICY =
      "default-src 'none'; img-src data:; base-uri 'none'; form-action 'none';"
          + " frame-ancestors 'none'; style-src "
          + Assets.source(Assets.PLAIN_STYLE);

  public static final Notice HOME =
      new Notice(
          "This server keeps records of AI agents' work",
          "Each record has its own link, and none is listed here. To read one, open the link that its owner sent you. Owners sign in at /console.");

  private static final Template TEMPLATE = Assets.template(Assets.text("notice.html"));

  /** Says the same of all that is unknown, private or revoked, and repeats none of the request. */
  public static Notice ofStatus(int status) {
    return switch (status) {
      case 404 ->
          new Notice(
              "This link does not lead to a record",
              "It may be mistyped or cut short, or the record may be private or no longer shared. Check that you copied the whole link, or ask its sender for a new one.");
      case 401, 403 ->
          new Notice(
              "This address is not open to you",
              "It is for the owner of the records. To read one, ask them for a link to it.");
      case 429, 503 ->
          new Notice(
              "The server cannot answer just now",
              "This says nothing about the record. Wait a moment, and reload the page.");
      default ->
          status < 500
              ? new Notice(
                  "This address cannot be opened",
                  "Part of it may have been changed or cut off. Open the link just as you got it.")
              : new Notice(
                  "The server has a fault",
                  "The record could not be shown. Try again later, and tell whoever runs this server if it goes on.");
    };
  }

  public byte[] html() {
    return TEMPLATE
        .execute(Map.of("title", title, "text", text, "style", Assets.PLAIN_STYLE))
        .getBytes(UTF_8);
  }
}
