package dev.aer1.capture;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.util.RawValue;
import com.google.common.base.Suppliers;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashBiMap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.protobuf.ByteString;
import com.google.protobuf.BytesValue;
import com.google.protobuf.Field;
import com.google.protobuf.StringValue;
import com.google.protobuf.Struct;
import com.google.protobuf.Timestamp;
import com.google.protobuf.Type;
import com.google.protobuf.Value;
import com.sun.net.httpserver.HttpServer;
import java.beans.Transient;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.DoubleStream;
import javax.xml.namespace.QName;
import kotlin.collections.ArraysKt;
import kotlin.collections.CollectionsKt;
import org.aopalliance.intercept.MethodInterceptor;
import org.json.JSONObject;
import org.junit.jupiter.api.Test;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.data.domain.PageImpl;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Sort;
import org.springframework.util.LinkedCaseInsensitiveMap;
import org.springframework.util.LinkedMultiValueMap;
import tools.jackson.databind.json.JsonMapper;

class LibrariesTest {
  @Test
  void aProtobufMessageIsItsFields() {
    Recording recording =
        Recording.of(
            List.of(
                Timestamp.newBuilder().setSeconds(5).setNanos(6).build(),
                StringValue.of("a"),
                Type.newBuilder()
                    .addFields(Field.newBuilder().setKind(Field.Kind.TYPE_BOOL).setTypeUrl("u"))
                    .build(),
                Struct.newBuilder()
                    .putFields("k", Value.newBuilder().setBoolValue(true).build())
                    .build(),
                BytesValue.of(ByteString.copyFromUtf8("b"))));

    assertThat(recording.outputs())
        .isEqualTo(
            "[{'nanos':6,'seconds':5},{'value':'a'},{'fields':[{'kind':'TYPE_BOOL','typeUrl':'u'}]},{'fields':{'k':{'boolValue':true}}},{'value':null}]");
    assertThat(recording.marks()).containsExactly("/outputs/4/value binary");
  }

  @Test
  void aKotlinClassIsItsPropertiesAndALazyOneStaysLazy() {
    Account account = new Account("bo", "hunter2");

    Recording recording = Recording.of(account);

    assertThat(recording.outputs())
        .isEqualTo(
            "{'computed':0,'items':[{'gift':true,'sku':'a1','tags':[]}],'name':'bo','password':'[REDACTED]','report':null}");
    assertThat(recording.marks())
        .containsExactly("/outputs/password redacted", "/outputs/report unloaded");
    assertThat(account.getReport()).isEqualTo("report 1");
    assertThat(Recording.of(account).outputs()).contains("'report':'report 1'");
    assertThat(Recording.of(new Declined("no")).outputs())
        .isEqualTo("{'message':'no','type':'dev.aer1.capture.Declined'}");
  }

  @Test
  void aSpringDataPageHasItsContentAndItsPlace() {
    Recording page =
        Recording.of(new PageImpl<>(List.of("a", "b"), PageRequest.of(1, 2, Sort.by("name")), 9));

    assertThat(page.outputs())
        .contains(
            "'content':['a','b']",
            "'pageNumber':1",
            "'pageSize':2",
            "'totalElements':9",
            "'property':'name'");
    assertThat(page.marks()).contains("/outputs incomplete");
  }

  @Test
  void containersOfLibrariesAreTheirContent() {
    Map<String, Object> row = new LinkedCaseInsensitiveMap<>();
    row.put("a", List.of(1));

    for (Object map :
        List.of(
            row,
            new LinkedMultiValueMap<>(Map.of("a", List.of(1))),
            ImmutableMap.of("a", ImmutableList.of(1)),
            Collections.unmodifiableMap(ImmutableMap.of("a", ImmutableList.of(1))))) {
      assertThat(Recording.of(map).outputs()).isEqualTo("{'a':[1]}");
    }
  }

  @Test
  void treesOfEveryLibraryAreTheirContent() throws IOException {
    String json = "{\"b\":[1.5,null,true],\"a\":\"x\"}";

    for (Object tree :
        List.of(
            new ObjectMapper().readTree(json),
            JsonMapper.shared().readTree(json),
            JsonParser.parseString(json),
            new JSONObject(json))) {
      assertThat(Recording.of(tree).outputs()).isEqualTo("{'a':'x','b':[1.5,null,true]}");
    }
  }

