/** What erasing and retiring check, and the proofs that they leave. Not API. */
@NullMarked
package dev.aer1.journal.removal;

import org.jspecify.annotations.NullMarked;
