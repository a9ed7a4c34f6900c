/** A Spark Structured Streaming query. It uses nothing of Logwright's but its address. */
@NullMarked
package dev.logwright.examples.spark;

import org.jspecify.annotations.NullMarked;
