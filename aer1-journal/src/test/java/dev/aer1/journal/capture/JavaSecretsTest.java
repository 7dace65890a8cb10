package dev.aer1.journal.capture;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonIgnoreType;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import java.io.File;
import java.util.List;
import org.junit.jupiter.api.Test;

class JavaSecretsTest {
  record Password(String value) {}

  record ApiKey(@JsonValue String text) {}

  record Pin(int digits) {}

  record AccessToken(String value, long expiresIn) {}

  record Sku(String value) {}

  @Test
  void aTypesNameTellsWhatItHolds() {
    Recorded recorded =
        Recorded.of(
            List.of(
                new Password("pw1"),
                new ApiKey("pw2"),
                new Pin(4711),
                new AccessToken("pw3x9", 60),
                new Sku("a1")));

    assertThat(recorded.text())
        .isEqualTo(
            "[{'value':'[REDACTED]'},'[REDACTED]',{'digits':'[REDACTED]'},{'expiresIn':60,'value':'[REDACTED]'},{'value':'a1'}]");
    recorded.assertCommits("/inputs/0/value", "json", "\"pw1\"");
  }

  @Test
  void aPasswordInAUrlIsHiddenWhenAFileHasCollapsedItsSlashes() {
    Recorded recorded = Recorded.of(new File("https://bo:hunter2@example.org/a.txt"));

    assertThat(recorded.text()).contains("bo:[REDACTED]@example.org").doesNotContain("hunter2");
  }

  record Sensitive<T>(T it) {
    @Override
    public String toString() {
      return "Sensitive[****]";
    }
  }

  record Opaque(String it) {
    @Override
    public String toString() {
      return "Opaque";
    }
  }

  record Login(String user, String word, int tries) {
    @Override
    public String toString() {
      return user + ":" + word.substring(0, 1) + "***";
    }
  }

  public static final class Account {
    private final String number = "pw1pw1pw1";

    public String getNumber() {
      return "…" + number.substring(7);
    }
  }

  @Test
  void whatAClassMasksStaysMasked() {
    Recorded recorded =
        Recorded.of(
            List.of(
                new Sensitive<>(List.of("pw1")),
                new Opaque("pw1"),
                new Login("bo", "pw1", 2),
                new Account()));

    assertThat(recorded.text())
        .isEqualTo(
            "[{'it':'[REDACTED]'},{'it':'[REDACTED]'},{'tries':2,'user':'bo','word':'[REDACTED]'},{'number':'[REDACTED]'}]");
  }

  public static class Session {
    public final String user = "bo";
    private final transient String proof = "pw1";

    @SuppressWarnings("UnusedVariable")
    private final String seed = "pw2";

    public String getProof() {
      return proof;
    }
  }

  public static final class Annotated extends Session {
    private final String note = "pw3";

    @JsonIgnore
    public String note() {
      return note;
    }
  }

  @Test
  void whatIsTransientIgnoredOrWithoutAccessorIsOnlyNamed() {
    Recorded recorded = Recorded.of(List.of(new Session(), new Annotated()));

    assertThat(recorded.text()).isEqualTo("[{'user':'bo'},{'user':'bo'}]");
    assertThat(recorded.everything())
        .contains("[\"proof\",\"seed\"]", "[\"note\",\"proof\",\"seed\"]");
  }

  interface Noted {
    @JsonIgnore
    String note();
  }

  @JsonIgnoreType
  record Internals(String text) {}

  public static final class Customer implements Noted {
    public final Object internals = new Internals("pw1");
    private final String note = "pw1";

    @Override
    public String note() {
      return note;
    }
  }

  @JsonIgnoreProperties("query")
  public static final class Refused extends RuntimeException {
    public final String query = "pw1";

    @Override
    public String getMessage() {
      return "refused";
    }
  }

  public static final class Described {
    private final String recovery = "pw1";
    private final List<String> codes = List.of("pw1");
    private final String phone = "pw1";

    public boolean isRecovery() {
      return !recovery.isEmpty();
    }

    public int getCodes() {
      return codes.size();
    }

    public String getPhone() {
      return phone.replaceAll("\\w", "-");
    }
  }

  public static final class Sealed {
    @JsonProperty String it = "pw1";

    @Override
    public String toString() {
      return "***";
    }
  }

  @Test
  void whatASupertypeIgnoresOrAnAccessorOnlyDescribesIsMarkedAndStaysOut() {
    for (Object value : List.of(new Customer(), new Refused(), new Described(), new Sealed())) {
      Recorded recorded = Recorded.of(value);

      assertThat(recorded.everything()).doesNotContain("pw1");
      assertThat(recorded.summary()).isNotEmpty();
    }
  }
}
