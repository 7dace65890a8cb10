/**
 * The hashes and links of a job, as pure functions. The verifier, the writer and the server share
 * them. Only {@code ChainEnd} is API, for those who write a store.
 */
@NullMarked
package dev.aer1.verify.chain;

import org.jspecify.annotations.NullMarked;
