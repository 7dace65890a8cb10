/**
 * The options that several commands share, and what they open: keys, stores, servers and journals.
 */
@NullMarked
package dev.aer1.cli.options;

import org.jspecify.annotations.NullMarked;
