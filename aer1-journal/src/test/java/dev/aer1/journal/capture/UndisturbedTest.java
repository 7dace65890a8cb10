package dev.aer1.journal.capture;

import static dev.aer1.journal.capture.Recorded.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.aer1.journal.Keep;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each class here counts the calls of its methods, and no test leaves a count. */
class UndisturbedTest {
  private final AtomicInteger calls = new AtomicInteger();

  @AfterEach
  void noneOfTheApplicationsCodeRan() {
    assertThat(calls).hasValue(0);
  }

  private <T> T counted(T value) {
    calls.incrementAndGet();
    return value;
  }

  private static Recorded recorded(Object value) {
    assertThat(Recorded.of(value, Keep.NOTHING).summary()).containsExactly("/inputs withheld");
    return Recorded.of(value);
  }

  public final class Response {
    private int n;
    private String body = "hello";

    public int getNextId() {
      return counted(++n);
    }

    public String getBody() {
      String once = body;
      body = null;
      return counted(once);
    }
  }

  @Test
  void aPropertyIsReadFromItsFieldAndAComputedOneIsNamed() {
    Recorded recorded = recorded(new Response());

    assertThat(recorded.text()).isEqualTo("{'body':'hello'}");
    assertThat(recorded.marks())
        .isEqualTo(
            json(
                "{'/inputs':{'as':['incomplete'],'omitted':['n','nextId'],'type':'%s'}}"
                    .formatted(Response.class.getName())));
  }

  public static final class Mail {
    public final int size = 3;
    private final String to = "bo";
    private final boolean urgent = true;
    private final String mSubject = "hi";
    private final List<String> tags = List.of("a");

    public String to() {
      return to;
    }

    public boolean isUrgent() {
      return urgent;
    }

    public String getSubject() {
      return mSubject;
    }

    public List<String> getTags() {
      return List.copyOf(tags);
    }
  }

  @Test
  void accessorsOfEveryStyleCount() {
    Recorded recorded = recorded(new Mail());

    assertThat(recorded.text())
        .isEqualTo("{'size':3,'subject':'hi','tags':['a'],'to':'bo','urgent':true}");
    assertThat(recorded.summary()).isEmpty();
  }

  public record Key(int id, boolean isNew, AtomicInteger calls) implements Comparable<Key> {
    @Override
    public int id() {
      return calls.incrementAndGet();
    }

    @Override
    public int hashCode() {
      return calls.incrementAndGet();
    }

    @Override
    public boolean equals(Object other) {
      return calls.incrementAndGet() > 0;
    }

    @Override
    public int compareTo(Key other) {
      return calls.incrementAndGet();
    }

    @Override
    public String toString() {
      return "call " + calls.incrementAndGet();
    }
  }

  @Test
  @SuppressWarnings("IdentityHashMapUsage") // Its keys are meant to be told by identity.
  void aRecordsOverridesDoNotRunEvenAsAMapsKey() {
    Key key = new Key(7, true, calls);
    List<Object> maps =
        List.of(
            new HashMap<>(Map.of(key, 1)),
            new TreeMap<>(Map.of(key, 1)),
            new IdentityHashMap<>(Map.of(key, 1)));
    calls.set(0);

    for (Object map : maps) {
      Recorded recorded = recorded(map);

      assertThat(recorded.text()).isEqualTo("[[{'calls':0,'id':7,'isNew':true},1]]");
      assertThat(recorded.summary()).containsExactly("/inputs pairs");
    }
  }

  private final class Fetching extends AbstractList<String> {
    @Override
    public String get(int index) {
      return counted("row");
    }

    @Override
    public int size() {
      return counted(1);
    }
  }

  private final class Loading extends ArrayList<String> {
    @Override
    public Iterator<String> iterator() {
      return counted(super.iterator());
    }
  }

  @Test
  void aCollectionThatMayComputeItsItemsIsNotIteratedEvenBehindAWrapper() {
    Map<String, String> map =
        new AbstractMap<>() {
          @Override
          public Set<Entry<String, String>> entrySet() {
            return counted(Set.of());
          }
        };
    Iterable<String> lambda = () -> counted(Collections.emptyIterator());

    for (Object lazy :
        List.of(
            new Fetching(),
            new Loading(),
            map,
            lambda,
            Collections.unmodifiableList(new Fetching()),
            Collections.synchronizedList(Collections.unmodifiableList(new Loading())),
            Collections.checkedMap(map, String.class, String.class))) {
      assertThat(recorded(lazy).summary()).containsExactly("/inputs stream");
    }
  }

  private static final class Tags extends LinkedHashSet<String> {}

