/** Nostr events and RFC 3161 tokens, and their checks, which can only lower a verdict. Not API. */
@NullMarked
package dev.aer1.verify.anchor;

import org.jspecify.annotations.NullMarked;
