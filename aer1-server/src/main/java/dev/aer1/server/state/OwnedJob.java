package dev.aer1.server.state;

import dev.aer1.model.json.JsonObject;
import dev.aer1.server.http.ApiException.Code;
import java.util.Locale;

/**
 * What the server knows of one token's job, apart from its lines.
 *
 * @param epoch only the share links that were made in this epoch work
 * @param links how many were made in it
 * @param indexed how many of the job's lines the {@link PublicIndex} covers
 */
public record OwnedJob(
    String owner, String id, Kind kind, boolean isPublic, long epoch, long links, long indexed) {
  /** Who signs the lines. Each kind lies in an area of its own, so the two cannot mix. */
  public enum Kind {
    LOGGED,
    PUBLISHED;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static OwnedJob fresh(String owner, String id, Kind kind) {
    return new OwnedJob(owner, id, kind, false, 0, 0, 0);
  }

  static OwnedJob of(String owner, String id, JsonObject json) {
    return new OwnedJob(
        owner,
        id,
        Kind.valueOf(json.requiredText("kind").toUpperCase(Locale.ROOT)),
        json.requiredBoolean("public"),
        json.integer("epoch").orElseThrow(),
        json.integer("links").orElseThrow(),
        json.integer("indexed_lines").orElse(0));
  }

  JsonObject toJson() {
    return JsonObject.builder()
        .put("epoch", epoch)
        .put("indexed_lines", indexed)
        .put("kind", kind.word())
        .put("links", links)
        .put("public", isPublic)
        .build();
  }

  public OwnedJob require(Kind expected) {
    if (kind != expected) {
      throw Code.WRONG_KIND.because("this id belongs to a job that is " + kind.word());
    }
    return this;
  }

  public OwnedJob withPublic(boolean value) {
    return new OwnedJob(owner, id, kind, value, epoch, links, indexed);
  }

  OwnedJob withOneMoreLink() {
    return new OwnedJob(owner, id, kind, isPublic, epoch, links + 1, indexed);
  }

  public OwnedJob withoutLinks() {
    return new OwnedJob(owner, id, kind, isPublic, epoch + 1, 0, indexed);
  }

  OwnedJob withIndexed(long lines) {
    return new OwnedJob(owner, id, kind, isPublic, epoch, links, Math.max(indexed, lines));
  }

  public OwnedJob unpublished() {
    return withoutLinks().withPublic(false);
  }
}
