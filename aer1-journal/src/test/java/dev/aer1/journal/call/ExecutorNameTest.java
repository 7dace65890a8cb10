package dev.aer1.journal.call;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExecutorNameTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          claude-code                                      | claude-code
          GitHub MCP Server                                | GitHub MCP Server
          ` `                                              | unnamed
          https://bo:hunter2@mcp.example.com:8443/x?k=v    | mcp.example.com
          https://bo:hun/ter2@mcp.example.com              | bo
          http://[::1]:8080/mcp                            | [::1]
          jdbc:sqlserver://db.example.com;password=hunter2 | db.example.com
          bo:hunter2@db.example.com                        | db.example.com
          mcp.example.com/sse?k=hunter2                    | mcp.example.com
          mcp.example.com/s/hunter2                        | mcp.example.com
          npx mcp-remote https://mcp.example.com/s/hunter2 | npx
          python server.py hunter2                         | python
          /usr/bin/git -c a=b                              | git
          K=hunter2 L="a hunter2" ./server                 | server
          "/opt/My Tools/server" hunter2                   | server
          C:\\Program Files\\nodejs\\node.exe hunter2      | node.exe
          """)
  void anExecutorIsCutToItsHostOrProgram(String executor, String name) {
    assertThat(ExecutorName.of(executor)).isEqualTo(name);
  }
}
