package dev.aer1.verify.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.model.FormatException;
import dev.aer1.verify.audit.LineRange;
import dev.aer1.verify.tlog.Hash;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The format is frozen, so these texts never change. In them, "A" stands for 64 times a. */
class LedgerEntryTest {
  private static final Instant TIME = Instant.ofEpochMilli(3000);
  private static final JobHead OPEN = head(Optional.empty());
  private static final JobHead CLOSED = head(Optional.of("c".repeat(64)));
  private static final List<LineRange> LINES = LineRange.of(List.of(4L, 1L, 2L));

  static Stream<Arguments> entries() {
    String reason = "d".repeat(64);
    return Stream.of(
        Arguments.of(
            new LedgerEntry.Reached(TIME, OPEN),
            "{'first':1000,'job':'A','kind':'reached','last':2000,'lines':5,'seal':'B','time':3000}"),
        Arguments.of(
            new LedgerEntry.Closed(TIME, CLOSED),
            "{'first':1000,'job':'A','kind':'closed','last':2000,'lines':5,'root':'C','seal':'B','time':3000}"),
        Arguments.of(
            new LedgerEntry.Adopted(TIME, OPEN, LINES),
            "{'first':1000,'job':'A','kind':'adopted','last':2000,'lines':5,'seal':'B','time':3000,'withheld':[[1,2],[4,4]]}"),
        Arguments.of(
            new LedgerEntry.Erased(TIME, CLOSED, LINES, reason, Optional.of("e".repeat(64))),
            "{'continues':'E','erased':[[1,2],[4,4]],'first':1000,'job':'A','kind':'erased','last':2000,'lines':5,'reason':'D','root':'C','seal':'B','time':3000}"),
        Arguments.of(
            new LedgerEntry.Retired(TIME, CLOSED, "e".repeat(64), reason),
            "{'first':1000,'id':'E','job':'A','kind':'retired','last':2000,'lines':5,'reason':'D','root':'C','seal':'B','time':3000}"),
        Arguments.of(new LedgerEntry.Mark(TIME, Optional.empty()), "{'kind':'mark','time':3000}"),
        Arguments.of(
            new LedgerEntry.Mark(TIME, Optional.of(new LedgerEntry.Replaced("", 0, Hash.EMPTY))),
            "{'kind':'mark','replaces':{'origin':'','root':'47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=','size':0},'time':3000}"));
  }

  @ParameterizedTest
  @MethodSource("entries")
  void eachKindHasOneSpelling(LedgerEntry entry, String text) {
    assertThat(entry.toBytes()).isEqualTo(bytes(text));
    assertThat(LedgerEntry.parse(bytes(text))).isEqualTo(entry);
  }

  @Test
  void laterKindsAndMembersAreRead() {
    assertThat(LedgerEntry.parse(bytes("{'kind':'held','time':3000,'until':1}")))
        .isEqualTo(new LedgerEntry.Unknown(TIME, "held"));
    assertThat(LedgerEntry.parse(bytes("{'kind':'mark','time':3000,'why':1}")).time())
        .isEqualTo(TIME);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'kind':'closed'",
        "'kind':'reached','root':'C'",
        "'kind':'closed','root':'c'",
        "'kind':'adopted'",
        "'kind':'adopted','withheld':[[2,1]]",
        "'kind':'adopted','withheld':[[1,6]]",
        "'kind':'adopted','withheld':[[1,2],[2,3]]",
        "'kind':'adopted','withheld':[[1,2.0]]",
        "'kind':'erased','root':'C','erased':[[1,2]]",
        "'kind':'retired','root':'C','reason':'D','id':'refund-4711'"
      })
  void aMalformedEntryIsRefused(String members) {
    byte[] entry =
        bytes(
            "{'first':1000,'job':'A','last':2000,'lines':5,'seal':'B','time':3000,"
                + members
                + "}");
    assertThatThrownBy(() -> LedgerEntry.parse(entry)).isInstanceOf(FormatException.class);
  }

  @Test
  void theLargestEntryFitsInATile() {
    long most = (1L << 53) - 1;
    JobHead job = new JobHead(CLOSED.name(), TIME, TIME, most, CLOSED.seal(), CLOSED.rootHash());
    List<LineRange> lines =
        LineRange.of(
            LongStream.range(0, LineRange.MOST_IN_AN_ENTRY)
                .map(i -> most - 2 * i)
                .boxed()
                .toList());
    LedgerEntry entry = new LedgerEntry.Erased(TIME, job, lines, job.name(), job.rootHash());
    assertThat(LedgerEntry.parse(entry.toBytes())).isEqualTo(entry);
  }

  @Test
  void aReasonIsCommittedToAsOpensslComputesIt() {
    assertThat(new RemovalReason("Löschantrag 7", "ab".repeat(32)).commitment())
        .isEqualTo("20e81dbc289d41ca45c100fd2f030b0d32fad4fd28f66de65150fa67ddb2adf8");
  }

  private static JobHead head(Optional<String> root) {
    return new JobHead(
        "a".repeat(64),
        Instant.ofEpochMilli(1000),
        Instant.ofEpochSecond(2, 999),
        5,
        "b".repeat(64),
        root);
  }

  private static byte[] bytes(String text) {
    String json = text.replace('\'', '"');
    for (String digit : List.of("a", "b", "c", "d", "e")) {
      json = json.replace('"' + digit.toUpperCase(Locale.ROOT) + '"', '"' + digit.repeat(64) + '"');
    }
    return json.getBytes(UTF_8);
  }
}
