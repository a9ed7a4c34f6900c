/** {@code logwright server}: one broker in the foreground, as Apache Kafka's {@code kafka-server-start} runs one. */
@NullMarked
package dev.logwright.cli.server;

import org.jspecify.annotations.NullMarked;
