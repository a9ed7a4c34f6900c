/** Topics, partitions and offsets. */
@NullMarked
package dev.logwright.pubsub;

import org.jspecify.annotations.NullMarked;
