package dev.aer1.server.pages;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.canonical.JsonStream;
import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import dev.aer1.model.display.Wording;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import dev.aer1.server.html.Assets;
import dev.aer1.verify.Report;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.io.Bounded;
import dev.aer1.verify.io.PrivateFiles;
import dev.aer1.verify.io.Utf8Input;
import dev.aer1.verify.tlog.TlogProof;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/**
 * One job as one HTML file that needs no server. It embeds the journal and the signers' public
 * keys, and checks them in its reader's browser. Immutable.
 *
 * <pre>{@code
 * ReportFile.of(jobFile, journal.publicKey()).writeTo(Path.of("report.html"));
 * }</pre>
 *
 * <p>A file's script is only as good as its sender. For a check that does not depend on it, {@link
 * #read} the file and give its {@link #journal()} to a {@link Verifier}.
 */
public final class ReportFile {
  /** The most entries that a file holds. A call takes one or two. */
  public static final int MAX_ENTRIES = 60_000;

  /** The most bytes of journal that a file holds. */
  public static final int MAX_JOURNAL_BYTES = Assets.MOST_JOURNAL_BYTES;

  /** Room for the journal in base64, and for the outline of its calls. */
  private static final int MAX_FILE_BYTES = 2 * MAX_JOURNAL_BYTES;

  private static final int SNIFFED_BYTES = 256;

  private final EmbeddedJournal evidence;
  private final List<String> signers;
  private final JobNotes notes;
  private final @Nullable TlogProof proof;

  private ReportFile(
      EmbeddedJournal evidence, List<String> signers, JobNotes notes, @Nullable TlogProof proof) {
    this.evidence = evidence;
    this.signers = signers;
    this.notes = notes;
    this.proof = proof;
  }

  /** Reads a journal's file as {@link #of(InputStream, Collection)} does. */
  public static ReportFile of(Path journal, VerifyingKey... keys) throws IOException {
    try (InputStream in = Files.newInputStream(journal)) {
      return of(in, List.of(keys));
    }
  }

  /**
   * Reads a journal, and leaves the stream open. A damaged journal gives a report that shows where
   * it broke.
   *
   * @param keys the public keys at hand. Only those that the job names are embedded
   * @throws FormatException if the input is no journal, or is past a limit
   */
  public static ReportFile of(InputStream journal, Collection<VerifyingKey> keys)
      throws IOException {
    byte[] lines = readAtMost(new Utf8Input(journal), MAX_JOURNAL_BYTES);
    Report report = Verifier.keyless().verify(lines);
    if (report.kind() != Report.Kind.JOURNAL) {
      String found = report.verdict() == Verdict.UNREADABLE ? ": " + report.checks().get(0) : "";
      throw new FormatException("unknown_record", "a report needs a job's journal" + found);
    }
    long entries = report.job().map(Report.Job::entries).orElse(0L);
    if (report.verdict() == Verdict.INTACT && countLines(lines) > entries + 1) {
      lines = oneRecordOnEachLine(lines);
    }
    long count = countLines(lines);
    if (count > MAX_ENTRIES) {
      throw tooLarge(
          Wording.digits(MAX_ENTRIES) + " entries, and this job has " + Wording.digits(count));
    }
    return new ReportFile(
        EmbeddedJournal.of(lines, keys, report),
        report.signers().stream().map(Report.Signatory::keyId).toList(),
        JobNotes.NONE,
        null);
  }

  /** Tells whether a stream begins as HTML does, and resets it. It must support {@code mark}. */
  public static boolean isPage(InputStream in) throws IOException {
    in.mark(SNIFFED_BYTES);
    String start = new String(in.readNBytes(SNIFFED_BYTES), ISO_8859_1);
    in.reset();
    // White space and a byte-order mark may come first, in UTF-8 or UTF-16.
    return start.matches("(?s)[\\s\\x00\\xbb\\xbf\\xef\\xfe\\xff]*<.*");
  }

  /**
   * Takes the journal and the keys out of a report, and leaves the stream open. It runs no script,
   * and ignores the text around them.
   *
   * @throws FormatException if the page does not embed exactly one whole journal or receipt
   */
  public static ReportFile read(InputStream html) throws IOException {
    Element page =
        Jsoup.parse(new ByteArrayInputStream(readAtMost(html, MAX_FILE_BYTES)), null, "");
    if (isCutOff(page)) {
      throw unusable("this report is incomplete: its end is cut off. Ask for a new copy");
    }
    JsonObject data = JsonReader.record(embedded(page, Document.DATA_ID).data().getBytes(UTF_8));
    if (data.has("part")) {
      throw unusable(
          "this page holds only part of a job. Use its Download link to get the journal");
    }
    String base64 = embedded(page, Document.JOURNAL_ID).data().replaceAll("\\s", "");
    byte[] lines;
    try {
      lines = readAtMost(EmbeddedJournal.decode(base64), MAX_JOURNAL_BYTES);
    } catch (IOException e) {
      throw unusable("the embedded journal is damaged. Ask for a new copy");
    }
    List<VerifyingKey> keys = data.array("keys").stream().map(ReportFile::key).toList();
    return new ReportFile(
        new EmbeddedJournal(
            lines,
            keys,
            data.array("anchors").stream()
                .map(item -> Anchor.of(Syntax.object("anchors", item)))
                .toList()),
        keys.stream().map(VerifyingKey::id).toList(),
        JobNotes.in(data),
        data.string("proof").map(TlogProof::parse).orElse(null));
  }

