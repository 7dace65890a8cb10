package dev.aer1.journal;

import static dev.aer1.journal.Fixture.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.proxy.Argument;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Receipt;
import java.lang.reflect.Parameter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Proxies code that is compiled as users compile theirs. */
class ProxyNamesTest {
  private static final String SOURCE =
      """
      import java.util.*;
      public class Users {
        public interface Login<T> {
          void login(long tenant, String user, T password, List<String> roles, Map<String, String> more);
        }
        public static class Real implements Login<String> {
          public void login(
              long tenant, String user, String password, List<String> roles, Map<String, String> more) {}
        }
        public static Object plain() { return new Real(); }
        public static Object subclass() { return new Real() {}; }
        public static Object lambda() { return (Login<String>) (a, b, c, d, e) -> {}; }
        public static Object stub() {
          return new Login<String>() {
            public void login(long l, String s, String s1, List<String> arg3, Map<String, String> map) {}
          };
        }
      }
      """;
  private static final String NAMED =
      "{'more':{'app':'x','token':'[REDACTED]'},'password':'[REDACTED]','roles':['admin'],'tenant':7,'user':'bo'}";
  private static final String NAMELESS =
      "{'arg0':7,'arg1':null,'arg2':null,'arg3':null,'arg4':{'app':'x','token':'[REDACTED]'}}";

  @TempDir Path folder;
  private final List<Receipt> receipts = new ArrayList<>();

  @Test
  void namesComeFromTheDebugInformationThatBuildToolsWriteByDefault() throws Exception {
    compile("-g");

    assertThat(inputsOf("plain")).isEqualTo(NAMED);
    assertThat(inputsOf("subclass")).isEqualTo(NAMED);
  }

  @Test
  void textUnderAMissingOrMadeUpNameIsOnlyCommittedTo() throws Exception {
    compile("-g");

    assertThat(inputsOf("stub"))
        .isEqualTo("{'arg3':null,'l':7,'map':{'app':'x','token':'[REDACTED]'},'s':null,'s1':null}");
    assertThat(inputsOf("lambda")).isEqualTo(NAMELESS);
    assertThat(at(receipts.get(1), "capture", "/inputs/arg2")).contains("withheld", "commitment");
  }

  interface Lock {
    void open(int door, int pin);
  }

  @Test
  void aNumberWithoutANameIsOnlyCommittedToIfItCouldBeAPin() throws Exception {
    Parameter parameter = Lock.class.getMethods()[0].getParameters()[1];

    assertThat(Argument.foundAs("arg1", parameter).recorded(471)).isInstanceOf(Withheld.class);
    assertThat(Argument.foundAs("arg1", parameter).recorded(12)).isEqualTo(12);
    assertThat(Argument.foundAs("amount", parameter).recorded(4711)).isEqualTo(4711);
  }

  @Test
  void codeWithoutDebugInformationHasNoNames() throws Exception {
    compile("-g:none");

    assertThat(inputsOf("plain")).isEqualTo(NAMELESS);
  }

  @Test
  void theInterfacesOwnNamesComeFirst() throws Exception {
    compile("-parameters");

    assertThat(inputsOf("stub")).isEqualTo(NAMED);
  }

  private void compile(String option) throws Exception {
    String file = Files.writeString(folder.resolve("Users.java"), SOURCE).toString();
    assertThat(
            ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(System.out, System.err, "-proc:none", option, file))
        .isZero();
  }

  private String inputsOf(String factory) throws Exception {
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      Class<?> login = loader.loadClass("Users$Login");
      Object proxy = proxy(login, loader.loadClass("Users").getMethod(factory).invoke(null));
      login.getMethods()[0].invoke(
          proxy, 7L, "bo", "hunter2", List.of("admin"), Map.of("app", "x", "token", "t0ps3cret"));
    }
    return at(receipts.get(receipts.size() - 1), "inputs").replace('"', '\'');
  }

  private <T> T proxy(Class<T> type, Object target) {
    Journal journal = new Fixture(JournalStore.memory()).journal();
    return ReceiptingToolWrapper.withoutJob(journal, receipts::add).proxy(type, type.cast(target));
  }
}
