/** What the command line and the Spring starter share. It is no API. */
@NullMarked
package dev.aer1.postgres.internal;

import org.jspecify.annotations.NullMarked;
