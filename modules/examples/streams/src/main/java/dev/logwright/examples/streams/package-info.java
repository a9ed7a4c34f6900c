/** A Kafka Streams application. It uses nothing of Logwright's but its address. */
@NullMarked
package dev.logwright.examples.streams;

import org.jspecify.annotations.NullMarked;
