/** What an audit of a whole store reports. {@code Audit}, in aer1-journal, runs one. */
@NullMarked
package dev.aer1.verify.audit;

import org.jspecify.annotations.NullMarked;
