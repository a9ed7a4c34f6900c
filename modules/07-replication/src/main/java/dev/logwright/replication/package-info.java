/** Followers, the in-sync set and the high watermark. */
@NullMarked
package dev.logwright.replication;

import org.jspecify.annotations.NullMarked;
