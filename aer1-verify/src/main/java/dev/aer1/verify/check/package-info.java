/** The checks of receipts and journals, which alone can give {@code verified}. Not API. */
@NullMarked
package dev.aer1.verify.check;

import org.jspecify.annotations.NullMarked;
