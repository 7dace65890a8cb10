package dev.aer1.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.search.match.Filter;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MatchingTest {
  private static boolean finds(CallQuery query, Object value) throws IOException {
    try (Shop shop = new Shop(JournalStore.memory())) {
      shop.call("job", "tool", Map.of("v", value));
      FoundCall call = shop.search.page(CallQuery.ALL).calls().get(0);
      boolean found = shop.search.page(query).report().found() == 1;
      if (found) {
        assertThat(LongStream.of(Filter.termsOf(call.stored)).boxed().toList())
            .as("the terms by which an index narrows")
            .containsAll(LongStream.of(query.filter.terms()).boxed().toList());
      }
      return found;
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      4711          | ORD-4711                              | true
      4711          | ord4711                               | true
      4711          | see order #4711.                      | true
      4711          | /orders/4711/items                    | true
      4711          | 4711.00                               | true
      4711          | 注文4711を返金                          | true
      4711          | ４７１１                               | true
      4711          | {"note":"a\\n4711"}                   | true
      4711          | 47110                                 | false
      4711          | 0.4711                                | false
      4711          | a94711fe                              | false
      4711          | DE4711                                | true
      A-4711        | A4711                                 | true
      2027-01-04    | 2027-01-04T09:30:00Z                  | true
      2027-01-04    | 2027-01-05T04:30:00Z                  | false
      49.90         | 49.9                                  | true
      muller        | Müller                                | true
      José          | JOSE                                  | true
      lodz          | Łódź                                  | true
      ガス          | カス                                   | false
      Anna@shop.com | Write to <anna@shop.com>.             | true
      anna@shop.com | mailto:anna@shop.com.                 | true
      anna@shop.com | jo.anna@shop.com                      | false
      anna@shop.com | anna@shop.com.au                      | false
      a.li@shop.com | a-li@shop.com                         | false
      @shop.com     | jo.anna@shop.com                      | true
      4711          | 0b0e7c1e-4711-4a52-9c1d-5a52f00c1e77  | false
      0B0E7C1E-4711-4a52-9c1d-5a52f00c1e77 | id=0b0e7c1e-4711-4a52-9c1d-5a52f00c1e77 | true
      ord-4711      | ORD 4711                              | true
      ord-4711      | 4711 ord                              | false
      a a b         | a a a b                               | true
      19.9          | 19.90 EUR                             | true
      10.0.0.1      | 10.0.0.10                             | false
      STRASSE       | Hauptstraße, Straße                   | true
      ΟΔΟΣ          | οδος                                  | true
      istanbul      | İSTANBUL                              | true
      café          | cafe\u0301                            | true
      café          | {"name":"caf\\u00e9"}                 | true
      返金          | 注文を返金しました                       | true
      金返          | 注文を返金しました                       | false
      คืนเงิน          | ขอคืนเงินสินค้า                           | true
      환불          | 주문을 환불했습니다                      | true
      🍕            | one🍕please                           | true
      &&            | make && test                          | true
      *             | anything                              | false
      """)
  void aWordIsFoundWholeAndInAnyCase(String word, String text, boolean found) throws IOException {
    assertThat(finds(CallQuery.ALL.word(word), text)).isEqualTo(found);
  }

  @Test
  void aNumberAndAMembersNameAreWords() throws IOException {
    assertThat(finds(CallQuery.ALL.word("4711"), 4711)).isTrue();
    assertThat(finds(CallQuery.ALL.word("4711"), Map.of("4711", true))).isTrue();
    assertThat(finds(CallQuery.ALL.word("9007199254740993"), 9007199254740993L)).isTrue();
  }

  @Test
  void aSearchBoxWantsAllItsWordsAndKeepsAPhraseTogether() throws IOException {
    List<String> texts = List.of("red shoes", "blue hat");
    assertThat(finds(CallQuery.ALL.text(" hat\u3000red "), texts)).isTrue();
    assertThat(finds(CallQuery.ALL.text("hat green"), texts)).isFalse();
    assertThat(finds(CallQuery.ALL.text("\"red shoes\" \"hat"), texts)).isTrue();
    assertThat(finds(CallQuery.ALL.text("\"shoes blue\""), texts)).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      /inputs/v>500                     | 500.5                     | true
      /inputs/v > 500                   | 500                       | false
      /inputs/v>=500                    | 500                       | true
      /inputs/v<500                     | 60                        | true
      /inputs/v<=-1                     | -1                        | true
      /inputs/v=4711                    | "4.711e3"                 | true
      /inputs/v>500                     | "600.00"                  | true
      /inputs/v>500                     | "lots"                    | false
      /inputs/v="500"                   | 500                       | false
      /inputs/v!=500                    | 500.0                     | false
      /inputs/v!=500                    | "lots"                    | true
      /inputs/w!=500                    | 1                         | false
      /inputs/v=ORD-1                   | "ORD-1"                   | true
      /inputs/v='EUR'                   | "EUR"                     | true
      /inputs/v=49,90                   | "49,90"                   | true
      /inputs/v=ord-1                   | "ORD-1"                   | false
      /inputs/v=a=b                     | "a=b"                     | true
      /inputs/v<2027-02                 | "2027-01-04"              | true
      /inputs/v=true                    | true                      | true
      /inputs/v/1/a~1b=null             | [0, {"a/b": null}]        | true
      /inputs/v/total>5                 | "{\\"total\\": 6}"        | true
      /inputs/v/password!=x             | {"password": "hunter22"}  | false
      /inputs/v>9007199254740992        | 9007199254740993          | true
      /inputs/v=9007199254740992        | 9007199254740993          | false
      /inputs/v>0.1                     | 0.10000000000000000000001 | true
      /inputs/v<1e999999999             | 1                         | true
      """)
  void aComparisonIsExact(String comparison, String json, boolean found) throws IOException {
    assertThat(finds(CallQuery.ALL.where(comparison), JsonReader.read(json))).isEqualTo(found);
  }

  @Test
  void anInfinityIsOrderedAndNotANumberIsNot() throws IOException {
    assertThat(finds(CallQuery.ALL.where("/inputs/v>1e400"), Double.POSITIVE_INFINITY)).isTrue();
    assertThat(finds(CallQuery.ALL.where("/inputs/v>0"), Double.NaN)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "/inputs/a",
        "/inputs/a>",
        "/inputs/a=>5",
        "/inputs/a>1,000",
        "/inputs/a<=$5",
        "/inputs/a>.5",
        "amount>5",
        "/amount>5",
        "/inputs/~2=1",
        "/inputs/a=\"b"
      })
  void aMisspeltComparisonIsRefused(String comparison) {
    assertThatThrownBy(() -> CallQuery.ALL.where(comparison))
        .isExactlyInstanceOf(IllegalArgumentException.class);
  }
}
