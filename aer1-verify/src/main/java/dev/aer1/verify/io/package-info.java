/** Lines and text within limits, base64url, and owner-only files. Not API. */
@NullMarked
package dev.aer1.verify.io;

import org.jspecify.annotations.NullMarked;
