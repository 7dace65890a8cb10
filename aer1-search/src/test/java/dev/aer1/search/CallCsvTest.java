package dev.aer1.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Tool;
import dev.aer1.journal.store.JournalStore;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallCsvTest {
  private static String csvOf(Object value) throws IOException {
    try (Shop shop = new Shop(JournalStore.memory())) {
      Shop.call(
          shop.journal.job("=job", "+goal", Map.of()), Tool.of("@tool"), Map.of("v", value), "ok");
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      CallCsv csv = new CallCsv(out, List.of("/inputs/v", "/inputs/absent"));
      shop.search.forEach(CallQuery.ALL, csv::write);
      csv.flush();
      return out.toString(UTF_8);
    }
  }

  private static CSVRecord rowOf(Object value) throws IOException {
    return CSVFormat.RFC4180
        .builder()
        .setHeader()
        .get()
        .parse(new StringReader(csvOf(value).substring(1)))
        .getRecords()
        .get(0);
  }

  @Test
  void aRowHasItsColumnsInUtf8AndNoneIsAFormula() throws IOException {
    assertThat(csvOf(1)).startsWith("\uFEFFtime_utc,job_id,").endsWith(",1,\r\n");
    assertThat(rowOf("Zoë, \"返金\"\nnext").toMap())
        .containsEntry("time_utc", "2027-01-04 09:00:00")
        .containsEntry("job_id", "'=job")
        .containsEntry("goal", "'+goal")
        .containsEntry("tool", "'@tool")
        .containsEntry("content_kept", "true")
        .containsEntry("/inputs/v", "Zoë, \"返金\"\nnext");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "=1+1",
        "+1",
        "-1+1",
        "@SUM(A1)",
        " =1",
        "\t1",
        "＝1",
        "007",
        "12e4",
        "12345678901234567890"
      })
  void textThatASpreadsheetWouldChangeGetsAnApostrophe(String text) throws IOException {
    assertThat(rowOf(text).get("/inputs/v")).isEqualTo("'" + text);
  }

  @Test
  void noFormulaBeginsWhereAnotherListSeparatorWouldBeginACell() throws IOException {
    assertThat(rowOf("\n=1; b;=2;\"+3\t@4").get("/inputs/v")).isEqualTo("'\n'=1; b;'=2;'\"+3\t'@4");
    assertThat(rowOf("a;=1+1;").get("inputs")).isEqualTo("{\"v\":\"a;'=1+1;\"}");
  }

  @Test
  void aNumberStaysOneUnlessItWouldLoseDigits() throws IOException {
    assertThat(rowOf(-12.5).get("/inputs/v")).isEqualTo("-12.5");
    assertThat(rowOf(9007199254740993L).get("/inputs/v")).isEqualTo("'9007199254740993");
  }

  @Test
  void controlCharactersAreSpeltOutAndALongTextIsCut() throws IOException {
    assertThat(rowOf("\033[2J\r\u202e\u009b$1").get("/inputs/v"))
        .isEqualTo("\\u001b[2J\\u000d\\u202e\\u009b$1");
    assertThat(csvOf("\033\u202e\u009b")).doesNotContain("\033", "\u202e", "\u009b");
    assertThat(rowOf("a ".repeat(20_000)).get("/inputs/v")).hasSize(32_767).endsWith("…");
  }
}