  @Test
  void lazyViewsAndAdvisedProxiesAreMarkedAndNotRun() {
    AtomicInteger calls = new AtomicInteger();
    ProxyFactory proxies = new ProxyFactory(new Shop());
    proxies.addAdvice((MethodInterceptor) invocation -> calls.incrementAndGet());
    List<Object> values = new ArrayList<>();
    values.add(Lists.transform(List.of(1), item -> calls.incrementAndGet()));
    values.add(Suppliers.memoize(calls::incrementAndGet));
    values.add(proxies.getProxy());

    assertThat(Recording.of(values).marks())
        .containsExactly(
            "/outputs/0 stream", "/outputs/1 unserializable", "/outputs/2 unserializable");
    assertThat(calls).hasValue(0);
  }

  @Test
  void collectionsAndViewsThatHoldTheirContentAreRead() {
    for (Object list :
        List.of(
            Ints.asList(1),
            HashMultiset.create(List.of(1)),
            Lists.reverse(new ArrayList<>(List.of(1))),
            Sets.difference(Set.of(1, 2), Set.of(2)),
            ArraysKt.asList(new int[] {1}),
            CollectionsKt.asReversed(List.of(1)))) {
      assertThat(Recording.of(list).outputs()).as(list.getClass().getName()).isEqualTo("[1]");
    }
    for (Object map :
        List.of(
            ArrayListMultimap.create(ImmutableMultimap.of("a", 1)),
            HashBiMap.create(Map.of("a", List.of(1))))) {
      assertThat(Recording.of(map).outputs()).isEqualTo("{'a':[1]}");
    }
  }

  @Test
  void aViewThatWouldRunTheApplicationsCodeIsMarked() {
    record Sku(String code) {}
    for (Object view :
        List.of(
            Lists.partition(Lists.transform(List.of(1), item -> item + 1), 1),
            Sets.union(Set.of(new Sku("a")), Set.of(new Sku("b"))))) {
      assertThat(Recording.of(view).marks()).containsExactly("/outputs stream");
    }
  }

  @Test
  void aBadNodeOfATreeCostsOnlyItself() {
    JsonObject gson = new JsonObject();
    gson.addProperty("a", 1);
    gson.add("self", gson);
    JSONObject orgJson = new JSONObject().put("a", 1);
    orgJson.put("self", orgJson);

    for (Object tree : List.of(gson, orgJson)) {
      assertThat(Recording.of(tree).outputs()).isEqualTo("{'a':1,'self':null}");
    }
  }

  @Test
  void rawJsonAndTheJdksSmallValuesAreTheirContent() {
    List<Object> values =
        List.of(
            new ObjectMapper().createArrayNode().addRawValue(new RawValue("[1]")),
            new QName("a"),
            FileTime.fromMillis(0),
            DoubleStream.of(1, 2).summaryStatistics());

    assertThat(Recording.of(values).outputs())
        .isEqualTo(
            "[[[1]],'a','1970-01-01T00:00:00Z',{'average':1.5,'count':2,'max':2,'min':1,'sum':3}]");
  }

  @Test
  void anHttpResponseHasItsStatusAndItsBodyIsNotConsumed() throws Exception {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.getResponseHeaders().add("Set-Cookie", "sid=hunter2hunter2");
          exchange.sendResponseHeaders(201, 1);
          exchange.getResponseBody().write('a');
          exchange.close();
        });
    server.start();
    try {
      InetSocketAddress address = server.getAddress();
      URI uri =
          new URI(
              "http",
              null,
              address.getAddress().getHostAddress(),
              address.getPort(),
              "/",
              null,
              null);
      HttpResponse<InputStream> response =
          HttpClient.newHttpClient()
              .send(HttpRequest.newBuilder(uri).build(), BodyHandlers.ofInputStream());

      Recording recording = Recording.of(response);

      assertThat(recording.outputs()).contains("'statusCode':201").doesNotContain("hunter2");
      assertThat(recording.marks()).contains("/outputs/body stream");
      assertThat(response.body()).hasContent("a");
    } finally {
      server.stop(0);
    }
  }

  public static final class Letter {
    public final String to = "bo";
    private final String draft = "private";

    @Transient
    public String getDraft() {
      return draft;
    }
  }

  @Test
  void aTransientPropertyOfAJavaBeanStaysOut() {
    assertThat(Recording.of(new Letter()))
        .isEqualTo(new Recording("{'to':'bo'}", List.of("/outputs incomplete")));
  }
}
