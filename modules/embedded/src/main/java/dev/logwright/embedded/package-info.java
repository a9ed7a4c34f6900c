/**
 * Real brokers inside a test's own JVM, for testing any Kafka application without Docker. {@link
 * dev.logwright.embedded.EmbeddedCluster} is the cluster, and {@link dev.logwright.embedded.WithCluster} has JUnit 5
 * start and close one.
 *
 * <p>These are the production brokers, with real sockets and files. Apache Kafka keeps its counterpart in its test jars,
 * and makes no promises about it. The public types here keep working in later releases.
 */
@NullMarked
package dev.logwright.embedded;

import org.jspecify.annotations.NullMarked;
