/** The console: read-only views of a whole store, for its keeper or for a token's owner. */
@NullMarked
package dev.aer1.server.console;

import org.jspecify.annotations.NullMarked;
