/**
 * Receipts for the tool calls of Spring AI: see {@link dev.aer1.springai.SpringAiReceipts}.
 *
 * <p>With Spring AI 1.1, a stream has token counts only with the provider's usage option, such as
 * {@code stream-usage}, and a client that is made inside a method does not see advisor parameters.
 * With Spring AI 2, the prompt lacks the format instructions that {@code entity()} appends. Up to
 * 16 million characters of recent prompts stay in memory, so that only new messages are hashed. A
 * call that the framework skips is logged as {@code refused}, or as {@code unknown} if it may have
 * run.
 *
 * <p>The starter proxies a model class of your own, and warns if the bean's declared type prevents
 * that. The adapter uses private fields of Spring AI. Where a version lacks one that it needs, it
 * fails before any tool runs.
 */
@NullMarked
package dev.aer1.springai;

import org.jspecify.annotations.NullMarked;
