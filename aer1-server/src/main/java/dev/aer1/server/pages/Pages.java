package dev.aer1.server.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.store.JobLines;
import dev.aer1.model.Anchor;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonObject;
import dev.aer1.server.html.Assets;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.VerifyingKey;
import java.io.IOException;
import java.net.URI;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Renders the pages that a server sends, as UTF-8 HTML. Immutable and thread-safe.
 *
 * <p>A page embeds the signed lines that it shows and their public keys. Its script checks them in
 * the reader's browser and draws the page from them. It asks its own origin for the download, to
 * check or search the whole of a paged job, and for later pages, to follow an open one. The keys
 * let the browser check signatures; the reader alone decides whether to trust them.
 */
public final class Pages {
  /**
   * The addresses that a page names.
   *
   * @param page the page's own absolute address, without a query
   * @param download where the whole journal, or the receipt, can be fetched
   * @param image the absolute address at which {@link #previewImage()} is served
   */
  public record Links(URI page, URI download, URI image) {}

  /**
   * What a job's page leads to when it is one of many. The addresses may be relative.
   *
   * @param allJobs the list that the job is in
   * @param report the job as a report file
   * @param csv the job's calls as a table
   */
  public record Menu(URI allJobs, URI report, URI csv) {}

  private static final int MOST_ANCHORS = 20;

  private final String site;
  private final JobNotes notes;
  private final @Nullable Menu menu;

  private Pages(String site, JobNotes notes, @Nullable Menu menu) {
    this.site = site;
    this.notes = notes;
    this.menu = menu;
  }

  /** Returns a renderer whose page titles end with this name. */
  public static Pages forSite(String name) {
    return new Pages(name, JobNotes.NONE, null);
  }

  /** Returns a renderer for one job, whose pages pass on these notes as the server's word. */
  public Pages with(JobNotes notes) {
    return new Pages(site, notes, menu);
  }

  /** Returns a renderer for one job, whose pages have this menu, and no tags for link previews. */
  public Pages with(Menu menu) {
    return new Pages(site, notes, menu);
  }

  /** Returns the {@code Content-Security-Policy} header that belongs on every page. */
  public static String contentSecurityPolicy() {
    return Assets.POLICY + "; frame-ancestors 'none'";
  }

  /** Returns the Open Graph image, a PNG. It is the same for every page, and claims no verdict. */
  public static byte[] previewImage() {
    return Assets.bytes("preview.png");
  }

  /**
   * Renders up to 200 entries of a job, and fewer where they are large. The page links to its
   * neighbours as {@code ?from=N}. A damaged journal gives a page that shows where it broke.
   *
   * <p>A page costs the same however long its job is. It reports a break on another page only for a
   * job of at most 4 MiB, and never says that the rest of a job is sound.
   *
   * @param job the job, as {@link dev.aer1.journal.store.JournalStore#open} gives it. It is left
   *     open
   * @param keys the keys that may have signed it. A page that holds the whole job embeds only those
   *     that did; any other embeds them all, for its reader to check the whole job with
   * @param anchors the job's, read before it and oldest first. The last 20 are embedded
   * @param from the position of the first entry to show, from 1
   * @return nothing if the job has no such entry
   */
  public Optional<String> timeline(
      JobLines job, Collection<VerifyingKey> keys, List<Anchor> anchors, long from, Links links)
      throws IOException {
    Excerpt excerpt = new Excerpt(job, from);
    if (excerpt.isEmpty()) {
      return Optional.empty();
    }
    byte[] lines = excerpt.lines();
    Document page =
        excerpt.isWholeJob()
            ? Document.ofJob(
                EmbeddedJournal.of(lines, keys, Verifier.keyless().verify(lines))
                    .with(last(anchors)),
                null)
            : Document.ofJob(
                new EmbeddedJournal(lines, List.copyOf(keys), last(anchors)),
                excerpt.part(EmbeddedJournal.verifier(keys)));
    return Optional.of(page.noting(notes).servedAt(site, links, menu).html());
  }

  /** Renders one receipt, whose payload may be withheld, with the anchors of that receipt. */
  public String receipt(
      Receipt receipt, Collection<VerifyingKey> keys, List<Anchor> anchors, Links links) {
    JsonObject record = receipt.toJson();
    byte[] line = (JsonForm.LOSSLESS.text(record) + "\n").getBytes(UTF_8);
    String keyId = record.object(Members.SIGNATURE).string(Members.KEY_ID).orElse("");
    EmbeddedJournal evidence =
        new EmbeddedJournal(line, EmbeddedJournal.select(keys, List.of(keyId)), last(anchors));
    return Document.ofReceipt(evidence, receipt).noting(notes).servedAt(site, links, menu).html();
  }

  private static List<Anchor> last(List<Anchor> anchors) {
    return anchors.subList(Math.max(0, anchors.size() - MOST_ANCHORS), anchors.size());
  }
}
