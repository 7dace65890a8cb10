package dev.aer1.client.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EnvironmentProxiesTest {
  @ParameterizedTest
  @CsvSource({
    "https://a.example,        '',                      secure",
    "http://a.example,         '',                      plain",
    "socket://a.example:5432,  '',                      direct",
    "http://localhost:8080,    '',                      direct",
    "http://127.0.0.2,         '',                      direct",
    "http://[::1]:8080,        '',                      direct",
    "https://a.example,        *,                       direct",
    "https://a.example,        'b.example, A.EXAMPLE',  direct",
    "https://x.a.example,      .a.example,              direct",
    "https://x.a.example,      *.a.example,             direct",
    "https://xa.example,       a.example,               secure",
    "https://a.example,        a.example:443,           direct",
    "https://a.example,        a.example:8443,          secure",
    "https://192.0.2.7,        192.0.2.0/29,            direct",
    "https://192.0.2.8,        192.0.2.0/29,            secure",
    "https://[2001:db8::1],    2001:db8::/32,           direct"
  })
  void theSchemeAndTheExemptionsChooseTheProxy(URI uri, String exempt, String expected) {
    Map<String, String> variables =
        Map.of(
            "http_proxy", "plain:3128",
            "HTTP_PROXY", "outranked:3128",
            "HTTPS_PROXY", "http://secure:3128/",
            "no_proxy", exempt);

    assertThat(choice(variables, ProxySelector.of(null), uri)).isEqualTo(expected);
  }

  @Test
  void theJvmsOwnProxyComesFirst() {
    ProxySelector jvm = ProxySelector.of(InetSocketAddress.createUnresolved("jvm", 3128));

    assertThat(choice(Map.of("https_proxy", "other:3128"), jvm, URI.create("https://a.example")))
        .isEqualTo("jvm");
  }

  private static String choice(Map<String, String> variables, ProxySelector jvm, URI uri) {
    Proxy proxy =
        new EnvironmentProxies(name -> Optional.ofNullable(variables.get(name)), jvm)
            .select(uri)
            .get(0);
    return proxy.address() instanceof InetSocketAddress at ? at.getHostString() : "direct";
  }
}
