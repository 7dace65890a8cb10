package dev.aer1.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.aer1.canonical.JsonForm;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.search.match.Pointer;
import dev.aer1.search.match.Values;
import java.io.BufferedWriter;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/**
 * Writes calls as CSV for a spreadsheet: RFC 4180, in UTF-8 with a byte-order mark.
 *
 * <p>Text that a spreadsheet would take for a formula, or whose digits it would lose, gets an
 * apostrophe before it, also after a semicolon, tab or line break. Control characters are spelt
 * out, and a cell is cut to the 32,767 characters that Excel holds. For exact values, use {@link
 * FoundCall#toJson}. Not thread-safe.
 */
public final class CallCsv implements Flushable {
  private static final int LONGEST_CELL = 32_767;
  private static final int SPREADSHEET_DIGITS = 15;
  private static final List<String> COLUMNS =
      List.of(
          "time_utc",
          "job_id",
          "receipt_id",
          "tool",
          "outcome",
          "badge",
          "goal",
          "labels",
          "inputs",
          "outputs",
          "error",
          "content_kept");
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final Pattern STEERING =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}&&[^\\n\\t\\u200c\\u200d]]");

  /** Where lists are parted by semicolons, a spreadsheet begins cells inside our quotes. */
  private static final Pattern FORMULA =
      Pattern.compile(
          "\\A(?=[\\t\\n]|[\\s\\p{Z}\\p{Cf}]*+[-=+@＝＋－＠])"
              + "|(?<=[;\\t\\n])(?=[\\p{Z}\\p{Cf}\"]*+[-=+@＝＋－＠])");

  private static final Pattern LOSES_DIGITS = Pattern.compile("0\\d++|\\d++[eE]\\d++");

  private final CSVPrinter printer;
  private final List<Pointer> values;

  /**
   * Writes the heading. The stream is never closed.
   *
   * @param values JSON Pointers such as {@code /inputs/amount}, each of which adds a column
   * @throws IllegalArgumentException if one is no such pointer
   */
  public CallCsv(OutputStream out, List<String> values) throws IOException {
    this.values = values.stream().map(Pointer::of).toList();
    Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    text.write('\uFEFF');
    printer = new CSVPrinter(text, CSVFormat.RFC4180);
    printer.printRecord(Stream.concat(COLUMNS.stream(), values.stream().map(CallCsv::text)));
  }

  /** Writes one row. */
  public void write(FoundCall call) throws IOException {
    JsonObject json = call.toJson();
    printer.print(TIME.format(call.time()));
    for (String column : COLUMNS.subList(1, COLUMNS.size())) {
      printer.print(cell(json.get(column)));
    }
    for (Pointer value : values) {
      printer.print(cell(value.in(call.stored)));
    }
    printer.println();
  }

  @Override
  public void flush() throws IOException {
    printer.flush();
  }

  private static String cell(@Nullable Json value) {
    if (value == null || value == JsonLiteral.NULL) {
      return "";
    }
    String text =
        value instanceof JsonString string ? string.value() : JsonForm.LOSSLESS.text(value);
    BigDecimal number = Values.number(text);
    if (number == null || (value instanceof JsonString && LOSES_DIGITS.matcher(text).matches())) {
      return text(text);
    }
    return number.precision() > SPREADSHEET_DIGITS ? "'" + text : text;
  }

  private static String text(String recorded) {
    String text =
        STEERING
            .matcher(
                recorded
                    .substring(0, Math.min(recorded.length(), LONGEST_CELL + 1))
                    .replace("\r\n", "\n"))
            .replaceAll(
                found ->
                    found
                        .group()
                        .chars()
                        .mapToObj(unit -> "\\\\u" + HexFormat.of().toHexDigits((char) unit))
                        .collect(joining()));
    String safe =
        LOSES_DIGITS.matcher(text).matches() ? "'" + text : FORMULA.matcher(text).replaceAll("'");
    if (safe.length() <= LONGEST_CELL && recorded.length() <= LONGEST_CELL) {
      return safe;
    }
    int end = Math.min(safe.length(), LONGEST_CELL) - 1;
    return safe.substring(0, Character.isLowSurrogate(safe.charAt(end)) ? end - 1 : end) + "…";
  }
}