  private record Forwarding(List<String> items) implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return items.iterator();
    }
  }

  @Test
  void aCollectionThatHoldsItsItemsIsRead() {
    Tags tags = new Tags();
    tags.add("a");
    Set<String> ofMap = Collections.newSetFromMap(new HashMap<>());
    ofMap.add("a");

    for (Object plain :
        List.of(
            tags,
            ofMap,
            Collections.unmodifiableSet(tags),
            Collections.unmodifiableList(List.of("a")),
            Collections.synchronizedList(new ArrayList<>(tags)),
            Collections.unmodifiableMap(new LinkedHashMap<>(Map.of("a", 1))).keySet(),
            Arrays.asList("a", "b").subList(0, 1),
            Map.of(1, "a").values(),
            Optional.of(new AtomicReference<>(new String[] {"a"})))) {
      assertThat(recorded(plain).text()).as(plain.getClass().getName()).isEqualTo("['a']");
    }
    assertThat(recorded(new Forwarding(List.of("a"))).text()).isEqualTo("{'items':['a']}");
  }

  @Test
  void suppliersProxiesAndTextsOfTheApplicationAreNotAsked() {
    Supplier<String> supplier = () -> counted("x");
    Object proxy =
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {CharSequence.class},
            (self, method, arguments) -> counted(null));

    Recorded recorded = recorded(List.of(Optional.of(supplier), proxy, 1));

    assertThat(recorded.text()).isEqualTo("[null,null,1]");
    assertThat(recorded.summary())
        .containsExactly("/inputs/0 unserializable", "/inputs/1 unserializable");
  }

  private class Chatty extends RuntimeException {
    Chatty(Throwable cause) {
      super("given", cause);
    }

    @Override
    public String getMessage() {
      return counted("computed");
    }

    @Override
    public synchronized Throwable getCause() {
      return counted(null);
    }
  }

  @Test
  void anExceptionHasItsCausesAndItsOverridesDoNotRun() {
    Throwable chatty = new Chatty(new IOException("disk")) {};

    Recorded recorded = recorded(new IllegalStateException("outer", chatty));

    assertThat(recorded.text())
        .isEqualTo(
            "{'cause':{'cause':{'message':'disk','type':'java.io.IOException'},'message':'given','type':'%s'},'message':'outer','type':'java.lang.IllegalStateException'}",
            chatty.getClass().getName());
    assertThat(recorded.summary()).containsExactly("/inputs/cause incomplete");
  }

  @Test
  void aClosedClassGivesWhatItsAccessorsOnlyReturn() {
    Recorded recorded = recorded(new StackTraceElement("Shop", "sell", "Shop.java", 7));

    assertThat(recorded.text()).contains("'className':'Shop'", "'lineNumber':7");
    assertThat(recorded.everything()).containsPattern("omitted[^]]*nativeMethod");
  }

  record Shaped(
      @JsonIgnoreProperties("x") List<List<String>> lists,
      @JsonIgnoreProperties("x") Map<Key, String> byKey,
      @JsonIgnoreProperties("x") List<Integer> endless,
      int kept) {}

  record Rows(@JsonValue List<String> rows) {}

  @Test
  void anAnnotationDoesNotLetJacksonRunOrExhaustAContainer() {
    Map<Key, String> byKey = Map.of(new Key(1, true, calls), "v");
    Shaped shaped =
        new Shaped(List.of(new Fetching()), byKey, Collections.nCopies(Integer.MAX_VALUE, 1), 1);

    Recorded recorded = recorded(shaped);

    assertThat(recorded.text()).isEqualTo("{'byKey':null,'endless':null,'kept':1,'lists':[null]}");
    assertThat(recorded.summary())
        .containsExactlyInAnyOrder(
            "/inputs/byKey unserializable", "/inputs/endless oversize", "/inputs/lists/0 stream");
    assertThat(recorded(new Rows(new Fetching())).summary()).containsExactly("/inputs stream");
  }

  @JsonInclude(JsonInclude.Include.NON_DEFAULT)
  public static final class Numbered {
    private static final AtomicInteger NEXT = new AtomicInteger();

    public final int id = NEXT.incrementAndGet();
    public final int tries = 0;
  }

  @Test
  void noInstanceIsMadeToLearnTheDefaults() {
    assertThat(recorded(new Numbered()).text()).isEqualTo("{'id':1}");
    assertThat(new Numbered().id).isEqualTo(2);
  }

  public static final class Report {
    private final AtomicReference<Object> total = new AtomicReference<>();
    private final List<String> items = List.of("a");
    private final int xOffset = 1;
    private String text;

    public String getText() {
      if (text == null) {
        text = "ready";
      }
      return text;
    }

    public Object getTotal() {
      if (total.get() == null) {
        total.set(7);
      }
      return total.get();
    }

    public List<String> getLines() {
      return Collections.unmodifiableList(items);
    }

    public int getxOffset() {
      return xOffset;
    }
  }

  @Test
  void whatALazyGetterHasNotYetFilledIsMarkedUnloaded() {
    Report report = new Report();

    assertThat(recorded(report).summary())
        .containsExactly("/inputs/text unloaded", "/inputs/total unloaded");
    assertThat(report.getText() + report.getTotal()).isEqualTo("ready7");
    assertThat(recorded(report).text())
        .isEqualTo("{'lines':['a'],'text':'ready','total':7,'xOffset':1}");
  }
}
