/** The checks of an audit. They are given bytes and values, and read no store, clock or network. */
@NullMarked
package dev.aer1.verify.audit.check;

import org.jspecify.annotations.NullMarked;
