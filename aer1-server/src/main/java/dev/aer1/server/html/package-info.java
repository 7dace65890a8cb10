/** What the pages, the console and the server's notices share. */
@NullMarked
package dev.aer1.server.html;

import org.jspecify.annotations.NullMarked;
