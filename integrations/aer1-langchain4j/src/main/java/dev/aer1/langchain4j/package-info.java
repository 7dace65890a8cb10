/**
 * Receipts for the tool calls of LangChain4j: see {@link dev.aer1.langchain4j.LangChain4jReceipts}.
 *
 * <p>A result with {@code isError()}, and arguments that do not fit, are {@code failed}. A promise
 * that the framework does not await is {@code unknown}. When {@code CompensateFor} rolls {@code
 * book} back, that is logged as {@code book.compensate} with the outcome {@code unknown}. Media
 * become commitments. A tool that starts in mid-stream has only the requested model and the prompt.
 * Up to 16 million characters of recent prompts stay in memory, so that only new messages are
 * hashed.
 *
 * <p>The adapter is tested with {@code langchain4j-mcp} 1.18.1-beta28 and {@code
 * langchain4j-agentic} 1.19.0-beta29.
 */
@NullMarked
package dev.aer1.langchain4j;

import org.jspecify.annotations.NullMarked;
