/** What the server keeps in the store. All of it changes by compare-and-set. */
@NullMarked
package dev.aer1.server.state;

import org.jspecify.annotations.NullMarked;
