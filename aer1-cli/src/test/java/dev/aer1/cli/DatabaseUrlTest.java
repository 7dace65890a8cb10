package dev.aer1.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.cli.options.DatabaseUrl;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseUrlTest extends OnADesk {
  @Test
  void readsBothFormsAsTheirOwnToolsDo() {
    DatabaseUrl libpq =
        new DatabaseUrl("postgres://me:a+b%2F@:c@[::1]:5433,db.example/jobs?sslmode=require\n");
    DatabaseUrl jdbc =
        new DatabaseUrl("jdbc:postgresql://db.example/jobs?user=me@site&password=a+b@%26");

    assertThat(libpq.address()).isEqualTo("jdbc:postgresql://[::1]:5433,db.example/jobs");
    assertThat(libpq.properties())
        .isEqualTo(Map.of("user", "me", "password", "a+b/@:c", "sslmode", "require"));
    assertThat(jdbc.address()).isEqualTo("jdbc:postgresql://db.example/jobs");
    assertThat(jdbc.properties()).isEqualTo(Map.of("user", "me@site", "password", "a b@&"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgresql://me:hunter2@db.example",
        "postgresql://me:1/hunter2@db.example/jobs",
        "postgresql://me:1/hunter2?a=b@db.example/jobs",
        "postgresql://me:%hunter2@db.example/jobs",
        "jdbc:postgresql://db.example/jobs&password=hunter2",
        "jdbc:postgresql://db.example/jobs?user=me?password=hunter2",
        "jdbc:postgresql://db.example/jobs?password=a&hunter2",
        "mysql://me:hunter2@db.example/jobs",
        "host=db.example password=hunter2"
      })
  void refusesAUrlInWhichThePasswordCouldPassForAnotherPart(String url) {
    assertThatThrownBy(() -> new DatabaseUrl(url))
        .hasMessageContaining("is not like")
        .hasMessageNotContaining("unter2")
        .hasNoCause();
  }

  @ParameterizedTest
  @ValueSource(strings = {"--databse", "--dir", "--label", "--open"})
  void hidesAUrlThatWasGivenToAnotherOption(String option) {
    String message =
        Desk.refusal(desk.run("list", option, "postgresql://me:my hunter2@127.0.0.1/jobs"), 2);

    assertThat(message).doesNotContain("hunter2");
  }

  @Test
  void refusesToChooseBetweenAFolderAndADatabase() {
    assertThat(Desk.refusal(desk.run("list", "--dir", "a", "--database", "b"), 2))
        .contains("not both");
    desk.environment.put("AER1_DATABASE", "b");
    assertThat(Desk.refusal(desk.run("list"), 2)).contains("AER1_DIR", "AER1_DATABASE");
  }
}
