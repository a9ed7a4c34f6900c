/** A compacted topic used as a small table, in which the schema registry and the mirror keep what they know. */
@NullMarked
package dev.logwright.clients.internal.table;

import org.jspecify.annotations.NullMarked;
