/**
 * {@code logwright perf}: throughput and latency as our own clients see them. The flags and the lines of output are
 * those of Kafka's two perf scripts. Unlike those, a run in which a record fails or does not arrive exits with status 1.
 */
@NullMarked
package dev.logwright.cli.tools.perf;

import org.jspecify.annotations.NullMarked;
