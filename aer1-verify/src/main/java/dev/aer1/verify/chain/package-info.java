/**
 * The end of a job's chain, and the step to the next line. It is API for those who write a store.
 */
@NullMarked
package dev.aer1.verify.chain;

import org.jspecify.annotations.NullMarked;
