/** Reads outcomes from MCP replies, for the adapters and the observer alike. Not API. */
@NullMarked
package dev.aer1.mcp.reply;

import org.jspecify.annotations.NullMarked;
