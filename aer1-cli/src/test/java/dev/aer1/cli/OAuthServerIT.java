package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.testing.Npm;
import dev.aer1.testing.Programs;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.HttpServletStreamableServerTransportProvider;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The SDK's client, and its server behind a mock of an authorization server. */
class OAuthServerIT extends BeforeAServlet {
  private static final String TOKEN = "made-up-token";

  @Test
  void theHttpGatewayNamesTheBridgeWhenAServerAsksForSignIn() throws Exception {
    String url = gatewayBefore(new Protected());
    try (McpSyncClient client = client(HttpClientStreamableHttpTransport.builder(url).build())) {
      assertThatThrownBy(client::initialize).isInstanceOf(RuntimeException.class);
    }

    assertThat(Files.readString(desk.folder.resolve("err")))
        .contains("OAuth", "-- npx -y mcp-remote URL")
        .doesNotContain("private");
  }

  @Test
  void theBridgeSignsInAndItsCallsAreRecorded() throws Exception {
    Path bridge = Npm.install("mcp-remote", "0.18.3").resolve("dist/proxy.js");
    serve(new Protected());
    List<String> command =
        Jar.command(desk, "gateway", "--job=a", "--name=billing", "--keep=all", "--").command();
    command.addAll(List.of(Programs.require("node"), bridge.toString(), server.getURI() + "mcp"));
    try (ServerSocket callback = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      command.addAll(List.of("" + callback.getLocalPort(), "--host", "127.0.0.1"));
    }
    Map<String, String> environment = new HashMap<>(desk.environment);
    environment.putAll(Map.of("MCP_REMOTE_CONFIG_DIR", desk.path("tokens"), "BROWSER", "true"));
    StdioClientTransport transport =
        new StdioClientTransport(
            ServerParameters.builder(command.get(0))
                .args(command.subList(1, command.size()))
                .env(environment)
                .build(),
            McpJsonDefaults.getMapper());
    transport.setStdErrorHandler(this::playTheBrowser);

    McpSyncClient client = client(transport);
    try {
      client.initialize();
      assertThat(client.callTool(new CallToolRequest("refund", Map.of(), null)).toString())
          .contains("refunded");
    } finally {
      client.closeGracefully();
    }
    assertThat(outcomes("a")).containsExactly("succeeded");
    assertThat(desk.calls("a").get(0).executor()).contains("billing");
    assertThat(desk.calls("a").get(0).payload().toString()).doesNotContain(TOKEN);
  }

  private static McpSyncClient client(McpClientTransport transport) {
    return McpClient.sync(transport)
        .requestTimeout(PATIENCE)
        .initializationTimeout(PATIENCE)
        .build();
  }

  private void playTheBrowser(String line) {
    if (line.startsWith(server.getURI() + "authorize")) {
      var unused =
          HttpClient.newBuilder()
              .followRedirects(HttpClient.Redirect.NORMAL)
              .build()
              .sendAsync(
                  HttpRequest.newBuilder(URI.create(line.strip())).build(),
                  HttpResponse.BodyHandlers.discarding());
    }
  }

  /** Gives a token only for its own URL, as the protocol demands, and serves only its bearer. */
  @SuppressWarnings("serial")
  private final class Protected extends HttpServlet {
    private final HttpServletStreamableServerTransportProvider mcp =
        HttpServletStreamableServerTransportProvider.builder().build();

    Protected() {
      McpServer.sync(mcp)
          .toolCall(
              McpSchema.Tool.builder("refund", Map.of("type", "object")).build(),
              (exchange, request) -> CallToolResult.builder().addTextContent("refunded").build())
          .build();
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
        throws IOException, ServletException {
      String base = server.getURI().toString();
      switch (request.getRequestURI()) {
        case "/.well-known/oauth-protected-resource/mcp" ->
            json(response, "{'resource':'@mcp','authorization_servers':['@']}");
        case "/.well-known/oauth-authorization-server" ->
            json(
                response,
                """
                {'issuer':'@','authorization_endpoint':'@authorize','token_endpoint':'@token',
                 'registration_endpoint':'@register','response_types_supported':['code'],
                 'code_challenge_methods_supported':['S256']}
                """);
        case "/register" -> {
          String metadata = new String(request.getInputStream().readAllBytes(), UTF_8);
          json(response, "{'client_id':'c'," + metadata.substring(1));
        }
        case "/authorize" ->
            response.sendRedirect(
                request.getParameter("redirect_uri")
                    + "?code=c&state="
                    + URLEncoder.encode(request.getParameter("state"), UTF_8));
        case "/token" -> {
          boolean forUs = (base + "mcp").equals(request.getParameter("resource"));
          json(response, "{'token_type':'Bearer','access_token':'" + (forUs ? TOKEN : "x") + "'}");
        }
        case "/mcp" -> {
          if (("Bearer " + TOKEN).equals(request.getHeader("Authorization"))) {
            mcp.service(request, response);
          } else {
            response.setStatus(401);
            response.setHeader(
                "WWW-Authenticate",
                "Bearer resource_metadata=\""
                    + base
                    + ".well-known/oauth-protected-resource/mcp\"");
          }
        }
        default -> response.setStatus(404);
      }
    }

    private void json(HttpServletResponse response, String text) throws IOException {
      response.setContentType("application/json");
      response.getWriter().write(text.replace('\'', '"').replace("@", server.getURI().toString()));
    }
  }
}
