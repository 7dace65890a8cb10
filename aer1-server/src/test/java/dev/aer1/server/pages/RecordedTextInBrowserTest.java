package dev.aer1.server.pages;

import static dev.aer1.server.pages.Jobs.VARIED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Approver;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.model.Receipt;
import dev.aer1.model.display.CallSummary;
import dev.aer1.server.html.RecordedHtml;
import dev.aer1.verify.read.Call;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecordedTextInBrowserTest extends InABrowser {
  /** Sorts the characters of each line of the open call's output by where they are drawn. */
  private static final String AS_DRAWN =
      """
      { const lines = new Map();
        const texts = document.createTreeWalker(document.querySelector(%s), NodeFilter.SHOW_TEXT);
        for (let node; (node = texts.nextNode());) {
          for (let i = 0; i < node.length; i++) {
            const range = new Range();
            range.setStart(node, i);
            range.setEnd(node, i + 1);
            const { x, top, bottom } = range.getBoundingClientRect();
            const line = [...lines.keys()].find((y) => top < y && y < bottom) ?? (top + bottom) / 2;
            if (node.data[i] !== "\\n") lines.set(line, [...(lines.get(line) ?? []), [x, node.data[i]]]);
          }
        }
        [...lines.values()].map((line) => line.sort(([a], [b]) => a - b).map(([, c]) => c).join("")).join("\\n") }
      """;

  private static final String OUTPUT = "[open] .exchange section:nth-child(2) .value";

  private void openOutput(String output) throws Exception {
    open(report(Jobs.record("Read", job -> Jobs.read(job, "read", 1, output))));
    browser.click(".call:nth-child(3) summary");
    Browser.await("the output", () -> browser.count(OUTPUT) == 1);
  }

  @Test
  void anApprovalIsShownAsTheSignersWord() throws Exception {
    Approver desk = call -> call.approve("<b>desk</b>", "refunds-v3").withNameInClear();
    open(
        report(
            Jobs.record(
                "Refund",
                job ->
                    ReceiptingToolWrapper.of(job)
                        .approver(desk)
                        .call(Tool.of("refund"), 1, () -> 2))));
    browser.click(".call:nth-child(3) summary");

    awaitText("[open] .facts", "Approved by <b>desk</b>");
    awaitText("[open] .facts", "This is the signer's word");
  }

  private static String reversed(String words) {
    return new StringBuilder(words).reverse().toString();
  }

  @Test
  void sumsAndAmountsKeepTheirOrderBesideRightToLeftText() throws Exception {
    openOutput(Jobs.HEBREW + "\nfrom אבי 100 - 1 to דן 200\n{\"שם\":\"דן\",\"n\":-1}\n١٠ - ٣ = ٧");

    assertThat(browser.eval(AS_DRAWN, OUTPUT).lines())
        .containsExactly(
            reversed("חשבונית מס"),
            "10 - 3 = 7",
            "-15.00 EUR",
            reversed(", תודה.") + "-2.50 EUR" + reversed("היתרה היא "),
            "from " + reversed("אבי") + " 100 - 1 to " + reversed("דן") + " 200",
            "{\"" + reversed("שם") + "\":\"" + reversed("דן") + "\",\"n\":-1}",
            "١٠ - ٣ = ٧");
  }

  @Test
  void aPageWithoutItsScriptKeepsThemInOrderToo() throws Exception {
    browser.send("Emulation.setScriptExecutionDisabled", "{\"value\":true}");
    open(report(Jobs.record("סך 10 - 3 = 7\u200f", job -> Jobs.read(job, "read", 1, 2))));

    assertThat(browser.eval(AS_DRAWN, ".plain h1"))
        .isEqualTo(reversed("סך") + " 10 - 3 = 7⟨U+200F⟩");
  }

  @Test
  void everyInvisibleCharacterIsSpeltOutAsJavaSpellsIt() throws Exception {
    int[] invisible = {
      0x200f, 0x61c, 0x200e, 0xad, 0x2028, 0x2029, 0x202e, 0x2066, 0x200b, 0x200c, 0x200d, 0x2060,
      0xfeff, 0xa0, 0x200a, 0x34f, 0x3164, 0x2800, 0xfe0f, 0x180e, 0xd, 0x85, 0xe0041, 0xe0100
    };
    StringBuilder recorded = new StringBuilder();
    StringBuilder spelt = new StringBuilder();
    for (int point : invisible) {
      recorded.append('a').appendCodePoint(point);
      spelt.append(String.format("a⟨U+%04X⟩", point));
    }
    String shaping = " می\u200cخواهم ❤\ufe0f 👩\u200d💻";
    openOutput(recorded + shaping);

    assertThat(browser.text(OUTPUT))
        .isEqualTo(spelt + shaping)
        .isEqualTo(RecordedHtml.spelt(recorded + shaping));
  }

  @Test
  void aRowSaysWhatWasDoneAndWhyItFailedAlsoInPrint() throws Exception {
    browser.send("Emulation.setEmulatedMedia", "{\"media\":\"print\"}");
    open(report(VARIED));

    List<String> done = browser.text(".done").lines().toList();
    assertThat(done)
        .startsWith("git status --short", "git commit -m 'Fix the total'", "git push")
        .contains(
            "amount: 89.90 · currency: EUR · order: 4711 · agent: bot-7 · channel: chat · reason: arrived damaged");
    assertThat(browser.text(".why").lines())
        .containsExactly("exit code 128: fatal: no upstream", "refund failed: card declined");

    List<Call> calls =
        VARIED.lines().map(line -> Call.of(Receipt.of(Jobs.parse(line)))).toList().subList(1, 9);
    assertThat(calls)
        .map(call -> RecordedHtml.spelt(CallSummary.inputs(call.inputs().orElseThrow())))
        .isEqualTo(done);
    assertThat(calls)
        .filteredOn(call -> call.error().isPresent())
        .map(call -> CallSummary.failure(call.error().get(), call.outputs().orElse(null)))
        .isEqualTo(browser.text(".why").lines().toList());
  }
}
