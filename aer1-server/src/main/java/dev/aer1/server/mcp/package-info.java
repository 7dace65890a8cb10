/** The MCP endpoint, through which agents log calls. */
@NullMarked
package dev.aer1.server.mcp;

import org.jspecify.annotations.NullMarked;
