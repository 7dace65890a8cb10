/** Parts of a payload that only the recorder and the verifier handle. Not API. */
@NullMarked
package dev.aer1.model.payload;

import org.jspecify.annotations.NullMarked;
