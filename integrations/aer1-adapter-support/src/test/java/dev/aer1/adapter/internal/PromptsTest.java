package dev.aer1.adapter.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonForm;
import dev.aer1.verify.read.PromptDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PromptsTest {
  private final List<String> hashed = new ArrayList<>();
  private final Prompts<String> prompts =
      new Prompts<>(
          text -> {
            hashed.add(text);
            return new MessageJson("user").text(text);
          },
          String::equals);

  @Test
  void givesTheSpecificationsExample() {
    assertThat(JsonForm.RFC_8785.text(prompts.toJson(List.of("Hi"))))
        .isEqualTo("[{\"parts\":[{\"content\":\"Hi\",\"type\":\"text\"}],\"role\":\"user\"}]");
    assertThat(prompts.digest(null, List.of("Hi")))
        .isEqualTo(
            "aer1-prompt-v1:1adcfcd5a3ce0514cc4ee7317861b9e8dc76fe0c02e2393ab5ae5bbb8703b085");
  }

  @Test
  void hashesOnlyTheNewMessagesOfAReloadedHistoryWhoseWindowMoved() {
    prompts.digest("anna", messages(0, 500));
    prompts.digest("bert", messages(1000, 1500));
    hashed.clear();

    prompts.digest("anna", messages(4, 502));

    assertThat(hashed).containsExactly("message 500", "message 501");
  }

  @Test
  void hashesOnlyTheNewMessagesOfAConversationWithoutAnId() {
    prompts.digest(null, messages(0, 500));
    hashed.clear();

    prompts.digest(null, messages(4, 501));

    assertThat(hashed).containsExactly("message 500");
  }

  @Test
  void noEditOfAHistoryChangesWhatItsDigestIs() {
    Random random = new Random(1);
    List<String> history = new ArrayList<>();
    for (int step = 0; step < 500; step++) {
      history.add(random.nextInt(history.size() + 1), "text " + random.nextInt(8));
      if (random.nextInt(3) > 0) {
        history.remove(random.nextInt(history.size()));
      }

      assertThat(prompts.digest("anna", List.copyOf(history)))
          .isEqualTo(PromptDigest.of(prompts.toJson(history)));
    }
  }

  @Test
  void forgetsTheOldestConversationPastItsLimit() {
    List<String> large = List.of("x".repeat(6 << 20));
    List.of("anna", "bert", "cleo").forEach(name -> prompts.digest(name, large));
    hashed.clear();

    prompts.digest("cleo", large);
    assertThat(hashed.size()).isZero();
    prompts.digest("anna", large);
    assertThat(hashed.size()).isOne();
  }

  private static List<String> messages(int from, int to) {
    return IntStream.range(from, to).mapToObj(i -> "message " + i).toList();
  }
}
