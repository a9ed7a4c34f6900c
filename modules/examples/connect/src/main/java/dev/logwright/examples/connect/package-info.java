/** A Kafka Connect worker. It uses nothing of Logwright's but its address. */
@NullMarked
package dev.logwright.examples.connect;

import org.jspecify.annotations.NullMarked;