  /** In a whole page something follows the journal. Version 0.1.0 had the journal in the head. */
  private static boolean isCutOff(Element page) {
    Element journal = page.getElementById(Document.JOURNAL_ID);
    return journal == null
        ? page.selectFirst("div.incomplete, main.plain") != null
        : journal.nextElementSibling() == null
            && (journal.closest("head") == null || page.selectFirst("body > *") == null);
  }

  /** Returns the exact bytes of the embedded journal. Having them shows nothing: verify them. */
  public InputStream journal() {
    return new ByteArrayInputStream(evidence.lines());
  }

  /**
   * Returns the embedded keys. Whoever made the file chose them, so trust one only if its {@link
   * VerifyingKey#id()} came by another way.
   */
  public List<VerifyingKey> keys() {
    return evidence.keys();
  }

  /** Returns the embedded anchors, for {@link Verifier#withAnchors}. */
  public List<Anchor> anchors() {
    return evidence.anchors();
  }

  /**
   * Returns a copy that embeds these anchors too. A browser fails a job that does not match them.
   */
  public ReportFile withAnchors(Collection<Anchor> more) {
    List<Anchor> all = Stream.concat(anchors().stream(), more.stream()).distinct().toList();
    return new ReportFile(
        new EmbeddedJournal(evidence.lines(), keys(), all), signers, notes, proof);
  }

  /** Returns the embedded notes. They are the word of whoever made the file. */
  public JobNotes notes() {
    return notes;
  }

  /** Returns a copy that passes on these notes too, as its maker's word. */
  public ReportFile with(JobNotes more) {
    return new ReportFile(evidence, signers, notes.plus(more.about(signers)), proof);
  }

  /** Returns the proof that the job is in a ledger, for {@link Verifier#withEnclosedProof}. */
  public Optional<TlogProof> proof() {
    return Optional.ofNullable(proof);
  }

  /** Returns a copy that embeds this proof. A browser fails a job that does not match it. */
  public ReportFile withProof(TlogProof inLedger) {
    return new ReportFile(evidence, signers, notes, inLedger);
  }

  /** Returns a verifier that also holds the journal to the embedded anchors and proof. */
  public Verifier holding(Verifier verifier) {
    Verifier anchored = verifier.withAnchors(anchors());
    return proof == null ? anchored : anchored.withEnclosedProof(proof);
  }

  /** Returns the page, made afresh from the journal and the keys. */
  public byte[] toHtml() {
    return Document.ofJob(evidence, null).noting(notes).proving(proof).html().getBytes(UTF_8);
  }

  /**
   * Writes {@link #toHtml()} in the place of any file of that name. Like a journal, a new file is
   * owner-only.
   */
  public void writeTo(Path file) throws IOException {
    byte[] html = toHtml();
    try (OutputStream out =
        Channels.newOutputStream(PrivateFiles.open(file, CREATE, WRITE, TRUNCATE_EXISTING))) {
      out.write(html);
    }
  }

  private static byte[] readAtMost(InputStream in, int limit) throws IOException {
    try {
      return Bounded.read(in, limit, () -> tooLarge((MAX_JOURNAL_BYTES >> 20) + " MiB of journal"));
    } catch (CharConversionException e) {
      throw new FormatException("unicode", String.valueOf(e.getMessage()));
    }
  }

  private static long countLines(byte[] lines) {
    return EmbeddedJournal.linesOf(lines).filter(line -> !line.isBlank()).count();
  }

  /** The verifier also takes a journal that was pretty-printed; the script takes only lines. */
  private static byte[] oneRecordOnEachLine(byte[] spread) throws IOException {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    JsonStream records = JsonStream.of(new ByteArrayInputStream(spread));
    for (Json record = records.next(); record != null; record = records.next()) {
      lines.writeBytes(JsonForm.LOSSLESS.write(record));
      lines.write('\n');
    }
    return lines.toByteArray();
  }

  private static Element embedded(Element page, String id) {
    List<Element> found = page.getElementsByAttributeValue("id", id);
    if (found.size() != 1) {
      throw unusable(
          found.isEmpty()
              ? "this web page embeds no journal"
              : "this web page embeds more than one journal");
    }
    return found.get(0);
  }

  private static VerifyingKey key(Json jwk) {
    String x = Syntax.object("keys", jwk).requiredText("x");
    if (!x.matches("[\\w-]{43}")) {
      throw unusable("an embedded key is damaged");
    }
    return VerifyingKey.ofBytes(Base64.getUrlDecoder().decode(x));
  }

  private static FormatException tooLarge(String limit) {
    return new FormatException(
        "limit",
        "a report holds at most "
            + limit
            + ". Send the journal itself, or publish it to a server, which shows it in pages");
  }

  private static FormatException unusable(String why) {
    return new FormatException("report", why);
  }
}
