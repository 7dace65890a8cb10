/** The HTTP API, and who may use which part of it. */
@NullMarked
package dev.aer1.server.routes;

import org.jspecify.annotations.NullMarked;
