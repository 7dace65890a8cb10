/**
 * Merkle proofs, tiles, requests to witnesses, and their text. It is not API, and may change in any
 * release.
 */
@NullMarked
package dev.aer1.verify.tlog.protocol;

import org.jspecify.annotations.NullMarked;
