/** Says which calls may match: by an index in SQLite or PostgreSQL, and by a scan. */
@NullMarked
package dev.aer1.search.index;

import org.jspecify.annotations.NullMarked;
