/** The text of key files and trust files. Not API. */
@NullMarked
package dev.aer1.verify.keyfile;

import org.jspecify.annotations.NullMarked;
