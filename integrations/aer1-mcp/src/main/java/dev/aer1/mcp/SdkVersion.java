package dev.aer1.mcp;

import java.util.Map;

/** Fails at set-up, where an earlier SDK could fail after a tool has run. */
final class SdkVersion {
  private SdkVersion() {}

  static void check() {
    try {
      // The SDK does not tell its version. This method came with 2.0.
      Class.forName("io.modelcontextprotocol.spec.McpSchema$Tool")
          .getMethod("builder", String.class, Map.class);
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new IllegalStateException(
          "AER-1 receipts need version 2 of the MCP Java SDK (mcp-core), and are tested from 2.1.0 on",
          e);
    }
  }
}
