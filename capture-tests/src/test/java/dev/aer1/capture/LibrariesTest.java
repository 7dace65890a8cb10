package dev.aer1.capture;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.gson.JsonParser;
import com.google.protobuf.ByteString;
import com.google.protobuf.BytesValue;
import com.google.protobuf.Field;
import com.google.protobuf.StringValue;
import com.google.protobuf.Struct;
import com.google.protobuf.Timestamp;
import com.google.protobuf.Type;
import com.google.protobuf.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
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
}
