/** What is worked out from one line: its hashes, its payload and its issuer. Not API. */
@NullMarked
package dev.aer1.verify.line;

import org.jspecify.annotations.NullMarked;
