package dev.aer1.client.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerSentEventsTest {
  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void joinsTheDataOfEachWholeEventWhateverEndsItsLines(String end) throws IOException {
    String stream = "\ufeffdata: é|data|data:  b||: note|id: 1||database: x|data:c||data: cut|";
    ServerSentEvents events =
        new ServerSentEvents(new ByteArrayInputStream(stream.replace("|", end).getBytes(UTF_8)));

    assertThat(events.next()).isEqualTo("é\n\n b");
    assertThat(events.next()).isEqualTo("c");
    assertThat(events.next()).isNull();
  }
}
