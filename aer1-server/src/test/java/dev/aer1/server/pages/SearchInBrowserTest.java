package dev.aer1.server.pages;

import static dev.aer1.server.pages.Jobs.VARIED;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SearchInBrowserTest extends InABrowser {
  private static String found(String words) throws Exception {
    search(words);
    return browser.text(".position").replace('\n', ' ');
  }

  @Test
  void aCallMatchesIfItHasAllTheWordsInAnyPlaceAndCase() throws Exception {
    open(report(VARIED));

    assertThat(found("refund 4711")).isEqualTo("6");
    assertThat(found("order: 4711 · agent: bot-7")).isEqualTo("6");
    assertThat(found("4711")).as("not in a UUID or in hex").isEqualTo("6 7");
    assertThat(browser.text(".found")).startsWith("2 of 8 calls match “4711”.");
    assertThat(found("0A1B2C3D-4711-4abc-8def-0123456789ab")).isEqualTo("8");
    assertThat(found("DECLINED 89.9")).isEqualTo("6");
    assertThat(found("strasse")).isEqualTo("7");
    assertThat(found("haifa")).as("in JSON that is text").isEqualTo("9");
    assertThat(found("חשבונית")).isEqualTo("5");
    assertThat(found("\"fix the total\"")).isEqualTo("3");
    assertThat(found("\"total the fix\"")).isEmpty();
    assertThat(found("refund 471")).isEmpty();
    assertThat(found("complaint push")).as("with a word of the goal").isEqualTo("4");
    assertThat(found(Jobs.parse(VARIED.lines().toList().get(1)).requiredText("id"))).isEqualTo("2");
    assertThat(browser.errors).isEmpty();
  }

  @Test
  void hitsAreMarkedAlsoDeepInAValueThatIsNotDrawn() throws Exception {
    open(report(VARIED));

    search("refund 4711");
    assertThat(browser.text("summary mark").lines()).containsExactly("refund", "4711", "refund");

    search("lamp STRASSE 4711");
    browser.expandAll();
    assertThat(browser.text("summary .excerpt")).contains("Output › item 401", "order ORD4711");
    assertThat(browser.text("summary mark").lines()).containsExactly("Straße", "LAMP", "4711");
    assertThat(browser.text(".inside mark")).contains("LAMP");
  }

  @Test
  void aPrintNamesItsFilter() throws Exception {
    open(report(VARIED));
    browser.leaveBy("location.hash = 'q=git&outcome=failed'; location.reload()");
    browser.send("Emulation.setEmulatedMedia", "{\"media\":\"print\"}");

    assertThat(browser.text(".position")).isEqualTo("4");
    assertThat(browser.text("main"))
        .contains("1 of 8 calls matches “git” and the outcome “failed”");
  }
}
