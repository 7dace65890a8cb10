/**
 * The commands for keys, stores and servers: {@code keygen}, {@code copy}, {@code serve} and {@code
 * token}.
 */
@NullMarked
package dev.aer1.cli.admin;

import org.jspecify.annotations.NullMarked;
