/** The HTTP server, its limits and its errors. No other package knows of Jetty. */
@NullMarked
package dev.aer1.server.http;

import org.jspecify.annotations.NullMarked;
